// The page's state. Every change comes through here, and is saved and drawn.

import { NO_ATTEMPT, isSame, newDraft } from "./drafts.js";
import { legends, read } from "./rules.js";
import { restore, save } from "./saved.js";
import { shelve } from "./shelf.js";

/** Shōgi Zukō no. 5. */
const EXAMPLE = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";
const MOST_UNDOS = 200;

/**
 * @param {Language} language
 * @returns {Draft}
 */
export function example(language) {
  return newDraft({ ...read(EXAMPLE).works[0], title: legends[language].words["page-example-title"] });
}

/** @returns {State} */
function firstState() {
  const language = navigator.language.startsWith("ja") ? "ja" : "en";
  return {
    version: 2,
    language,
    mode: "result",
    seconds: 60,
    full: false,
    now: example(language),
    past: [],
    future: [],
  };
}

const saved = restore();
export const state = saved && saved !== "newer" ? saved : firstState();
/** What is said beside the files and links, until the next change of the work. */
export const notice = {
  text: /** @type {Both<string> | null} */ (saved === "newer" ? both("newer") : null),
  isError: false,
};
/** Called in turn after every change. @type {(() => void)[]} */
export const watchers = [];
/** The field that the last step of Undo was typed into. */
let typedInto = "";

/** @returns {Legend} */
export function legend() {
  return legends[state.language];
}

/**
 * @param {string} name
 * @returns {string}
 */
export function word(name) {
  return both(name)[state.language];
}

/**
 * @param {string} name
 * @returns {Both<string>}
 */
export function both(name) {
  return { en: legends.en.words[`page-${name}`], ja: legends.ja.words[`page-${name}`] };
}

export function draw() {
  watchers.forEach((watch) => watch());
}

/**
 * @param {Both<string> | null} text
 * @param {boolean} [isError]
 */
export function tell(text, isError = false) {
  Object.assign(notice, { text, isError });
  draw();
}

/**
 * Warns if the shelf could not store something.
 * @param {Promise<void>} storing
 */
export function stored(storing) {
  return storing.catch(() => tell(both("not-saved"), true));
}

/**
 * Nothing is written but here, so a tab that is idle, closed or reloaded overwrites nothing. What a search finds
 * `byItself` is no sign that this tab has the latest work.
 * @param {Partial<State>} changes
 * @param {{ byItself?: boolean }} [how]
 */
export function update(changes, { byItself = false } = {}) {
  const old = state.now;
  const { now } = Object.assign(state, changes);
  if (now.id === old.id && (now.work !== old.work || now.attempt !== old.attempt)) {
    stored(shelve(now, old.work));
  }
  // What a later release saved is not ours to replace.
  if (saved !== "newer" && !save(state, !byItself)) {
    Object.assign(notice, { text: both("not-saved"), isError: true });
  }
  draw();
}

/**
 * Changes the present draft, with no step of Undo.
 * @param {Partial<Draft>} changes
 * @param {{ byItself?: boolean }} [how]
 */
export function note(changes, how) {
  update({ now: { ...state.now, ...changes } }, how);
}

/**
 * Puts another draft on the desk, as one step that can be undone.
 * @param {Draft} now
 * @param {Mode} [mode]
 */
export function open(now, mode = state.mode) {
  typedInto = "";
  notice.text = null;
  update({ now, mode, past: [...state.past, state.now].slice(-MOST_UNDOS), future: [] });
}

/**
 * Changes the work and keeps the rest of it. Nothing that was said about another diagram or solution stays.
 * @param {Partial<Work>} changes
 * @param {Mode} [mode]
 */
export function edit(changes, mode) {
  const { now } = state;
  const work = { ...now.work, ...changes };
  if (!isSame(work, now.work)) {
    open({ ...now, work, result: null, attempt: isSame(work.setup, now.work.setup) ? now.attempt : NO_ATTEMPT }, mode);
  }
}

/**
 * Types into a field that no result depends on. A run of typing is one step of Undo.
 * @param {"title" | "composer" | "comments"} field
 * @param {string} text
 */
export function type(field, text) {
  const work = { ...state.now.work, [field]: text };
  if (typedInto === field) {
    note({ work });
  } else {
    open({ ...state.now, work });
    typedInto = field;
  }
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const { now, past, future } = state;
  const next = (way === "undo" ? past : future).at(-1);
  if (next) {
    typedInto = "";
    notice.text = null;
    const back = { past: past.slice(0, -1), future: [...future, now] };
    update({ now: next, ...(way === "undo" ? back : { past: [...past, now], future: future.slice(0, -1) }) });
  }
}
