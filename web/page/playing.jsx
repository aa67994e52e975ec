// A board on which moves are played, for an attempt and for entering a solution.

import { useMemo, useState } from "preact/hooks";

import { HELD, pieceOf } from "../viewer/diagram.jsx";
import { Message } from "./controls.jsx";
import { drag } from "./drag.js";
import { Grid } from "./grid.jsx";
import { ask } from "./rules.js";
import { legend, state } from "./store.js";

/**
 * A piece on a cell or a kind in hand; once it has a cell to go to, the moves that differ only in promoting; or else
 * why it could not go there.
 * @typedef {{ from?: number, held?: number, asked?: LegalMove[], foul?: Both<string> | null }} Choice
 */

/**
 * @param {object} props
 * @param {string} props.sfen
 * @param {string[]} props.moves They must be legal.
 * @param {((move: string) => void) | null} props.play `null` while no move may be made.
 * @param {string | undefined} props.message
 * @param {string} [props.tone]
 */
export function Playing({ sfen, moves, play, message, tone }) {
  const position = `${sfen} ${moves}`;
  const now = useMemo(() => ask({ call: "play", sfen, moves }), [position]);
  const [picked, setPicked] = useState({ position, pick: /** @type {Choice} */ ({}) });
  const pick = picked.position === position && play ? picked.pick : {};
  const setPick = (/** @type {Choice} */ next) => setPicked({ position, pick: next });
  const movesOf = (/** @type {Choice} */ { from, held }) =>
    now.legal.filter((it) => it.from === from || it.held === held);
  const isOwn = (/** @type {number} */ cell) => pieceOf(now.board.cells[cell])?.white === now.whiteMoves;
  const make = (/** @type {LegalMove} */ { move }) => {
    setPick({});
    play?.(move);
    // What comes of the move must show with the board.
    document.getElementById("message")?.scrollIntoView({ block: "nearest" });
  };

  const bring = (/** @type {Choice} */ piece, /** @type {number | null} */ to) => {
    const fitting = movesOf(piece).filter((choice) => choice.to === to);
    if (to === null || !play) {
      setPick({});
    } else if (fitting.length === 1) {
      make(fitting[0]);
    } else if (fitting.length > 1) {
      setPick({ ...piece, asked: fitting });
    } else {
      setPick({ foul: ask({ call: "foul", sfen, moves, gesture: { from: piece.from, held: piece.held, to } }) });
    }
  };
  const press = (/** @type {number} */ cell) => {
    if (isOwn(cell)) {
      setPick(cell === pick.from ? {} : { from: cell });
    } else if (pick.from !== undefined || pick.held !== undefined) {
      bring(pick, cell);
    }
  };
  const marks = {
    last: now.last === null ? [] : [now.last],
    chosen: pick.from === undefined ? [] : [pick.from],
    target: (pick.asked ?? movesOf(pick)).map(({ to }) => to),
  };
  const held = (/** @type {LegendKind} */ { sign, name }, /** @type {number} */ kind) =>
    now.board.hands[kind + (now.whiteMoves ? HELD : 0)] > 0 && (
      <button
        type="button"
        key={kind}
        id={`held-${kind}`}
        class="piece movable"
        aria-label={`${legend().words["view-hand"]} ${name}`}
        aria-pressed={pick.held === kind}
        aria-disabled={!play}
        onClick={() => setPick(pick.held === kind ? {} : { held: kind })}
        onPointerDown={(event) => drag(event, { sign, white: now.whiteMoves }, (to) => bring({ held: kind }, to))}
      >
        {sign}
      </button>
    );
  const asked = (/** @type {LegalMove} */ choice) => (
    <button type="button" key={choice.move} id={`choice-${choice.move}`} class="primary" onClick={() => make(choice)}>
      {choice.text[state.language]}
    </button>
  );
  return (
    <>
      <Grid
        board={now.board}
        marks={marks}
        press={press}
        drop={(from, to) => isOwn(from) && bring({ from }, to)}
        cancel={() => setPick({})}
      />
      <div class="stand">{pick.asked ? pick.asked.map(asked) : legend().kinds.slice(0, HELD).map(held)}</div>
      <Message text={pick.foul?.[state.language] ?? message} tone={pick.foul ? "fault-note" : tone} />
    </>
  );
}
