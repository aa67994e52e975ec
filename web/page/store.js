// The state of this tab: its settings, and the work on its desk. Every change comes through here, and is saved and drawn.

import { START } from "../viewer/cursor.js";
import { announceSealed, entries, listeners, loadResults, loadShelf, put } from "./database.js";
import { draw } from "./drawing.js";
import { EXAMPLE, example } from "./example.js";
import { migrateShelf, migrateTab } from "./migrate.js";
import { dismiss, tell } from "./notices.js";
import { BLANK, ask, both, content, examine, legends } from "./rules.js";
import { lastWork, restoreSettings, restoreTab, saveLastWork, saveSettings, saveTab } from "./saved.js";
import { isUsable, latest, newState } from "./shelf.js";

const MOST_UNDOS = 200;
/** After a pause of so many milliseconds, the next change leaves a version behind. */
const SITTING = 10 * 60_000;
/** The page starts without its database if that does not answer in so many milliseconds. */
const PATIENCE = 20_000;
/** What belongs to one work, and begins afresh with another. */
const FRESH = { past: [], future: [], shown: null, cursor: START, node: null };

/** Whether this tab made the state on the desk, and may go on overwriting it. */
let isOpenToChange = false;
/** The field that the last step of Undo was typed into, while it has the focus. */
let typedInto = "";

/**
 * @param {Promise<unknown>} loading
 * @returns {Promise<unknown>}
 */
