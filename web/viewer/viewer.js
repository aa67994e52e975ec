// A sheet beside a board that steps through its lines. The page and the saved reports both use it.

import { diagram } from "./diagram.js";
import { button, element } from "./dom.js";

/** A longer section is folded. */
const MOST_ENTRIES = 12;

export class Viewer {
  /**
   * @param {Legend} legend
   * @param {Sheet} sheet
   * @param {(cursor: Cursor) => void} [onMove]
   */
  constructor(legend, sheet, onMove = () => {}) {
    this.legend = legend;
    this.sheet = sheet;
    this.onMove = onMove;
    const entries = sheet.sections.flatMap((section) => section.entries);
    /** The end of the main line. */
    this.home = entries.find((entry) => entry.role === "main")?.moves.at(-1)?.node ?? 0;
    /** @type {Cursor} */
    this.cursor = { node: 0, end: this.home };
    /** @type {Map<number | null, string>} */
    this.texts = new Map(entries.flatMap((entry) => entry.moves.map((move) => [move.node, move.text])));
    this.figure = element("div", { className: "figure" });
    this.caption = element("output", { className: "caption" });
    const step = (/** @type {string} */ sign, /** @type {string} */ name, /** @type {number} */ by) => {
      const title = legend.words[`view-${name}`];
      return button(sign, () => this.step(by), { title, ariaLabel: title, name });
    };
    this.steps = [
      step("|◁", "first", -Infinity),
      step("◁", "back", -1),
      step("▷", "forward", 1),
      step("▷|", "last", Infinity),
    ];
    const controls = element(
      "div",
      { className: "steps" },
      ...this.steps.slice(0, 2),
      this.caption,
      ...this.steps.slice(2),
    );
    this.board = element("div", { className: "board" }, this.figure, controls);
    this.text = element(
      "div",
      { className: "sheet" },
      element("h2", { className: `headline ${sheet.tone}` }, sheet.headline),
      ...sheet.notes.map((note) => element("p", { className: "note" }, note)),
      ...sheet.sections.map((section) => this.section(section.title, section.entries)),
      element("p", { className: "note" }, sheet.effort),
    );
    this.draw();
  }

  /**
   * @param {string} title
   * @param {Entry[]} entries
   * @returns {HTMLElement}
   */
  section(title, entries) {
    const list = element("ul", {}, ...entries.slice(0, MOST_ENTRIES).map((entry) => this.entry(entry)));
    const more = button(`${this.legend.words["view-more"]} (${entries.length})`, () => {
      entries.slice(MOST_ENTRIES).forEach((entry) => list.append(this.entry(entry)));
      more.remove();
    });
    const heading = title ? [element("h3", {}, title)] : [];
    return element("section", {}, ...heading, list, ...(entries.length > MOST_ENTRIES ? [more] : []));
  }

  /**
   * @param {Entry} entry
   * @returns {HTMLElement}
   */
  entry(entry) {
    const end = entry.moves.findLast((move) => move.node !== null)?.node ?? 0;
    const moves = entry.moves.map(({ node, text, letters }) => {
      const move = button(text, () => this.go({ node: node ?? 0, end }), {
        className: "move",
        disabled: node === null,
      });
      move.dataset.node = String(node);
      move.prepend(...(letters ? [element("small", {}, letters)] : []));
      return move;
    });
    const label = element("span", { className: "label", onclick: () => moves[0]?.click() }, entry.label);
    const item = element(
      "li",
      { className: entry.role },
      label,
      ...moves,
      element("span", { className: "ending" }, entry.ending),
    );
    item.style.marginLeft = `${Math.min(entry.depth, 6)}em`;
    return item;
  }

  /**
   * The nodes from a root down to `node`.
   * @param {number} node
   * @returns {number[]}
   */
  path(node) {
    const path = [node];
    for (let at = this.sheet.nodes[node]; "parent" in at; at = this.sheet.nodes[at.parent]) {
      path.push(at.parent);
    }
    return path.reverse();
  }

  /** @param {Cursor} cursor */
  go(cursor) {
    if (this.sheet.nodes[cursor.end] && this.path(cursor.end).includes(cursor.node)) {
      // The start belongs to the main line, whichever line led back to it.
      this.cursor = cursor.node === 0 ? { node: 0, end: this.home } : cursor;
      this.draw();
      this.onMove(this.cursor);
    }
  }

  /** @param {number} by */
  step(by) {
    const { node, end } = this.cursor;
    const path = this.path(end);
    this.go({
      node: by === -Infinity ? 0 : path[Math.max(0, Math.min(path.length - 1, path.indexOf(node) + by))],
      end,
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (by && !isTyping && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.step(by);
    }
  }

  draw() {
    const path = this.path(this.cursor.node);
    /** @type {string[]} */
    let cells = [];
    /** @type {Marks} */
    const marks = { flagged: path[0] === 0 ? this.sheet.marked : [] };
    for (const node of path.map((at) => this.sheet.nodes[at])) {
      if ("parent" in node) {
        marks.from = node.from === null ? [] : [node.from];
        marks.from.forEach((cell) => (cells[cell] = "."));
        [cells[node.to], marks.last] = [node.piece, [node.to]];
        marks.flagged = marks.flagged?.filter((cell) => cell !== node.to && cell !== node.from);
      } else {
        cells = [...node.cells];
      }
    }
    const frame = { cells: cells.join(""), hands: this.sheet.nodes[this.cursor.node].hands };
    this.figure.replaceChildren(diagram(this.legend, frame, marks));
    const [ply, text] = [path.length - 1, this.texts.get(this.cursor.node) ?? ""];
    this.caption.value = ply ? `${ply}. ${text}` : this.legend.words["view-start"];
    const isAt = [0, 0, this.cursor.end, this.cursor.end].map((node) => node === this.cursor.node);
    this.steps.forEach((step, at) => (step.ariaDisabled = String(isAt[at])));
    this.text.querySelectorAll("[aria-current]").forEach((move) => (move.ariaCurrent = null));
    this.text.querySelectorAll(`[data-node="${this.cursor.node}"]`).forEach((move) => (move.ariaCurrent = "step"));
  }
}
