// Finding one's way in the tree of a sheet.

/** @type {Cursor} */
export const START = { work: null, line: [], ply: 0 };

/**
 * The nodes from a root down to `end`.
 * @param {ShownNode[]} nodes
 * @param {number} end
 * @returns {number[]}
 */
function pathTo(nodes, end) {
  const path = [end];
  for (let at = nodes[end]; "parent" in at; at = nodes[at.parent]) {
    path.push(at.parent);
  }
  return path.reverse();
}

/**
 * What tells a node from the others with its parent.
 * @param {ShownNode} node
 * @returns {string}
 */
function nameOf(node) {
  return "parent" in node ? `${node.from}-${node.to}${node.piece}` : `${node.cells} ${node.hands}`;
}

/**
 * The cursor at `node`, on the line that ends at `end`.
 * @param {ShownNode[]} nodes
 * @param {number} node
 * @param {number} end
 * @returns {Cursor}
 */
export function cursorAt(nodes, node, end) {
  const path = pathTo(nodes, end);
  return { work: null, line: path.map((at) => nameOf(nodes[at])), ply: Math.max(0, path.indexOf(node)) };
}

/**
 * Gives the function that finds a cursor in `sheet`. It follows the cursor's line as far as the sheet has it.
 * @param {ShownSheet} sheet
 * @returns {(cursor: Cursor) => Place}
 */
export function locator(sheet) {
  const { nodes } = sheet;
  const entries = sheet.sections.flatMap((section) => section.entries);
  const children = new Map(nodes.map((node, at) => [`${"parent" in node ? node.parent : -1} ${nameOf(node)}`, at]));
  const main = pathTo(nodes, entries.find((entry) => entry.role === "main")?.moves.at(-1)?.node ?? 0);
  return (cursor) => {
    const work = entries.find((entry) => entry.work && entry.work.sfen === cursor.work)?.work ?? null;
    /** @type {number[]} */
    let path = [];
    for (const name of cursor.line) {
      const next = children.get(`${path.at(-1) ?? -1} ${name}`);
      if (next === undefined) {
        break;
      }
      path.push(next);
    }
    path = work ? [...work.nodes.keys()] : path.length ? path : main;
    return { work, nodes: work?.nodes ?? nodes, path, ply: Math.min(cursor.ply, path.length - 1) };
  };
}

/**
 * The board at a place, and what to mark on it. A ring stays with a piece until that moves.
 * @param {Place} place
 * @param {number[]} ringed
 * @returns {{ board: ShownBoard, marks: Marks }}
 */
export function boardAt({ work, nodes, path, ply }, ringed) {
  /** @type {string[]} */
  let cells = [];
  /** @type {Marks} */
  const marks = { flagged: path[0] === 0 && !work ? ringed : [], changed: ply === 0 ? (work?.changed ?? []) : [] };
  for (const node of path.slice(0, ply + 1).map((at) => nodes[at])) {
    if ("parent" in node) {
      marks.from = node.from === null ? [] : [node.from];
      marks.from.forEach((cell) => (cells[cell] = "."));
      cells[node.to] = node.piece;
      marks.last = [node.to];
      marks.flagged = marks.flagged?.filter((cell) => cell !== node.to && cell !== node.from);
    } else {
      cells = [...node.cells];
    }
  }
  const shown = nodes[path[ply]];
  return { board: "parent" in shown ? { cells: cells.join(""), hands: shown.hands } : shown, marks };
}
