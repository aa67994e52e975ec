// Solving it yourself: the user attacks, and Kanju defends and judges.

import { Button } from "./controls.jsx";
import { entries, put, reject } from "./database.js";
import { draw, watchers } from "./drawing.js";
import { NewProblem } from "./making.jsx";
import { Playing } from "./playing.jsx";
import { ask } from "./rules.js";
import { Searcher } from "./searcher.js";
import { examined, state, word } from "./store.js";

/** @type {Attempt} */
const NO_ATTEMPT = { moves: [], grade: "partial", message: null };

/** It has a worker of its own, so that an attempt ends no search. */
export const judge = new Searcher();
/** The attempt that is being judged. @type {Attempt | undefined} */
let asked;
/** The stored attempts whose moves are known to be legal. @type {WeakSet<Attempt>} */
const checked = new WeakSet();

/**
 * The attempt at the diagram on the desk.
 * @returns {Attempt}
 */
function current() {
  const [kept] = entries("attempt", state.desk.id);
  if (!kept || kept.sfen !== examined().sfen) {
    return NO_ATTEMPT;
  }
  try {
    void (checked.has(kept) || ask({ call: "play", sfen: kept.sfen, moves: kept.moves }));
    checked.add(kept);
    return kept;
  } catch {
    reject(kept);
    return NO_ATTEMPT;
  }
}

/** @param {Attempt} attempt */
function keep({ moves, grade, message }) {
  const { id } = state.desk;
  const time = Math.max(Date.now(), (entries("attempt", id)[0]?.time ?? 0) + 1);
  /** @type {KeptAttempt} */
  const kept = { key: `attempt/${id}/0`, id, time, sfen: examined().sfen ?? "", moves, grade, message };
  void put([kept]);
  draw();
}

/**
 * How many plies come before the user's first.
 * @returns {number}
 */
function opening() {
  const { whiteMoves, whiteAttacks } = examined();
  return Number(whiteMoves !== whiteAttacks);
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
  const attempt = current();
  if (attempt !== asked && judge.isBusy) {
    judge.end();
  }
  if (state.mode !== "play" || !examined().sfen || !isPending(attempt) || judge.isBusy) {
    return;
  }
  asked = attempt;
  judge.run(
    { call: "grade", work: state.desk.work, moves: attempt.moves, seconds: state.seconds },
    {
      end({ grade, reply, message }) {
        const judged = { moves: reply ? [...attempt.moves, reply] : attempt.moves, grade, message };
        keep(isPending(judged) ? { ...judged, grade: "undecided" } : judged);
      },
      fail: (message) => keep({ ...attempt, grade: "undecided", message }),
    },
  );
});

/** Takes back the user's last move, and any answer to it. */
function takeBack() {
  const { moves } = current();
  const length = opening() + 2 * Math.floor((moves.length - opening() - 1) / 2);
  keep({ ...NO_ATTEMPT, moves: moves.slice(0, Math.max(length, opening())) });
}

/** Stops Kanju's thinking, and gives the user the move again if there is one to take back. */
export function stopThinking() {
  if (current().moves.length > opening()) {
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
  const own = current();
  const { moves, grade } = own;
  const isOpen = grade === "partial" && !isPending(own);
  const play = (/** @type {string} */ move) => keep({ moves: [...moves, move], grade: "", message: null });
  const message = isPending(own) ? word("thinking") : (own.message?.[state.language] ?? word("play-help"));
  const tone = { correct: "verdict good", wrong: "verdict bad" }[grade] ?? "verdict";
  const { played } = ask({ call: "play", sfen, moves });
  const isAtStart = moves.length <= opening();
  const panel = (
    <>
      <div class="row">
        <Button id="take-back" off={isAtStart} act={takeBack} />
        <Button id="restart" off={isAtStart} act={() => keep(NO_ATTEMPT)} />
        <Button id="retry" off={grade !== "undecided"} act={() => keep({ ...own, grade: "" })} />
      </div>
      <NewProblem />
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
