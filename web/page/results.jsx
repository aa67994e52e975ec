// The results of the work's searches, and taking a new work from one.

import { START } from "../viewer/cursor.js";
import { Diagram } from "../viewer/diagram.jsx";
import { useViewer } from "../viewer/viewer.jsx";
import { hasVerdict, isOutdated, results } from "./findings.js";
import { Posting, useForm } from "./form.jsx";
import { progress, running } from "./searches.js";
import { edit, examined, legend, state, update, word } from "./store.js";

/**
 * The old diagram stays on the shelf as a version, and the new one keeps its title, comments and variations.
 * @param {ShownWork} made
 */
function take({ sfen, solution, newPlies }) {
  edit([{ edit: "take", sfen, solution, newPlies }], { replaces: true, view: { mode: "edit" } });
}

/**
 * A search that has found nothing yet shows nothing, and not the answer to another question.
 * @returns {KeptResult | undefined}
 */
export function shownResult() {
  const all = results();
  return all.find(({ key }) => key === state.shown) ?? (running() ? undefined : (all.find(hasVerdict) ?? all[0]));
}

/**
 * @param {KeptResult | undefined} result
 * @returns {string[]}
 */
function status(result) {
  const searcher = running();
  if (searcher) {
    const isEarlier = result && !result.key.endsWith(progress.name);
    return [searcher.isStopping ? "stopping" : "searching", ...(isEarlier ? ["longer-kept"] : [])];
  }
  return !result ? ["no-result"] : result.isComplete ? [] : ["stopped"];
}

/** @param {{ shown: KeptResult | undefined }} props */
function Choices({ shown }) {
  const all = results().toSorted((one, other) => one.command.localeCompare(other.command) || one.time - other.time);
  const choice = (/** @type {KeptResult} */ { key, command, report, time }) => {
    const { headline, tone } = report.words[state.language].sheet;
    // Two results of one kind both stay if each has proved something that the other has not.
    const hasTwin = all.some((other) => other.command === command && other.key !== key);
    return (
      <button
        type="button"
        key={key}
        class={`result-${command} ${tone}`}
        title={headline}
        aria-pressed={key === shown?.key}
        onClick={() => update({ shown: key, cursor: START })}
      >
        {word(`of-${command}`)}
        {hasTwin && ` ${new Date(time).toLocaleTimeString(state.language)}`}
      </button>
    );
  };
  // Its room is there from the first result on, so that a second one moves nothing.
  return all.length > 0 && <div class="row choices">{all.map(choice)}</div>;
}

/**
 * @param {boolean} isShown
 * @returns {View}
 */
export function useResults(isShown) {
  const result = shownResult();
  const { sheet, text } = useForm(isShown ? result?.report.words[state.language].sheet : undefined);
  const viewer = useViewer(legend(), sheet, state.cursor, (cursor) => update({ cursor }), take);
  const board = viewer?.board ?? (
    <>
      <div class="figure">
        <Diagram legend={legend()} board={examined().board} />
      </div>
      <div class="steps" />
    </>
  );
  const panel = (
    <>
      <Choices shown={result} />
      <p id="status" class="note" role="status">
        {status(result).map(word).join(" ")}
      </p>
      {result && isOutdated(result) && (
        <p id="outdated" class="notice fault-note">
          {word("stated-changed")}
        </p>
      )}
      {text && <Posting text={text} />}
      {viewer?.text}
    </>
  );
  return { board, panel };
}
