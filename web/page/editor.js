// Setting up a position.

import { HELD, pieceOf } from "../viewer/diagram.js";
import { button, element } from "../viewer/dom.js";
import { grid } from "./grid.js";

const EMPTY = ".";
const KING = 7;

/** The piece that a press puts down, `EMPTY` to remove one, or nothing to move one. */
let tool = "";
/** The cell of the piece that is being moved. @type {number | null} */
let chosen = null;

const cellOf = (/** @type {number} */ kind, /** @type {boolean} */ white) =>
  String.fromCharCode((white ? 97 : 65) + kind);

/**
 * An edited position is a new work, with no solution or title of the old.
 * @param {Page} page
 * @param {Partial<Setup>} changes
 */
export function edit(page, changes) {
  const setup = { ...page.state.work.setup, hands: page.examined().frame.hands, ...changes };
  chosen = null;
  page.change({ setup, solution: [], stated: null, headers: [], title: "" });
}

/**
 * @param {Page} page
 * @param {...[number, string]} placings
 */
function put(page, ...placings) {
  const cells = [...page.state.work.setup.cells];
  placings.forEach(([cell, piece]) => (cells[cell] = piece));
  if (cells.join("") !== page.state.work.setup.cells) {
    edit(page, { cells: cells.join("") });
  }
}

/**
 * The next face of a piece: promoted, then the other side's, then that promoted.
 * @param {Legend} legend
 * @param {string} cell
 * @returns {string}
 */
function turned(legend, cell) {
  const piece = pieceOf(cell);
  if (!piece) {
    return cell;
  }
  const [promoted, plain] = [
    legend.kinds[piece.kind].promoted,
    legend.kinds.findIndex((it) => it.promoted === piece.kind),
  ];
  return promoted === null ? cellOf(plain < 0 ? piece.kind : plain, !piece.white) : cellOf(promoted, piece.white);
}

/**
 * @param {Page} page
 * @param {number} cell
 */
function press(page, cell) {
  const { cells } = page.state.work.setup;
  if (tool && tool !== EMPTY && cells[cell] !== EMPTY) {
    [tool, chosen] = ["", cell];
    page.update();
  } else if (tool) {
    put(page, [cell, tool]);
  } else if (chosen === cell) {
    put(page, [cell, turned(page.legend(), cells[cell])]);
  } else if (chosen !== null) {
    put(page, [chosen, cells[cell]], [cell, cells[chosen]]);
  } else if (cells[cell] !== EMPTY) {
    chosen = cell;
    page.update();
  }
}

/**
 * @param {Page} page
 * @param {number} cell
 * @param {KeyboardEvent} event
 */
function type(page, cell, event) {
  const kind = page.legend().kinds.findIndex(({ key }) => key === event.key.toUpperCase());
  const others = { Delete: EMPTY, Backspace: EMPTY, "+": turned(page.legend(), page.state.work.setup.cells[cell]) };
  const piece = kind < 0 ? others[/** @type {keyof typeof others} */ (event.key)] : cellOf(kind, event.shiftKey);
  if (piece && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    put(page, [cell, piece]);
  }
}

/**
 * @param {Page} page
 * @param {string} own
 * @param {string} text
 * @param {Partial<HTMLButtonElement>} [properties]
 * @returns {HTMLElement}
 */
function toolButton(page, own, text, properties = {}) {
  const pick = () => {
    [tool, chosen] = [tool === own ? "" : own, null];
    page.update();
  };
  return button(text, pick, { id: `tool-${own}`, ariaPressed: String(tool === own), ...properties });
}

/**
 * @param {Page} page
 * @param {boolean} white
 * @returns {HTMLElement}
 */
function palette(page, white) {
  const side = page.word(white ? "defender" : "attacker");
  const pieces = page
    .legend()
    .kinds.slice(0, KING + 1)
    .map(({ sign, name }, kind) =>
      toolButton(page, cellOf(kind, white), sign, {
        className: white ? "piece upside-down" : "piece",
        ariaLabel: `${side} ${name}`,
        title: name,
      }),
    );
  return element("div", { className: "pieces" }, element("span", {}, side), ...pieces);
}

/**
 * @param {Page} page
 * @param {boolean} white
 * @returns {HTMLElement}
 */
function hand(page, white) {
  const [{ hands }, legend] = [page.examined().frame, page.legend()];
  const counter = (/** @type {Legend["kinds"][0]} */ { sign, name }, /** @type {number} */ kind) => {
    const at = kind + (white ? HELD : 0);
    const step = (/** @type {string} */ text, /** @type {string} */ word, /** @type {number} */ by) =>
      button(text, () => edit(page, { hands: hands.with(at, hands[at] + by) }), {
        id: `${word}-${at}`,
        ariaLabel: `${name}: ${page.word(word)}`,
        disabled: hands[at] + by < 0,
      });
    return element("div", {}, step("+", "add", 1), `${sign}${hands[at] || ""}`, step("−", "take", -1));
  };
  const label = element("span", {}, `${white ? "△" : "▲"}${legend.words["view-hand"]}`);
  return element("div", { className: "pieces hand" }, label, ...legend.kinds.slice(0, HELD).map(counter));
}

/**
 * The board and the panel.
 * @param {Page} page
 * @returns {[HTMLElement, HTMLElement]}
 */
export function editor(page) {
  const [{ setup }, { frame, error, marked }] = [page.state.work, page.examined()];
  chosen = chosen !== null && setup.cells[chosen] !== EMPTY ? chosen : null;
  const marks = { flagged: marked, chosen: chosen === null ? [] : [chosen] };
  const figure = grid(
    page.legend(),
    frame,
    marks,
    (cell) => press(page, cell),
    (cell, event) => type(page, cell, event),
  );
  const fault = element(
    "p",
    { id: "fault", className: "fault-note", role: "alert" },
    error?.[page.state.language] ?? "",
  );
  const flag = (/** @type {"rest" | "white"} */ name, /** @type {string} */ word) => {
    const onchange = () => edit(page, { [name]: !setup[name] });
    return element(
      "label",
      {},
      element("input", { type: "checkbox", id: name, checked: setup[name], onchange }),
      page.word(word),
    );
  };
  const clear = () => edit(page, { cells: EMPTY.repeat(81), hands: Array(2 * HELD).fill(0), white: false, rest: true });
  const panel = element(
    "div",
    {},
    palette(page, false),
    palette(page, true),
    element(
      "div",
      { className: "row" },
      toolButton(page, "", page.word("move-tool")),
      toolButton(page, EMPTY, page.word("erase-tool")),
      button(page.word("clear"), clear, { id: "clear" }),
    ),
    hand(page, false),
    ...(setup.rest ? [] : [hand(page, true)]),
    element("div", { className: "row" }, flag("rest", "rest"), flag("white", "white-to-move")),
    element("p", { className: "note" }, page.word("edit-help")),
  );
  return [element("div", { className: "board" }, figure, fault), panel];
}
