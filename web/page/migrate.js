// Taking over what earlier releases stored: the tab states of versions 1 and 2, and the shelf of version 2.
//
// The old shelf stays where it is, since a tab of the old page may still be writing to it. Whatever that adds is
// taken over at the next start.

import { createStore, delMany, entries as allOf } from "idb-keyval";

import { START, cursorAt } from "../viewer/cursor.js";
import { entries, ids, newId, put } from "./database.js";
import { EXAMPLE, example } from "./example.js";
import { BLANK, ask, content, examine } from "./rules.js";
import { soundFields } from "./saved.js";
import { isEntry } from "./shapes.js";
import { newState, setAside, unknown, unusableEntry } from "./shelf.js";
import { getText, parsed, setText } from "./storage.js";

const OLD_KEY = "kanju";
const oldStore = createStore("kanju", "shelf");
/** Where storage is blocked, opening it throws at once. This only rejects. @type {import("idb-keyval").UseStore} */
const oldShelf = async (mode, use) => oldStore(mode, use);
/** @type {Attempt} */
const NO_ATTEMPT = { moves: [], grade: "partial", message: null };

const migrated = (/** @type {SecondWork} */ old) => ask({ call: "migrate", old });

/**
 * @param {WorkState} state
 * @param {Attempt} attempt
 * @returns {KeptAttempt[]}
 */
function attemptAt({ id, time, work }, attempt) {
  const { sfen } = examine(work);
  const isNew = sfen && attempt.moves.length && !entries("attempt", id).length;
  return isNew ? [{ ...attempt, key: `attempt/${id}/0`, id, time, sfen }] : [];
}

/**
 * @param {WorkState} state
 * @param {SecondDraft["result"]} result
 * @returns {KeptResult[]}
 */
function resultAbout({ id, time, work }, result) {
  if (!result?.report) {
    return [];
  }
  const { command, report, isComplete } = result;
  // What it has proved is not known one by one, so it has a fact that no unfinished search can match.
  const proved = { earlier: 1, verdict: Number(report.en.sheet.tone !== "open") };
  const about = { subject: examine(work).subject, stated: work.stated ?? null };
  const kept = { words: report, line: report.en.line ?? null, proved };
  return [{ key: `result/${id}/${newId()}`, id, time, ...about, command, report: kept, isComplete }];
}

/**
 * @param {SecondShelved} old
 * @param {number} opened When its collection was opened.
 * @returns {Entry[]}
 */
function fromShelved(old, opened) {
  if (old.version !== 2) {
    throw new Error("unknown version");
  }
  // One that the user has worked on is the user's own, and must outlive its collection.
  const isUntouched = old.collection && old.time === opened && !old.versions.length;
  const place = {
    id: encodeURIComponent(old.id),
    collection: isUntouched ? { name: old.collection, order: old.order } : null,
  };
  const now = newState(migrated(old.work), { ...place, time: old.time });
  const earlier = old.versions.map(({ work, time }) =>
    newState(migrated(work), { ...place, time: Math.min(time, old.time - 1) }),
  );
  return checked([...unknown([now, ...earlier]), ...attemptAt(now, old.attempt)]);
}

/**
 * @param {Entry[]} made
 * @returns {Entry[]}
 */
function checked(made) {
  if (!made.every((entry) => isEntry(entry.key, entry))) {
    throw new Error("malformed");
  }
  return made;
}

export async function migrateShelf() {
  const records = /** @type {[string, SecondShelved][]} */ (await allOf(oldShelf).catch(() => []));
  const marks = { ...entries("migrated", "shelf")[0]?.marks };
  /** @type {Map<string, number>} */
  const opened = new Map();
  for (const [, old] of records.filter(([, old]) => old?.collection)) {
    opened.set(old.collection, Math.min(old.time, opened.get(old.collection) ?? Infinity));
  }
  const mark = (/** @type {SecondShelved} */ old) => `${old?.time} ${old?.versions?.length}`;
  const changed = records.filter(([key, old]) => marks[key] !== mark(old));
  const made = changed.flatMap(([key, old]) => {
    marks[key] = mark(old);
    try {
      return fromShelved(old, opened.get(old.collection) ?? 0);
    } catch {
      return [unusableEntry(old)];
    }
  });
  /** @type {Entries["migrated"]} */
  const progress = { key: "migrated/shelf/0", id: "shelf", time: Date.now(), marks };
  void put(changed.length ? [...made, progress] : []);
}

/**
 * A work that is deleted goes from the old shelf too.
 * @param {string[]} works
 */
export function deleteFromOldShelf(works) {
  delMany(works, oldShelf).catch(() => {});
}

