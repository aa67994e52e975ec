// The results that are kept for the work on the desk.
//
// A result belongs to a diagram and a solution, and is shown whenever the work has those. It gives way only to a
// result that has proved all that it has. Where neither of two has, both stay.

import { entries, put, write } from "./database.js";
import { withoutAddress } from "./posting.js";
import { ask } from "./rules.js";
import { examined, state } from "./store.js";

/** How many results a work keeps about its earlier diagrams and solutions, for Undo and for its versions. */
const MOST_EARLIER = 12;

/**
 * The latest first.
 * @returns {KeptResult[]}
 */
export function results() {
  const { subject } = examined();
  return entries("result", state.desk.id).filter((result) => result.subject === subject);
}

const isCheck = (/** @type {PageCommand} */ command) => ["check", "full", "manuscript"].includes(command);
export const hasVerdict = (/** @type {KeptResult} */ result) => result.report.proved.verdict > 0;

/**
 * Whether the stated length has since changed in a way that may change the verdict. To state the length
 * of the solution is as good as to state none.
 * @param {KeptResult} result
 * @returns {boolean}
 */
export function isOutdated({ command, stated, report }) {
  const { main } = examined();
  const length = typeof state.desk.work.ply !== "number" && main.length ? main.length : report.line?.length;
  const claim = (/** @type {number | null | undefined} */ plies) => (plies && plies !== length ? plies : null);
  // A solution does not depend on it, and only remarks on a length that is wrong.
  return claim(stated) !== claim(state.desk.work.stated) && (command !== "solve" || claim(stated) !== null);
}

/**
 * Whether `one` has proved all that `other` has.
 * @param {KeptResult} one
 * @param {KeptResult} other
 * @returns {boolean}
 */
function covers(one, other) {
  const { proved } = one.report;
  if (one.isComplete) {
    return Boolean(proved.full) || !other.report.proved.full;
  }
  return !other.isComplete && Object.entries(other.report.proved).every(([fact, worth]) => proved[fact] >= worth);
}

/**
 * @param {KeptResult[]} candidates
 * @returns {KeptResult | undefined}
 */
function best(candidates) {
  const worth = (/** @type {KeptResult} */ result) =>
    [!isOutdated(result), hasVerdict(result), result.isComplete].reduce((sum, holds) => 2 * sum + Number(holds), 0);
  return candidates.toSorted((one, other) => worth(other) - worth(one))[0];
}

/**
 * The results that answer the same question as `command`.
 * @param {PageCommand} command
 * @returns {KeptResult[]}
 */
function rivals(command) {
  const question = (/** @type {PageCommand} */ own) => (own === "full" ? "check" : own);
  return results().filter((result) => question(result.command) === question(command));
}

/**
 * @param {PageCommand} command
 * @returns {KeptResult | undefined}
 */
export function bestFor(command) {
  return best(rivals(command));
}

/**
 * Keeps what a search has found so far, unless an earlier result has more. Gives the result to show.
 * @param {KeptResult} fresh
 * @param {boolean} hasEnded
 * @returns {KeptResult}
 */
export function keep(fresh, hasEnded) {
  const others = rivals(fresh.command).filter(({ key }) => key !== fresh.key);
  const current = others.filter((old) => !isOutdated(old));
  const better = best(current.filter((old) => covers(old, fresh) && !covers(fresh, old)));
  if (better) {
    void write(results().flatMap(({ key }) => (key === fresh.key ? [[key, null]] : [])));
    return better;
  }
  const earlier = entries("result", fresh.id).filter(({ subject }) => subject !== fresh.subject);
  const dropped = [...others.filter((old) => covers(fresh, old)), ...earlier.slice(MOST_EARLIER)];
  void write([[fresh.key, fresh], ...dropped.map(({ key }) => /** @type {[string, null]} */ ([key, null]))]);
  const remaining = current.filter((old) => !dropped.includes(old));
  if (!hasEnded) {
    return best(remaining) ?? fresh;
  }
  // A verdict that any kind of check has proved outranks the lack of one.
  const peers = isCheck(fresh.command) ? results().filter((it) => isCheck(it.command) && !isOutdated(it)) : remaining;
  return hasVerdict(fresh) ? fresh : (best(peers.filter(hasVerdict)) ?? fresh);
}

/**
 * Kanju's own main line, if it has found one.
 * @returns {string[] | undefined}
 */
export function foundLine() {
  const lines = results().filter(({ report }) => report.line?.length);
  const solved = lines.filter(({ command }) => command === "solve");
  return best(solved.length ? solved : lines)?.report.line ?? undefined;
}

/**
 * Keeps the results that were about Kanju's line, once that has become the solution of a work that had none.
 * @param {KeptResult[]} earlier
 * @param {string[]} line
 */
export function carryOver(earlier, line) {
  const { id } = state.desk;
  const { subject } = examined();
  const known = results().map(({ command }) => command);
  const kept = earlier.filter(
    ({ command, report }) => !known.includes(command) && String(report.line) === String(line),
  );
  void put(kept.map((result) => ({ ...result, id, subject, key: `result/${id}/${result.key.split("/")[2]}+` })));
}

/**
 * The work as it is saved or sent: if it has no solution, with Kanju's. Remarks that its file came with give way
 * only to the verdict of a check.
 * @returns {{ work: UncheckedRecord, result: KeptResult | undefined }}
 */
export function published() {
  const work = withoutAddress(state.desk.work);
  const current = results().filter((result) => !isOutdated(result));
  const checked = best(current.filter(({ command }) => isCheck(command)));
  const solved = best(current.filter(({ command }) => command === "solve"));
  const hasRemarks = work.nodes.some((node) => node.remarks);
  const result = checked && hasVerdict(checked) ? checked : hasRemarks ? undefined : (solved ?? checked);
  const moves = result?.report.line;
  return { work: moves ? ask({ call: "edit", work, change: { edit: "fill-in", moves } }).work : work, result };
}
