// Solving, checking, repairing, extending and writing up the work on the desk.

import { START } from "../viewer/cursor.js";
import { Crew } from "./crew.js";
import { call, legends } from "./rules.js";
import { keepVersion } from "./shelf.js";
import { draw, note, notice, state, stored, tell, update } from "./store.js";

/** Each worker that makes new works has a table of its own, of so many megabytes. */
const MOST_WORKERS = 8;
const SHARE_MB = 48;
const MOST_COOKED = 12;

const searcher = new Crew(1);
const makers = new Crew(Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS));

/** How far the running search has got. */
export const progress = { started: 0, seconds: 0, text: /** @type {Both<string> | null} */ (null) };

/** @returns {Crew | undefined} */
export function running() {
  return [searcher, makers].find((crew) => crew.isBusy);
}

/**
 * One report from those of the shares. `ends` has their results, once all are there.
 * @param {Command} command
 * @param {Both<Shown>[]} reports
 * @param {{ given: string, counts: Record<string, number> }[] | null} ends
 * @returns {Both<Shown>}
 */
function merged(command, reports, ends) {
  const inLanguage = (/** @type {Language} */ language) => {
    const { words } = legends[language];
    const [first, ...others] = reports.map((report) => report[language]);
    const entries = [first, ...others].flatMap(({ sheet }) => sheet.sections.flatMap((section) => section.entries));
    const cards = (/** @type {string} */ status) =>
      entries
        .filter((it) => it.work?.status === status)
        .sort((one, other) => (one.work?.rank ?? 0) - (other.work?.rank ?? 0));
    const sections = [
      { title: "", entries: cards("sound") },
      { title: words["page-cooked"], entries: cards("unsound").slice(0, MOST_COOKED) },
      ...first.sheet.sections.filter((section) => section.entries.some((it) => it.role !== "remark")),
    ];
    const sheet = { ...first.sheet, sections: sections.filter((it) => it.entries.length), headline: "", effort: "" };
    if (ends) {
      const sum = (/** @type {string} */ name) => [name, ends.reduce((total, end) => total + end.counts[name], 0)];
      const counts = Object.fromEntries(Object.keys(ends[0].counts).map(sum));
      const given = ends.find((end) => end.given !== "undecided")?.given ?? "undecided";
      const said = call({ call: "sum", summary: { command, given, counts, ideas: cards("sound").length } })[language];
      Object.assign(sheet, { headline: said.headline, tone: said.tone, notes: counts.made ? [said.counts] : [] });
    }
    return { ...first, sheet };
  };
  return { en: inLanguage("en"), ja: inLanguage("ja") };
}

/**
 * What the workers have judged, in words.
 * @param {[number, number][]} shares
 * @returns {Both<string>}
 */
function judged(shares) {
  const [settled, all] = [0, 1].map((at) => shares.reduce((sum, share) => sum + share[at], 0));
  const text = (/** @type {Legend} */ { words }) => `${settled} / ${all} ${words["page-judged"]}`;
  return { en: text(legends.en), ja: text(legends.ja) };
}

/**
 * With `goesOn`, the last result stays until there is a new one.
 * @param {Command} command
 * @param {boolean} [goesOn]
 */
export function start(command, goesOn = false) {
  const makes = command === "repair" || command === "extend";
  const crew = makes ? makers : searcher;
  const request = {
    solve: { command },
    check: { command, full: state.full },
    manuscript: { command: "check", manuscript: true },
    repair: { command, hash: SHARE_MB },
    extend: { command, hash: SHARE_MB },
  }[command];
  /** The last of each, by share. @type {Both<Shown>[]} */
  const reports = [];
  /** @type {[number, number][]} */
  const settled = [];
  /** @type {any[]} */
  const ends = [];
  running()?.end();
  crew.run(request, (message, share) => {
    const { result } = message;
    settled[share] = message.settled ?? settled[share] ?? [0, 0];
    progress.text = makes ? judged(settled) : (message.progress ?? progress.text);
    if (result?.error) {
      crew.end();
      note({ result: null }, { byItself: true });
      return tell(result.error, true);
    }
    const news = message.report ?? result?.report;
    if (!news) {
      return draw();
    }
    reports[share] = news;
    ends.push(...(result ? [result] : []));
    const report = makes ? merged(command, reports.filter(Boolean), crew.isBusy ? null : ends) : news;
    const isComplete = !crew.isBusy && !ends.some((end) => end.isLimited);
    note({ result: { command, report, isComplete, cursor: state.now.result?.cursor ?? START } }, { byItself: true });
  });
  Object.assign(progress, { started: performance.now(), seconds: state.seconds, text: null });
  notice.text = null;
  stored(keepVersion(state.now));
  const fresh = { command, report: null, isComplete: false, cursor: START };
  update({ mode: "result", now: { ...state.now, result: goesOn ? state.now.result : fresh } });
}
