// Setting up a position.

import { HELD, cellOf, pieceOf } from "../viewer/diagram.jsx";
import { Button, Check, Message } from "./controls.jsx";
import { BLANK, EMPTY, withEmptyHand } from "./drafts.js";
import { drag } from "./drag.js";
import { Grid } from "./grid.jsx";
import { examine } from "./rules.js";
import { draw, edit, legend, state, word } from "./store.js";

/** The piece that a press puts down, `EMPTY` to remove one, or nothing to move one. */
let tool = "";
/** The piece that is being moved. It is void on any other setup. @type {{ cell: number, on: Setup } | null} */
let lifted = null;

/** @returns {number | null} */
function chosen() {
  return lifted?.on === state.now.work.setup ? lifted.cell : null;
}

/** @param {string} own */
function pick(own) {
  tool = own;
  lifted = null;
  draw();
}

/** @param {Partial<Setup>} changes */
function change(changes) {
  const { work } = state.now;
  const { frame, whiteAttacks } = examine(work);
  const setup = { ...work.setup, hands: frame.hands, ...changes };
  lifted = null;
  // The rest is nobody's own, or it would stay with a side that becomes the attacker.
  edit({ setup: work.setup.rest && setup.rest ? withEmptyHand(setup, !whiteAttacks) : setup });
  draw();
}

/** @param {...[number, string]} placings */
function put(...placings) {
  const cells = [...state.now.work.setup.cells];
  placings.forEach(([cell, piece]) => (cells[cell] = piece));
  if (cells.join("") !== state.now.work.setup.cells) {
    change({ cells: cells.join("") });
  }
}

/**
 * The next face of a piece: promoted, then the other side's, then that promoted.
 * @param {string} cell
 * @returns {string}
 */
function turned(cell) {
  const piece = pieceOf(cell);
  if (!piece) {
    return cell;
  }
  const { promoted } = legend().kinds[piece.kind];
  const plain = legend().kinds.findIndex((it) => it.promoted === piece.kind);
  return promoted === null ? cellOf(plain < 0 ? piece.kind : plain, !piece.white) : cellOf(promoted, piece.white);
}

/**
 * Moves a piece, which changes places with any that is there; or takes it off the board.
 * @param {number} from
 * @param {number | null} to
 */
function move(from, to) {
  const { cells } = state.now.work.setup;
  lifted = null;
  if (to === null) {
    put([from, EMPTY]);
  } else {
    put([from, cells[to]], [to, cells[from]]);
  }
  draw();
}

/** @param {number} cell */
function press(cell) {
  const { setup } = state.now.work;
  const from = chosen();
  if (tool) {
    put([cell, tool === setup.cells[cell] ? turned(tool) : tool]);
  } else if (from === cell) {
    put([cell, turned(setup.cells[cell])]);
  } else if (from !== null) {
    move(from, cell);
  } else if (setup.cells[cell] !== EMPTY) {
    lifted = { cell, on: setup };
    draw();
  }
}

/**
 * @param {number} cell
 * @param {KeyboardEvent} event
 */
function type(cell, event) {
  const { work } = state.now;
  const kind = legend().kinds.findIndex(({ key }) => key === event.key.toUpperCase());
  /** @type {Record<string, string>} */
  const others = { Delete: EMPTY, Backspace: EMPTY, "+": turned(work.setup.cells[cell]) };
  const piece = kind < 0 ? others[event.key] : cellOf(kind, event.shiftKey !== examine(work).whiteAttacks);
  if (piece && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    put([cell, piece]);
  }
}

/**
 * @param {boolean} white
 * @returns {string}
 */
function sideName(white) {
  return word(white === examine(state.now.work).whiteAttacks ? "attacker" : "defender");
}

/** @param {{ white: boolean }} props */
function Palette({ white }) {
  const button = (/** @type {Legend["kinds"][0]} */ { sign, name }, /** @type {number} */ kind) => {
    const own = cellOf(kind, white);
    const lift = (/** @type {PointerEvent} */ event) =>
      drag(event, { sign, white }, (cell) => cell === null || put([cell, own]));
    return (
      <button
        type="button"
        id={`tool-${own}`}
        class={`piece movable${white ? " upside-down" : ""}`}
        aria-label={`${sideName(white)} ${name}`}
        title={name}
        aria-pressed={tool === own}
        onClick={() => pick(tool === own ? "" : own)}
        onPointerDown={lift}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="pieces" id={white ? "white-palette" : "black-palette"}>
      <span>{sideName(white)}</span>
      {legend()
        .kinds.slice(0, HELD + 1)
        .map(button)}
    </div>
  );
}

/** @param {{ white: boolean }} props */
function Hand({ white }) {
  const { hands } = examine(state.now.work).frame;
  const counter = (/** @type {Legend["kinds"][0]} */ { sign, name }, /** @type {number} */ kind) => {
    const at = kind + (white ? HELD : 0);
    const step = (/** @type {string} */ text, /** @type {string} */ id, /** @type {number} */ count) => (
      <button
        type="button"
        id={`${id}-${at}`}
        aria-label={`${sideName(white)} ${name}: ${word(id)}`}
        aria-disabled={count < 0}
        onClick={() => count < 0 || change({ hands: hands.with(at, count) })}
      >
        {text}
      </button>
    );
    return (
      <div>
        {step("+", "add", hands[at] + 1)}
        {`${sign}${hands[at] || ""}`}
        {step("−", "take", hands[at] - 1)}
      </div>
    );
  };
  return (
    <div class="pieces hand">
      <span>{`${white ? "△" : "▲"}${legend().words["view-hand"]}`}</span>
      {legend().kinds.slice(0, HELD).map(counter)}
    </div>
  );
}

/** @returns {View} */
export function editor() {
  const { work } = state.now;
  const { frame, error, marked, broken, whiteAttacks } = examine(work);
  const cell = chosen();
  const isBlank = work.setup.cells === BLANK.setup.cells;
  const board = (
    <>
      <Grid
        frame={frame}
        marks={{ flagged: marked, chosen: cell === null ? [] : [cell] }}
        press={press}
        drop={move}
        cancel={() => pick("")}
        type={type}
      />
      <Message text={(error ?? broken?.message)?.[state.language]} tone={isBlank ? "" : "fault-note"} />
    </>
  );
  const panel = (
    <>
      <Palette white={false} />
      <Palette white />
      <div class="row">
        <Button id="move-tool" pressed={tool === ""} act={() => pick("")} />
        <Button id="erase-tool" pressed={tool === EMPTY} act={() => pick(tool === EMPTY ? "" : EMPTY)} />
        <Button id="clear" act={() => change(BLANK.setup)} />
      </div>
      <Hand white={whiteAttacks} />
      <div class="row">
        <Check id="rest" checked={work.setup.rest} set={(rest) => change({ rest })} />
        <Check id="white" name="white-to-move" checked={work.setup.white} set={(white) => change({ white })} />
      </div>
      {!work.setup.rest && <Hand white={!whiteAttacks} />}
    </>
  );
  return { board, panel };
}