function patiently(loading) {
  return Promise.race([loading.then(draw), new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
}

/** @returns {Promise<TabState>} */
async function firstState() {
  await patiently(loadShelf().then(migrateShelf));
  const oldTab = migrateTab("sessionStorage");
  const oldLatest = migrateTab("localStorage");
  const restored = restoreTab();
  const language = navigator.language.startsWith("ja") ? "ja" : "en";
  const own = restored.version ? restored : oldTab.desk ? oldTab : oldLatest;
  /** @type {Omit<TabState, "desk">} */
  const usual = {
    version: 3,
    language,
    seconds: 60,
    full: false,
    mode: "result",
    collection: "",
    pasted: "",
    ...FRESH,
  };
  const first = { ...usual, ...restoreSettings(), ...own };
  // The shelf has the truth. Another tab may have changed the work since this one last looked.
  const mine = own.desk && isUsable(own.desk) ? own.desk : undefined;
  const desk = latest(mine?.id ?? lastWork() ?? "") ?? mine ?? example(first.language);
  await patiently(loadResults(desk.id));
  if (own !== restored && own.desk) {
    saveSettings(first);
    saveLastWork(desk.id);
  }
  const isUnchanged = mine && content(mine.work) === content(desk.work);
  return { ...first, ...(isUnchanged ? {} : FRESH), desk };
}

export const state = await firstState();
saveTab(state);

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

/** @returns {Examined} */
export function examined() {
  return examine(state.desk.work);
}

/**
 * Changes what is shown, and not the work.
 * @param {Partial<TabState>} changes
 */
export function update(changes) {
  Object.assign(state, changes);
  if ("language" in changes || "seconds" in changes || "full" in changes) {
    saveSettings(state);
  }
  saveTab(state);
  draw();
}

/** Makes the present state of the work a version: the next change, in any tab, goes into a new one. */
export function seal() {
  isOpenToChange = false;
  announceSealed(state.desk.id);
}

/** Ends a run of typing, which is one step of Undo. */
export function endTyping() {
  typedInto = "";
}

/**
 * @param {WorkState} desk
 * @param {Partial<TabState>} changes
 */
function show(desk, changes) {
  isOpenToChange = false;
  endTyping();
  if (desk.id !== state.desk.id) {
    void loadResults(desk.id).then(draw);
  }
  update({ desk, ...changes });
}

/**
 * Puts a work on the desk. Undo does not lead back to the one that was there.
 * @param {WorkState} desk
 * @param {Partial<TabState>} [changes]
 */
export function open(desk, changes) {
  dismiss();
  saveLastWork(desk.id);
  const isSame = desk.id === state.desk.id && content(desk.work) === content(state.desk.work);
  show(desk, { ...(isSame ? {} : FRESH), ...changes });
}

/** Puts an empty board on the desk. It goes on the shelf with its first change. */
export function openBlank() {
  open(newState(BLANK), { mode: "edit" });
}

/**
 * Makes `work` the latest state of the work on the desk.
 * @param {UncheckedRecord} work
 * @returns {WorkState}
 */
function shelveChange(work) {
  const { desk } = state;
  const time = Math.max(Date.now(), (entries("state", desk.id)[0]?.time ?? 0) + 1);
  const overwrites = isOpenToChange && time - desk.time < SITTING;
  const next = overwrites ? { ...desk, work, time } : newState(work, { ...desk, time });
  void put([next]);
  isOpenToChange = true;
  return next;
}

/**
 * Makes `work` a new work of the user's own, with the results and the attempt of the one on the desk.
 * @param {UncheckedRecord} work
 * @returns {WorkState}
 */
function shelveCopy(work) {
  const { desk } = state;
  const next = newState(work, { file: desk.file });
  const results = entries("result", desk.id).map((it) => ({
    ...it,
    id: next.id,
    key: it.key.replace(desk.id, next.id),
  }));
  const attempts = entries("attempt", desk.id).map((it) => ({ ...it, id: next.id, key: `attempt/${next.id}/0` }));
  void put([next, ...attempts]);
  void put(results);
  isOpenToChange = true;
  state.shown &&= state.shown.replace(desk.id, next.id);
  return next;
}

/**
 * Changes the work, as one step of Undo. The example, a work of a collection and a game whose position is
 * edited all stay as they are, and the change goes into a copy.
 * @param {Edit[]} changes
 * @param {object} [how]
 * @param {boolean} [how.replaces] Whether it may replace something that the user wrote, which then stays as a version.
 * @param {string} [how.field] The field that it is typed into.
 * @param {Partial<TabState>} [how.view]
 */
export function edit(changes, { replaces = false, field = "", view = {} } = {}) {
  const { desk } = state;
  /** @type {(last: Edited, change: Edit) => Edited} */
  const apply = ({ work }, change) => ask({ call: "edit", work, change });
  const goesOn = field !== "" && field === typedInto;
  // Another stated length drops the verdict that a file came with. So each key starts again from the work as it
  // was before the typing, and a slip that is mended costs nothing.
  const base = goesOn && changes.every((change) => change.edit === "stated") ? (state.past.at(-1) ?? desk) : desk;
  let { work, node } = changes.reduce(apply, { work: base.work, node: null });
  const keepsNodes = work.nodes.length === desk.work.nodes.length && examine(work).subject === examined().subject;
  const shown = { node: node ?? (keepsNodes ? state.node : null), ...view };
  if (content(work) === content(desk.work)) {
    return update(shown);
  }
  if (desk.id === EXAMPLE && work.diagram !== desk.work.diagram) {
    ({ work } = apply({ work, node }, { edit: "title", text: "" }));
  }
  isOpenToChange &&= goesOn || !replaces;
  typedInto = field;
  const isBrowsing = changes.every((change) => change.edit === "ply");
  const leavesGame = typeof desk.work.ply === "number" && typeof work.ply !== "number";
  const isCopied = desk.id === EXAMPLE || leavesGame || (desk.collection !== null && !isBrowsing);
  const next = isCopied ? shelveCopy(work) : shelveChange(work);
  const past = isCopied ? [desk] : goesOn ? state.past : [...state.past, desk].slice(-MOST_UNDOS);
  saveLastWork(next.id);
  update({ desk: next, past, future: [], ...shown });
  if (isCopied && desk.id !== EXAMPLE) {
    tell(both("forked"));
  } else {
    dismiss();
  }
}

/**
 * Undoing the step that made a copy shows the original again, and changes neither.
 * @param {"undo" | "redo"} way
 */
export function travel(way) {
  const { desk, past, future } = state;
  const step = (way === "undo" ? past : future).at(-1);
  if (!step) {
    return;
  }
  const history =
    way === "undo"
      ? { past: past.slice(0, -1), future: [...future, desk] }
      : { past: [...past, desk], future: future.slice(0, -1) };
  dismiss();
  endTyping();
  if (!isUsable(step)) {
    update({ past: [], future: [] });
  } else if (step.id === desk.id) {
    // What is undone stays as a version, since the next change puts it out of Redo's reach.
    isOpenToChange &&= future.length > 0;
    saveLastWork(desk.id);
    update({ desk: shelveChange(step.work), ...history, node: null });
  } else {
    show(latest(step.id) ?? step, { ...history, shown: null, node: null });
  }
}

/**
 * Follows the shelf, after another tab has changed it or a file was imported.
 * @param {boolean} [mayBeDeleted]
 */
export function follow(mayBeDeleted = false) {
  const { desk } = state;
  const newest = latest(desk.id);
  if (!newest && mayBeDeleted) {
    show(newState(BLANK), FRESH);
  } else if (newest && (newest.key !== desk.key || newest.time !== desk.time)) {
    show(newest, content(newest.work) === content(desk.work) ? {} : { past: [], future: [], node: null });
  }
}

// Another tab may have made a change while this one was starting.
follow();
listeners.push(({ changes = [], sealed }) => {
  isOpenToChange &&= sealed !== state.desk.id;
  follow(changes.some(([key, entry]) => key === state.desk.key && !entry));
});
