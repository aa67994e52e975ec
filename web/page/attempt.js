// Solving it yourself: the user attacks, and Kanju defends and judges.

import { button, element } from "../viewer/dom.js";
import { grid } from "./grid.js";

/** The moves that fit what has been pressed so far. @type {Choice[]} */
let fitting = [];
/** Whether those differ only in promoting. */
let isAsking = false;

/** @returns {State["attempt"]} */
export function noAttempt() {
  [fitting, isAsking] = [[], false];
  return { moves: [], grade: "", message: null };
}

/**
 * Has the moves judged, and answered if they are right so far.
 * @param {Page} page
 * @param {string[]} moves
 */
function submit(page, moves) {
  page.state.attempt = { ...noAttempt(), moves };
  page.search({ command: "grade", answer: moves }, ({ result }) => {
    if (result) {
      const [grade, message] = [result.grade ?? "undecided", result.message ?? result.error];
      page.state.attempt = { moves: result.reply ? [...moves, result.reply] : moves, grade, message };
      page.update();
    }
  });
  page.update();
}

/**
 * The board and the panel.
 * @param {Page} page
 * @param {string} sfen
 * @returns {[HTMLElement, HTMLElement]}
 */
export function attempt(page, sfen) {
  const [{ attempt: own, language }, legend] = [page.state, page.legend()];
  /** @type {Played} */
  const now = page.call({ call: "play", sfen, moves: own.moves });
  const isOpen = !page.isSearching() && (own.moves.length === 0 || own.grade === "partial");
  const choices = isOpen ? now.choices : [];
  const narrow = (/** @type {Choice[]} */ kept, asks = false) => {
    [fitting, isAsking] = [kept, asks];
    page.update();
  };
  const play = (/** @type {Choice} */ choice) => submit(page, [...own.moves, choice.move]);
  const press = (/** @type {number} */ cell) => {
    const arriving = fitting.filter(({ to }) => to === cell);
    if (arriving.length === 1) {
      play(arriving[0]);
    } else {
      narrow(arriving.length ? arriving : choices.filter(({ from }) => from === cell), arriving.length > 0);
    }
  };
  const marks = {
    last: now.last === null ? [] : [now.last],
    chosen: fitting.slice(0, 1).flatMap(({ from }) => from ?? []),
    target: fitting.map(({ to }) => to),
  };
  const held = [...new Set(choices.flatMap((choice) => choice.held ?? []))].sort().map((kind) =>
    button(legend.kinds[kind].sign, () => narrow(choices.filter((choice) => choice.held === kind)), {
      id: `held-${kind}`,
      className: "piece",
      ariaLabel: `${legend.words["view-hand"]} ${legend.kinds[kind].name}`,
      ariaPressed: String(fitting[0]?.held === kind),
    }),
  );
  const asked = fitting.map((choice) =>
    button(choice.text[language], () => play(choice), { id: `choice-${choice.move}`, className: "primary" }),
  );
  const stand = element("div", { className: "row stand" }, ...(isAsking ? asked : held));

  const rewind = (/** @type {number} */ length) => {
    page.stop();
    page.state.attempt = { ...noAttempt(), moves: own.moves.slice(0, length), grade: "partial" };
    page.update();
  };
  const tone = { correct: "good", wrong: "bad" }[own.grade] ?? "";
  const verdict = page.isSearching() ? page.word("thinking") : (own.message?.[language] ?? page.word("play-help"));
  const disabled = own.moves.length === 0;
  const panel = element(
    "div",
    {},
    element("p", { id: "verdict", className: `verdict ${tone}`, role: "status" }, verdict),
    element("p", { id: "played" }, ...now.played[language].map((move) => element("span", { className: "move" }, move))),
    element(
      "div",
      { className: "row" },
      button(page.word("take-back"), () => rewind((own.moves.length - 1) & ~1), { id: "take-back", disabled }),
      button(page.word("restart"), () => rewind(0), { id: "restart", disabled }),
    ),
  );
  return [element("div", { className: "board" }, grid(legend, now.frame, marks, press), stand), panel];
}