/**
 * Version 1 had one text for the title and the composer, but kept the headers that it was made of.
 * @param {FirstWork} old
 * @returns {SecondWork}
 */
function secondWork({ setup, solution, stated, headers, title }) {
  const composer = headers.find(([name]) => name === "作者")?.[1] ?? "";
  const own = title === composer ? "" : composer ? title.replace(` | ${composer}`, "") : title;
  const others = headers.filter(([name]) => !["作品名", "作者", "手数"].includes(name));
  // Its rest was always White's, and became the defender's.
  const hands = setup.hands.map((count, at) => (setup.rest && at >= setup.hands.length / 2 ? 0 : count));
  const credits = { title: own, composer, comments: "", moveComments: [] };
  return { setup: { ...setup, hands }, solution, stated, ...credits, headers: others };
}

/**
 * @param {FirstState} old
 * @returns {SecondState}
 */
function secondState({ work, past, future, result, attempt, ...settings }) {
  // Its works had no ids, so the steps with one title are taken as one work, which may be on the shelf already.
  const shelved = ids("state").flatMap((id) => entries("state", id));
  const lastSteps = new Map(
    [...future, ...past, work].map((step) => [step.title, content(migrated(secondWork(step)))]),
  );
  const idOf = (/** @type {string} */ last) => shelved.find((state) => content(state.work) === last)?.id ?? newId();
  const idsByTitle = new Map([...lastSteps].map(([title, last]) => [title, idOf(last)]));
  /** @type {(step: FirstWork) => SecondDraft} */
  const draft = (step) => ({
    id: idsByTitle.get(step.title) ?? "",
    work: secondWork(step),
    result: null,
    attempt: NO_ATTEMPT,
  });
  const now = draft(work);
  // Where White attacks, version 1 gave the attacker the rest, so what it found was about another position.
  if (!(work.setup.rest && examine(migrated(now.work)).whiteAttacks)) {
    const sheet = result?.report?.en.sheet;
    const cursor = sheet && result.cursor ? cursorAt(sheet.nodes, result.cursor.node, result.cursor.end) : START;
    now.result = result && { ...result, command: sheet?.headline.startsWith("Status") ? "check" : "solve", cursor };
    now.attempt = attempt;
  }
  return { ...settings, version: 2, now, past: past.map(draft), future: future.map(draft) };
}

/**
 * Every step of Undo and Redo becomes a state. Where the shelf has the work already, they are its versions.
 * @param {SecondState} old
 * @returns {{ tab: Partial<TabState>, made: Entry[] }}
 */
function fromTab({ now, past, future, language, seconds, full, mode }) {
  const drafts = [...future, ...past, now];
  const examples = [example("en"), example("ja")].map((state) => content(state.work));
  const present = Date.now();
  const steps = drafts.map((draft, at) => {
    const work = migrated(draft.work);
    const id = examples.includes(content(work)) ? EXAMPLE : encodeURIComponent(draft.id);
    const first = entries("state", id).at(-1);
    return newState(work, { ...first, id, time: (first?.time ?? present) - drafts.length + at });
  });
  const desk = steps[steps.length - 1];
  const ofDesk = (/** @type {WorkState[]} */ states) =>
    states.slice(states.findLastIndex(({ id }) => id !== desk.id) + 1);
  const made = [
    ...unknown(steps.filter(({ id, work }) => id !== EXAMPLE && content(work) !== content(BLANK))),
    ...drafts.flatMap((draft, at) => [...resultAbout(steps[at], draft.result), ...attemptAt(steps[at], draft.attempt)]),
  ];
  const history = { past: ofDesk(steps.slice(future.length, -1)), future: ofDesk(steps.slice(0, future.length)) };
  return {
    tab: soundFields({ language, seconds, full, mode, desk, ...history, cursor: now.result?.cursor }),
    made: checked(made),
  };
}

/**
 * Takes over the tab state in one of the browser's stores, and removes it there once it is safe on the shelf.
 * @param {import("./storage.js").Area} area
 * @returns {Partial<TabState>}
 */
export function migrateTab(area) {
  const text = getText(area, OLD_KEY);
  if (text === null) {
    return {};
  }
  const removeOld = (/** @type {boolean} */ isStored) =>
    isStored && getText(area, OLD_KEY) === text && setText(area, OLD_KEY, null);
  try {
    const old = parsed(text);
    if (old.version !== 1 && old.version !== 2) {
      throw new Error("unknown version");
    }
    const { tab, made } = fromTab(old.version === 1 ? secondState(old) : old);
    void put(made).then(removeOld);
    return tab;
  } catch {
    void setAside(text).then(removeOld);
    return {};
  }
}
