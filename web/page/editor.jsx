// Setting up a position.

import { HELD, cellOf, pieceOf } from "../viewer/diagram.jsx";
import { Button, Check, Message } from "./controls.jsx";
import { drag } from "./drag.js";
import { draw } from "./drawing.js";
import { Grid } from "./grid.jsx";
import { tell } from "./notices.js";
import { both } from "./rules.js";
import { latest } from "./shelf.js";
import { edit, examined, legend, open, openBlank, state, word } from "./store.js";

const EMPTY = ".";
/** No kind has more pieces in a set. */
const MOST_HELD = 18;

/** The piece that a press puts down, `EMPTY` to remove one, or nothing to move one. */
let tool = "";
/** The piece that is being moved. It is void once the work has changed. @type {{ cell: number, on: UncheckedRecord } | null} */
let lifted = null;

/** @returns {number | null} */
function chosen() {
  return lifted?.on === state.desk.work ? lifted.cell : null;
}

/** @param {string} own */
function pick(own) {
  tool = own;
  lifted = null;
  draw();
}

/** @param {...[number, string]} placings */
function put(...placings) {
  const cells = [...examined().board.cells];
  placings.forEach(([cell, piece]) => (cells[cell] = piece));
  if (cells.join("") !== examined().board.cells) {
    edit([{ edit: "cells", cells: cells.join("") }]);
  }
}

/** An empty board is a new work. The one that was on the desk stays on the shelf as it is. */
function clear() {
  const { id } = state.desk;
  const goBack = () => {
    const earlier = latest(id);
    void (earlier && open(earlier));
  };
  openBlank();
  if (latest(id)) {
    tell(both("cleared"), { id: "go-back", act: goBack });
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
  const { cells } = examined().board;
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
  const { cells } = examined().board;
  const from = chosen();
  if (tool) {
    put([cell, tool === cells[cell] ? turned(tool) : tool]);
  } else if (from === cell) {
    put([cell, turned(cells[cell])]);
  } else if (from !== null) {
    move(from, cell);
  } else if (cells[cell] !== EMPTY) {
    lifted = { cell, on: state.desk.work };
    draw();
  }
}

/**
 * @param {number} cell
 * @param {KeyboardEvent} event
 */
function type(cell, event) {
  const { board, whiteAttacks } = examined();
  const kind = legend().kinds.findIndex(({ key }) => key === event.key.toUpperCase());
  /** @type {Record<string, string>} */
  const others = { Delete: EMPTY, Backspace: EMPTY, "+": turned(board.cells[cell]) };
  const piece = kind < 0 ? others[event.key] : cellOf(kind, event.shiftKey !== whiteAttacks);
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
  return word(white === examined().whiteAttacks ? "attacker" : "defender");
}

/** @param {{ white: boolean }} props */
function Palette({ white }) {
  const button = (/** @type {LegendKind} */ { sign, name }, /** @type {number} */ kind) => {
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
  const { hands, rest } = examined().board;
  /** A hand that is changed piece by piece is no longer the rest. @type {Edit[]} */
  const release = rest === Number(white) ? [{ edit: "rest", white: null }] : [];
  const isOff = (/** @type {string} */ id, /** @type {number} */ count) =>
    id === "add" ? count > MOST_HELD : count < 0;
  const counter = (/** @type {LegendKind} */ { sign, name }, /** @type {number} */ kind) => {
    const at = kind + (white ? HELD : 0);
    const step = (/** @type {string} */ text, /** @type {string} */ id, /** @type {number} */ count) => (
      <button
        type="button"
        id={`${id}-${at}`}
        aria-label={`${sideName(white)} ${name}: ${word(id)}`}
        aria-disabled={isOff(id, count)}
        onClick={() =>
          isOff(id, count) || edit([...release, { edit: "held", white, kind, count: Math.min(count, MOST_HELD) }])
        }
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
  const { board: diagram, fault, marked, whiteMoves, whiteAttacks } = examined();
  const holdsRest = diagram.rest === Number(!whiteAttacks);
  const cell = chosen();
  const isBlank = [...diagram.cells].every((own) => own === EMPTY);
  const board = (
    <>
      <Grid
        board={diagram}
        marks={{ flagged: marked, chosen: cell === null ? [] : [cell] }}
        press={press}
        drop={move}
        cancel={() => pick("")}
        type={type}
      />
      <Message text={fault?.[state.language]} tone={isBlank ? "" : "fault-note"} />
    </>
  );
  const panel = (
    <>
      <Palette white={false} />
      <Palette white />
      <div class="row">
        <Button id="move-tool" pressed={tool === ""} act={() => pick("")} />
        <Button id="erase-tool" pressed={tool === EMPTY} act={() => pick(tool === EMPTY ? "" : EMPTY)} />
        <Button id="clear" off={isBlank} act={clear} />
      </div>
      <Hand white={whiteAttacks} />
      <div class="row">
        <Check
          id="rest"
          checked={holdsRest}
          set={(holds) => edit([{ edit: "rest", white: holds ? !whiteAttacks : null }])}
        />
        <Check id="white" name="white-to-move" checked={whiteMoves} set={(white) => edit([{ edit: "turn", white }])} />
      </div>
      {!holdsRest && <Hand white={!whiteAttacks} />}
    </>
  );
  return { board, panel };
}
