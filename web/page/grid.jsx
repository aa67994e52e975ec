// A diagram whose cells can be pressed and dragged, by mouse, touch or keyboard.

import { useLayoutEffect, useState } from "preact/hooks";

import { Diagram, describe, pieceOf } from "../viewer/diagram.jsx";
import { drag } from "./drag.js";
import { legend } from "./store.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * @param {object} props
 * @param {ShownBoard} props.board
 * @param {Marks} props.marks
 * @param {(cell: number) => void} props.press
 * @param {(from: number, to: number | null) => void} props.drop
 * @param {() => void} props.cancel What Escape does.
 * @param {(cell: number, event: KeyboardEvent) => void} [props.type]
 */
export function Grid({ board, marks, press, drop, cancel, type }) {
  // Tab stops at one cell only, and the arrows move that.
  const [focused, setFocused] = useState(40);
  useLayoutEffect(() => {
    const escape = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && cancel();
    document.addEventListener("keydown", escape);
    return () => document.removeEventListener("keydown", escape);
  });
  const key = (/** @type {number} */ cell, /** @type {KeyboardEvent} */ event) => {
    if (!ARROWS[event.key]) {
      return type?.(cell, event);
    }
    event.preventDefault();
    const [column, row] = [cell % 9, Math.floor(cell / 9)].map((at, axis) =>
      Math.max(0, Math.min(8, at + ARROWS[event.key][axis])),
    );
    document.getElementById(`cell-${row * 9 + column}`)?.focus();
  };
  const button = (/** @type {string} */ own, /** @type {number} */ cell) => {
    const piece = pieceOf(own);
    const lift = (/** @type {PointerEvent} */ event) =>
      piece && drag(event, { ...piece, sign: legend().kinds[piece.kind].sign }, (to) => drop(cell, to));
    return (
      <button
        type="button"
        id={`cell-${cell}`}
        data-cell={cell}
        class={piece ? "movable" : ""}
        aria-label={describe(legend(), board, cell)}
        tabIndex={cell === focused ? 0 : -1}
        onFocus={() => setFocused(cell)}
        onClick={() => press(cell)}
        onKeyDown={(event) => key(cell, event)}
        onPointerDown={lift}
      />
    );
  };
  return (
    <div class="figure">
      <Diagram legend={legend()} board={board} marks={marks} />
      <div class="grid">{[...board.cells].map(button)}</div>
    </div>
  );
}
