// Solving, checking, repairing, extending and writing up the work on the desk.

import { START } from "../viewer/cursor.js";
import { newId } from "./database.js";
import { draw, watchers } from "./drawing.js";
import { bestFor, foundLine, keep } from "./findings.js";
import { dismiss, tell, warn } from "./notices.js";
import { both } from "./rules.js";
import { Searcher } from "./searcher.js";
import { enterSolution, takeLine } from "./solution.js";
import { examined, seal, state, update } from "./store.js";

const searcher = new Searcher();
/** The subject of the last search. Why that search failed is no news about any other. */
let searched = "";
watchers.push(() => searched !== examined().subject && dismiss("search"));

/** How far the running search has got. `name` is the last part of its result's key. */
export const progress = { name: "", started: 0, seconds: 0, text: /** @type {Both<string> | null} */ (null) };

/** @returns {Searcher | undefined} */
export function running() {
  return searcher.isBusy ? searcher : undefined;
}

/** A repair keeps a solution, so a work without one is offered Kanju's. */
function offerLine() {
  const repair = () => {
    if (foundLine()) {
      takeLine();
      start("repair");
    } else {
      start("solve", () => foundLine() && offerLine());
    }
  };
  tell(both("needs-solution"), { id: "offer", name: foundLine() ? "repair-with-line" : "solve", act: repair });
}

/**
 * @param {PageCommand} command
 * @param {() => void} [then] What to do when it has ended.
 */
export function start(command, then) {
  enterSolution();
  const { work } = state.desk;
  const { subject, main } = examined();
  if (command === "repair" && (!main.length || typeof work.ply === "number")) {
    return offerLine();
  }
  searched = subject;
  const name = newId();
  let shown = bestFor(command)?.key ?? null;
  /** @type {(report: PageReport | null, hasEnded: boolean, isComplete: boolean) => void} */
  const hear = (report, hasEnded, isComplete) => {
    if (!report) {
      return draw();
    }
    const { id } = state.desk;
    const about = { key: `result/${id}/${name}`, id, time: Date.now(), subject, stated: work.stated ?? null };
    // If the user has chosen to look at another result meanwhile, that one stays in view.
    const isWatched = state.shown?.split("/")[2] === shown?.split("/")[2];
    shown = keep({ ...about, command, report, isComplete }, hasEnded).key;
    update(isWatched ? { shown } : {});
  };
  searcher.run(
    { call: "search", work, command, seconds: state.seconds },
    {
      news({ progress: text, report }) {
        progress.text = text;
        hear(report, false, false);
      },
      end({ report, isLimited }) {
        hear(report, true, !isLimited);
        then?.();
      },
      fail: (reason) => warn("search", reason),
    },
  );
  Object.assign(progress, { name, started: performance.now(), seconds: state.seconds, text: null });
  seal();
  dismiss();
  dismiss("search");
  update({ mode: "result", shown, cursor: shown && shown === state.shown ? state.cursor : START });
}
