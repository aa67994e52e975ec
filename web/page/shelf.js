// The shelf: every state of every work.
//
// It only grows. A tab overwrites no state but the one that it has made itself and is still typing into, so two
// tabs can never lose each other's work. Nothing but the functions named `delete…` removes a state.

import { entries, ids, newId, put, reject, rejected, write } from "./database.js";
import { content, examine } from "./rules.js";

/**
 * As `Map.groupBy`, which Safari has only from 17.4 on.
 * @param {WorkState[]} states
 * @param {(state: WorkState) => string} nameOf
 * @returns {Map<string, WorkState[]>}
 */
function grouped(states, nameOf) {
  const groups = new Map();
  for (const state of states) {
    const name = nameOf(state);
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)
      .push(state);
  }
  return groups;
}

/**
 * A state that is not yet on the shelf.
 * @param {UncheckedRecord} work
 * @param {Partial<Omit<WorkState, "key">>} [place]
 * @returns {WorkState}
 */
export function newState(work, { id = newId(), time = Date.now(), collection = null, file = "" } = {}) {
  return { key: `state/${id}/${newId()}`, id, time, work, collection, file };
}

/**
 * Whether the library can read a state's work.
 * @param {WorkState} state
 * @returns {boolean}
 */
export function isUsable(state) {
  try {
    examine(state.work);
    return true;
  } catch {
    reject(state);
    return false;
  }
}

/**
 * @param {string} id
 * @returns {WorkState | undefined}
 */
export function latest(id) {
  return entries("state", id).find(isUsable);
}

/**
 * A work's earlier states, the latest first, each only once.
 * @param {string} id
 * @returns {WorkState[]}
 */
export function versions(id) {
  const distinct = grouped(entries("state", id), (state) => content(state.work));
  return [...distinct.values()].map(([state]) => state).slice(1);
}

/**
 * The latest state of each work, by its collection. The user's own works have the empty name, and the latest of
 * them comes first. A collection is in its own order. The library has not yet checked these states.
 * @returns {Map<string, WorkState[]>}
 */
export function collections() {
  const all = ids("state").map((id) => entries("state", id)[0]);
  all.sort((one, other) => (one.collection?.order ?? -1) - (other.collection?.order ?? -1) || other.time - one.time);
  return grouped(all, (state) => state.collection?.name ?? "");
}

/**
 * Those of `states` that their works have not had before.
 * @param {WorkState[]} states
 * @returns {WorkState[]}
 */
export function unknown(states) {
  const name = (/** @type {WorkState} */ { id, work }) => `${id} ${content(work)}`;
  const works = [...new Set(states.map(({ id }) => id))];
  const known = new Set(works.flatMap((id) => entries("state", id).map(name)));
  const latestFirst = states.toSorted((one, other) => other.time - one.time);
  return latestFirst.filter((state) => !known.has(name(state)) && known.add(name(state)));
}

/**
 * Puts one work among the user's own, unless it is there already.
 * @param {UncheckedRecord} work
 * @param {string} [file]
 * @returns {WorkState}
 */
export function shelveWork(work, file = "") {
  const known = collections()
    .get("")
    ?.find((state) => content(state.work) === content(work));
  const state = known ?? newState(work, { file });
  void put(known ? [] : [state]);
  return state;
}

/**
 * Puts those works into the collection `name` that it lacks. If a collection of another name has them all,
 * nothing is added. Gives the state of each.
 * @param {{ work: UncheckedRecord, file: string }[]} opened
 * @param {string} name
 * @returns {WorkState[]}
 */
export function shelveCollection(opened, name) {
  /** For each opened work, its state in a collection. One that the file has twice needs two. */
  const match = (/** @type {WorkState[]} */ own) => {
    const states = own.flatMap((state) => entries("state", state.id).slice(-1));
    const byContent = grouped(states, (state) => content(state.work));
    return opened.map(({ work }) => byContent.get(content(work))?.shift());
  };
  const all = collections();
  all.delete("");
  const whole = [...all.values()].filter((own) => own.length === opened.length).map(match);
  const known = whole.find((states) => states.every(Boolean)) ?? match(all.get(name) ?? []);
  const time = Date.now();
  const states = opened.map(
    ({ work, file }, order) => known[order] ?? newState(work, { time, file, collection: { name, order } }),
  );
  void put(states.filter((_, order) => !known[order]));
  return states;
}

/**
 * Deletes works with their versions, attempts and results.
 * @param {string[]} works
 */
export function deleteWorks(works) {
  const kinds = /** @type {const} */ (["state", "attempt", "result"]);
  const keys = works.flatMap((id) => [
    ...kinds.flatMap((kind) => entries(kind, id).map(({ key }) => key)),
    `result/${id}/`,
  ]);
  return write(keys.map((key) => [key, null]));
}

/**
 * An entry for something that cannot be used.
 * @param {unknown} data
 * @returns {Entries["unusable"]}
 */
export function unusableEntry(data) {
  const id = newId();
  return { key: `unusable/${id}/0`, id, time: Date.now(), data };
}

/**
 * All that is stored and cannot be used, by its key.
 * @returns {[string, unknown][]}
 */
export function unusable() {
  const setAside = ids("unusable").flatMap((id) => entries("unusable", id));
  return [...rejected, ...setAside.map(({ key, data }) => /** @type {[string, unknown]} */ ([key, data]))];
}

/**
 * Keeps something that cannot be used, unless it is kept already.
 * @param {unknown} data
 * @returns {Promise<boolean>}
 */
export function setAside(data) {
  const isKept = unusable().some(([, kept]) => JSON.stringify(kept) === JSON.stringify(data));
  return put(isKept ? [] : [unusableEntry(data)]);
}

export function deleteUnusable() {
  return write(unusable().map(([key]) => [key, null]));
}
