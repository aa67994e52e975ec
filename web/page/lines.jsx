// The work's own moves: its main line and its variations, and the board on which they are played.

import { Diagram } from "../viewer/diagram.jsx";
import { Button, Message } from "./controls.jsx";
import { Playing } from "./playing.jsx";
import { edit, examined, legend, state, update, word } from "./store.js";

/**
 * The node that is shown: the chosen one, or else a game's position or the last move of a solution that can be played.
 * @returns {number}
 */
export function shownNode() {
  const { main, replayed, nodes } = examined();
  const usual = main[(state.desk.work.ply ?? replayed) - 1] ?? 0;
  return state.node !== null && state.node < nodes.length ? state.node : usual;
}

/**
 * The nodes after the start, up to `end`.
 * @param {number} end
 * @returns {number[]}
 */
function pathTo(end) {
  const path = [];
  for (let node = end; node > 0; node = state.desk.work.nodes[node].parent) {
    path.push(node);
  }
  return path.reverse();
}

/**
 * In a game, a move of the main line also chooses the position.
 * @param {number} node
 */
function show(node) {
  const { main, nodes } = examined();
  if (typeof state.desk.work.ply === "number" && (node === 0 || main.includes(node))) {
    edit([{ edit: "ply", ply: nodes[node].ply }], { field: "ply", view: { node } });
  } else {
    update({ node });
  }
}

export function LineBoard() {
  const { start, board, fault, marked, nodes } = examined();
  const message = fault?.[state.language];
  if (!start) {
    return (
      <>
        <div class="figure">
          <Diagram legend={legend()} board={board} marks={{ flagged: marked }} />
        </div>
        <Message text={message} tone="fault-note" />
      </>
    );
  }
  // At a move that cannot be played, the board shows the position before the first such, where it can be corrected.
  const legal = pathTo(shownNode()).filter((node) => nodes[node].move);
  const play = (/** @type {string} */ played) => {
    const node = legal.at(-1) ?? 0;
    edit([{ edit: "play", node, played }], { replaces: Boolean(fault) });
  };
  return (
    <Playing
      sfen={start}
      moves={legal.flatMap((node) => nodes[node].move ?? [])}
      play={play}
      message={message}
      tone="fault-note"
    />
  );
}

/**
 * Each line from its first node to its end, with how deep it is nested. The main line comes first.
 * @returns {{ line: number[], depth: number }[]}
 */
function allLines() {
  const { nodes } = examined();
  const lines = [];
  for (const waiting = [{ first: 0, depth: 0 }]; waiting.length;) {
    const { first, depth } = /** @type {{ first: number, depth: number }} */ (waiting.pop());
    const line = [first];
    for (let node = first; nodes[node].children.length; node = nodes[node].children[0]) {
      line.push(nodes[node].children[0]);
    }
    lines.push({ line, depth });
    const forks = line.flatMap((node) => nodes[node].children.slice(1));
    waiting.push(...forks.reverse().map((fork) => ({ first: fork, depth: depth + 1 })));
  }
  return lines;
}

export function Lines() {
  const { nodes, main } = examined();
  const stored = state.desk.work.nodes;
  const shown = shownNode();
  const move = (/** @type {number} */ node) => {
    const { comments, bookmarks } = stored[node];
    return (
      <button
        type="button"
        key={node}
        class={node === 0 || nodes[node].move ? "move" : "move unplayed"}
        aria-current={node === shown ? "step" : undefined}
        onClick={() => show(node)}
      >
        {nodes[node].text?.[state.language] ?? legend().words["view-start"]}
        {node > 0 && <small>{`${comments ? "*" : ""}${bookmarks ? "&" : ""}`}</small>}
      </button>
    );
  };
  const row = (/** @type {{ line: number[], depth: number }} */ { line, depth }) => (
    <li key={line[0]} class={stored[line[0]].added ? "added" : ""} style={{ marginLeft: `${Math.min(depth, 6)}em` }}>
      {depth > 0 && <span class="label">{`${stored[line[0]].added ? "Kanju " : ""}${nodes[line[0]].ply}.`}</span>}
      {line.map(move)}
    </li>
  );
  const isVariation = pathTo(shown).some((node) => nodes[stored[node].parent].children[0] !== node);
  const hasSolution = main.length > 0 || examined().typedSolution !== "";
  return (
    <div class="wide sheet">
      <h3>{word("moves")}</h3>
      <ul id="lines">{allLines().map(row)}</ul>
      <p class="note">{word("moves-help")}</p>
      <div class="row">
        <Button id="drop-move" off={shown === 0} act={() => edit([{ edit: "cut", node: shown }], { replaces: true })} />
        <Button id="promote" off={!isVariation} act={() => edit([{ edit: "promote", node: shown }])} />
        {typeof state.desk.work.ply !== "number" && (
          <Button
            id="drop-line"
            off={!hasSolution}
            act={() => edit([{ edit: "solution", text: "" }], { replaces: true })}
          />
        )}
      </div>
    </div>
  );
}
