// Giving the work on the desk a solution: by typing it, or by taking Kanju's.

import { carryOver, foundLine, results } from "./findings.js";
import { Refusal, ask } from "./rules.js";
import { edit, endTyping, examined, state, update } from "./store.js";

/**
 * Why the solution that is being typed cannot be read, if it cannot.
 * @returns {Both<string> | undefined}
 */
export function typingFault() {
  try {
    ask({ call: "edit", work: state.desk.work, change: { edit: "solution", text: examined().typedSolution } });
  } catch (error) {
    if (!(error instanceof Refusal)) {
      throw error;
    }
    return error.text;
  }
}

/** Makes the typed text the solution. Text that cannot be read stays as it is. */
export function enterSolution() {
  const text = examined().typedSolution;
  if (text && !typingFault()) {
    edit([{ edit: "solution", text }], { field: "solution", replaces: true });
    endTyping();
  }
}

export function takeLine() {
  const moves = foundLine() ?? [];
  const earlier = examined().main.length && typeof state.desk.work.ply !== "number" ? [] : results();
  edit(
    [
      { edit: "line", moves },
      { edit: "typing", text: "" },
    ],
    { replaces: true },
  );
  carryOver(earlier, moves);
  update({ shown: null });
}
