// Solving, checking, repairing, extending and writing up the work on the desk.

import { START } from "../viewer/cursor.js";
import { Searcher } from "./searcher.js";
import { keepVersion } from "./shelf.js";
import { draw, note, notice, state, stored, tell, update } from "./store.js";

const searcher = new Searcher();

/** How far the running search has got. */
export const progress = { started: 0, seconds: 0, text: /** @type {Both<string> | null} */ (null) };

/** @returns {Searcher | undefined} */
export function running() {
  return searcher.isBusy ? searcher : undefined;
}

/**
 * With `goesOn`, the last result stays until there is a new one.
 * @param {Command} command
 * @param {boolean} [goesOn]
 */
export function start(command, goesOn = false) {
  const request = {
    solve: { command },
    check: { command, full: state.full },
    manuscript: { command: "check", manuscript: true },
    repair: { command },
    extend: { command },
  }[command];
  searcher.run(request, (message) => {
    const { result } = message;
    progress.text = message.progress ?? progress.text;
    if (result?.error) {
      searcher.end();
      note({ result: null }, { byItself: true });
      return tell(result.error, true);
    }
    const report = message.report ?? result?.report;
    if (!report) {
      return draw();
    }
    const isComplete = Boolean(result) && !result.isLimited;
    note({ result: { command, report, isComplete, cursor: state.now.result?.cursor ?? START } }, { byItself: true });
  });
  Object.assign(progress, { started: performance.now(), seconds: state.seconds, text: null });
  notice.text = null;
  stored(keepVersion(state.now));
  const fresh = { command, report: null, isComplete: false, cursor: START };
  update({ mode: "result", now: { ...state.now, result: goesOn ? state.now.result : fresh } });
}
