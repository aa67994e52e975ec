// Solving it yourself: the user attacks, and Kanju defends and judges.

import { Button } from "./controls.jsx";
import { NO_ATTEMPT } from "./drafts.js";
import { Playing } from "./playing.jsx";
import { call, examine } from "./rules.js";
import { Searcher } from "./searcher.js";
import { note, state, watchers, word } from "./store.js";

/** It has a worker of its own, so that an attempt ends no search. */
export const judge = new Searcher();
/** The attempt that is being judged. @type {Attempt | undefined} */
let asked;

/**
 * How many plies come before the user's first.
 * @returns {number}
 */
function opening() {
  const { work } = state.now;
  return Number(work.setup.white !== examine(work).whiteAttacks);
}

/**
 * Whether Kanju has still to judge the attempt or to answer it.
 * @param {Attempt} attempt
 * @returns {boolean}
 */
function isPending({ moves, grade }) {
  return grade === "" || (grade === "partial" && moves.length % 2 !== opening());
}

// Whatever interrupted Kanju's thinking, it begins again once the board is shown.
watchers.push(() => {
  const { attempt, work } = state.now;
  if (attempt !== asked && judge.isBusy) {
    judge.end();
  }
  if (state.mode !== "play" || !examine(work).sfen || !isPending(attempt) || judge.isBusy) {
    return;
  }
  asked = attempt;
  judge.run({ command: "grade", answer: attempt.moves }, ({ result }) => {
    if (result) {
      const moves = result.reply ? [...attempt.moves, result.reply] : attempt.moves;
      const judged = { moves, grade: result.grade ?? "undecided", message: result.message ?? result.error };
      note({ attempt: isPending(judged) ? { ...judged, grade: "undecided" } : judged }, { byItself: true });
    }
  });
});

/** Takes back the user's last move, and any answer to it. */
export function takeBack() {
  const { moves } = state.now.attempt;
  const length = opening() + 2 * Math.floor((moves.length - opening() - 1) / 2);
  note({ attempt: { ...NO_ATTEMPT, moves: moves.slice(0, Math.max(length, opening())) } });
}

/** Stops Kanju's thinking, and gives the user the move again if there is one to take back. */
export function stopThinking() {
  const { attempt } = state.now;
  if (attempt.moves.length > opening()) {
    takeBack();
  } else {
    judge.stop();
  }
}

/**
 * @param {string} sfen
 * @returns {View}
 */
export function attempt(sfen) {
  const own = state.now.attempt;
  const { moves, grade } = own;
  const isOpen = grade === "partial" && !isPending(own);
  const play = (/** @type {string} */ move) => note({ attempt: { moves: [...moves, move], grade: "", message: null } });
  const message = isPending(own) ? word("thinking") : (own.message?.[state.language] ?? word("play-help"));
  const tone = { correct: "verdict good", wrong: "verdict bad" }[grade] ?? "verdict";
  /** @type {Played} */
  const { played } = call({ call: "play", sfen, moves });
  const isAtStart = moves.length <= opening();
  const panel = (
    <>
      <div class="row">
        <Button id="take-back" off={isAtStart} act={takeBack} />
        <Button id="restart" off={isAtStart} act={() => note({ attempt: NO_ATTEMPT })} />
        <Button id="retry" off={grade !== "undecided"} act={() => note({ attempt: { ...own, grade: "" } })} />
      </div>
      <p id="played">
        {played[state.language].map((move) => (
          <span class="move">{move}</span>
        ))}
      </p>
    </>
  );
  return {
    board: <Playing sfen={sfen} moves={moves} play={isOpen ? play : null} message={message} tone={tone} />,
    panel,
  };
}
