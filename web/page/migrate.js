// Bringing what an earlier release saved up to date.

import { START, cursorAt } from "../viewer/cursor.js";
import { BLANK, NO_ATTEMPT, newDraft, withEmptyHand } from "./drafts.js";
import { examine } from "./rules.js";

/**
 * Version 1 had one text for the title and the composer, but kept the headers that it was made of.
 * @param {FirstWork} old
 * @returns {Work}
 */
function work({ setup, solution, stated, headers, title }) {
  const composer = headers.find(([name]) => name === "作者")?.[1] ?? "";
  const own = title === composer ? "" : composer ? title.replace(` | ${composer}`, "") : title;
  const others = headers.filter(([name]) => !["作品名", "作者", "手数"].includes(name));
  // Its rest was always White's, and is now the defender's.
  const pieces = setup.rest ? withEmptyHand(setup, true) : setup;
  return { ...BLANK, setup: pieces, solution, stated, title: own, composer, headers: others };
}

/**
 * @param {FirstState} old
 * @returns {State}
 */
export function fromFirst({ language, mode, seconds, full, result, attempt, ...old }) {
  const now = { ...newDraft(work(old.work)), attempt: attempt.moves.length ? attempt : NO_ATTEMPT };
  if (now.work.setup.rest && examine(now.work).whiteAttacks) {
    // Version 1 gave the attacker these pieces, so what it found was about another position.
    now.attempt = NO_ATTEMPT;
  } else if (result) {
    const nodes = result.report?.en.sheet.nodes;
    const cursor = nodes && result.cursor ? cursorAt(nodes, result.cursor.node, result.cursor.end) : START;
    const isCheck = result.report?.en.sheet.headline.startsWith("Status");
    now.result = { ...result, command: isCheck ? "check" : "solve", cursor };
  }
  const drafts = (/** @type {FirstWork[]} */ works) => works.map((it) => newDraft(work(it)));
  return { version: 2, language, mode, seconds, full, now, past: drafts(old.past), future: drafts(old.future) };
}
