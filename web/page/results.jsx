// The result of the last search, and taking a new work from it.

import { START } from "../viewer/cursor.js";
import { Diagram } from "../viewer/diagram.jsx";
import { useViewer } from "../viewer/viewer.jsx";
import { Button } from "./controls.jsx";
import { CopyButton } from "./exchange.jsx";
import { examine, read } from "./rules.js";
import { running } from "./searches.js";
import { keepVersion } from "./shelf.js";
import { edit, legend, note, state, stored, word } from "./store.js";

/**
 * The old diagram stays on the shelf as a version, and the new one keeps its title and comments.
 * @param {NewWork} made
 */
function take({ sfen, solution, newPlies }) {
  const { work } = state.now;
  const moveComments = work.moveComments.length ? [...Array(newPlies).fill(""), ...work.moveComments] : [];
  const { setup } = read(sfen, { exact: true }).works[0];
  stored(keepVersion(state.now));
  edit({ setup, solution, stated: work.stated && solution.length, moveComments, game: null }, "edit");
}

/** @param {Cursor} cursor */
function go(cursor) {
  const { result } = state.now;
  note({ result: result && { ...result, cursor } });
}

/**
 * The credits are typed after a search as often as before, so they are added only here.
 * @param {string} text
 * @returns {string}
 */
function withCredits(text) {
  const credit = (/** @type {"title" | "composer"} */ field) => {
    const own = state.now.work[field];
    return own && `${word(field)}${word("label-gap")}${own}\n`;
  };
  return credit("title") + credit("composer") + text;
}

/**
 * It also gives the position that is shown.
 * @param {boolean} isShown
 * @returns {View & { frame?: Frame }}
 */
export function useResults(isShown) {
  const { work, result } = state.now;
  const report = result?.report?.[state.language];
  const viewer = useViewer(legend(), isShown ? report?.sheet : undefined, result?.cursor ?? START, go, take);
  const searcher = running();
  const status = searcher
    ? searcher.isStopping
      ? "stopping"
      : "searching"
    : !result
      ? "no-result"
      : result.isComplete
        ? ""
        : "stopped";
  const board = viewer?.board ?? (
    <>
      <div class="figure">
        <Diagram legend={legend()} frame={examine(work).frame} isProblem />
      </div>
      <div class="steps" />
    </>
  );
  const manuscript = report?.manuscript;
  const panel = (
    <>
      <p id="status" class="note" role="status">
        {status && word(status)}
      </p>
      {viewer?.text}
      {manuscript && (
        <div class="row">
          <CopyButton id="copy-text" text={() => withCredits(manuscript)} />
          <Button id="print" act={print} />
        </div>
      )}
    </>
  );
  return { board, panel, frame: viewer?.frame };
}
