// The shelf: the user's works and their versions, one record each in the browser's database.

import { createStore, del, setMany, update, values } from "idb-keyval";

import { isSame } from "./drafts.js";

const store = createStore("kanju", "shelf");

/**
 * @param {Draft} draft
 * @param {string} [collection]
 * @param {number} [order]
 * @returns {Shelved}
 */
function record({ id, work, attempt }, collection = "", order = 0) {
  return { version: 2, id, work, attempt, collection, order, time: Date.now(), versions: [] };
}

/**
 * @param {Shelved} shelved
 * @returns {Shelved}
 */
function withVersion(shelved) {
  const { work, time, versions } = shelved;
  return versions.some((it) => isSame(it.work, work))
    ? shelved
    : { ...shelved, versions: [...versions, { work, time }] };
}

/**
 * Stores a draft that was made from `before`. If another tab has changed the work since, that stays as a version.
 * @param {Draft} draft
 * @param {Work} before
 * @returns {Promise<void>}
 */
export function shelve(draft, before) {
  const change = (/** @type {Shelved} */ old = record({ ...draft, work: before })) => {
    const isKnown = isSame(old.work, before) || isSame(old.work, draft.work);
    return { ...(isKnown ? old : withVersion(old)), work: draft.work, attempt: draft.attempt, time: Date.now() };
  };
  return update(draft.id, change, store);
}

/**
 * Keeps the work of a draft as a version. The shelf's own state of it may be newer, and stays.
 * @param {Draft} draft
 * @returns {Promise<void>}
 */
export function keepVersion(draft) {
  const change = (/** @type {Shelved} */ old = record(draft)) => ({
    ...old,
    versions: withVersion({ ...old, work: draft.work, time: Date.now() }).versions,
  });
  return update(draft.id, change, store);
}

/**
 * @param {Draft[]} drafts
 * @param {string} collection
 * @returns {Promise<void>}
 */
export function shelveAll(drafts, collection) {
  const time = Date.now();
  return setMany(
    drafts.map((draft, order) => [draft.id, { ...record(draft, collection, order), time }]),
    store,
  );
}

/**
 * The latest first, and a list in its own order.
 * @returns {Promise<Shelved[]>}
 */
export async function shelved() {
  /** @type {Shelved[]} */
  const all = await values(store);
  return all.sort((one, other) => other.time - one.time || one.order - other.order);
}

/**
 * @param {string} id
 * @returns {Promise<void>}
 */
export function unshelve(id) {
  return del(id, store);
}
