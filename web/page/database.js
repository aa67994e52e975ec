// The entries in the browser's database, and a copy of them in memory that all tabs keep alike.
//
// The page reads only the copy, so it goes on working when the browser refuses to store anything.

import { createStore, promisifyRequest } from "idb-keyval";

import { draw } from "./drawing.js";
import { isEntry } from "./shapes.js";
import { getText, parsed, setText } from "./storage.js";

/** @typedef {[key: string, entry: Entry | null]} Change */

const NAME = "kanju-3";
/** The latest changes that the database has not confirmed are also in the tab's storage, for a reload to find. */
const JOURNAL = "kanju-unsaved";
const JOURNAL_LENGTH = 200;

const store = createStore(NAME, "entries");
/** The entries by their kind, their work and their key. @type {Map<string, Map<string, Map<string, Entry>>>} */
const copy = new Map();
/** @type {Map<string, Entry | null>} */
const unconfirmed = new Map();
/** The keys that were removed while this tab was open. A read that began earlier must not bring them back. */
const removed = new Set();
/** What the database holds that this release cannot use, by its key. @type {Map<string, unknown>} */
export const rejected = new Map();
export const health = { isFailing: false };
/** Each hears of what another tab has done. @type {((news: { changes?: Change[], sealed?: string }) => void)[]} */
export const listeners = [];

/** @type {BroadcastChannel | undefined} */
let channel;
try {
  channel = new BroadcastChannel(NAME);
  channel.onmessage = ({ data }) => {
    data.changes?.forEach(apply);
    listeners.forEach((listen) => listen(data));
    draw();
  };
} catch {
  // Where storage is blocked, tabs have nothing to share.
}

/** @returns {string} */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
}

/** @param {Change} change */
function apply([key, entry]) {
  const [kind, id] = key.split("/");
  const works = copy.get(kind) ?? new Map();
  const own = works.get(id) ?? new Map();
  copy.set(kind, works.set(id, own));
  rejected.delete(key);
  if (entry) {
    own.set(key, entry);
  } else {
    own.delete(key);
    removed.add(key);
  }
  if (!own.size) {
    works.delete(id);
  }
}

/**
 * One work's entries of a kind, the latest first.
 * @template {keyof Entries} K
 * @param {K} kind
 * @param {string} id
 * @returns {Entries[K][]}
 */
export function entries(kind, id) {
  const own = /** @type {Entries[K][]} */ ([...(copy.get(kind)?.get(id)?.values() ?? [])]);
  return own.sort((one, other) => other.time - one.time || (one.key < other.key ? 1 : -1));
}

/**
 * The works that have entries of a kind.
 * @param {keyof Entries} kind
 * @returns {string[]}
 */
export function ids(kind) {
  return [...(copy.get(kind)?.keys() ?? [])];
}

/**
 * Stops using an entry that has turned out to be damaged. It stays in the database.
 * @param {Entry} entry
 */
export function reject(entry) {
  apply([entry.key, null]);
  rejected.set(entry.key, entry);
}

/**
 * @param {string} key
 * @returns {Entry | undefined}
 */
function entryAt(key) {
  const [kind, id] = key.split("/");
  return copy.get(kind)?.get(id)?.get(key);
}

/**
 * @param {string} prefix
 * @returns {IDBKeyRange}
 */
function keysFrom(prefix) {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}

/** @param {() => IDBKeyRange[]} ranges */
async function load(ranges) {
  const read = (/** @type {IDBObjectStore} */ table, /** @type {IDBKeyRange} */ range) =>
    Promise.all([promisifyRequest(table.getAllKeys(range)), promisifyRequest(table.getAll(range))]);
  try {
    const parts = await store("readonly", (table) => Promise.all(ranges().map((range) => read(table, range))));
    for (const [key, value] of parts.flatMap(([keys, values]) => keys.map((key, at) => [String(key), values[at]]))) {
      if (!isEntry(key, value)) {
        rejected.set(key, value);
      } else if (!removed.has(key) && !((entryAt(key)?.time ?? -1) >= value.time)) {
        apply([key, value]);
      }
    }
  } catch {
    health.isFailing = true;
  }
}

/** Reads all but the results, which are large, and makes the changes that a reload interrupted. */
export async function loadShelf() {
  const journal = parsed(getText("sessionStorage", JOURNAL));
  await load(() => [IDBKeyRange.upperBound("result/", true), IDBKeyRange.lowerBound("result0")]);
  const isDue = (/** @type {any} */ change) =>
    typeof change?.[0] === "string" &&
    (change[1] === null || (isEntry(change[0], change[1]) && change[1].time > (entryAt(change[0])?.time ?? -1)));
  void write(Array.isArray(journal) ? journal.filter(isDue) : []);
}

/** @param {string} id */
export function loadResults(id) {
  return load(() => [keysFrom(`result/${id}/`)]);
}

function writeJournal() {
  const changes = [...unconfirmed].filter(([key]) => !key.startsWith("result/")).slice(-JOURNAL_LENGTH);
  if (!changes.length || !setText("sessionStorage", JOURNAL, JSON.stringify(changes))) {
    setText("sessionStorage", JOURNAL, null);
  }
}

/**
 * @param {Change[]} changes
 * @returns {Promise<boolean>}
 */
async function commit(changes) {
  try {
    await store("readwrite", (table) => {
      for (const [key, entry] of changes) {
        void (entry ? table.put(entry, key) : table.delete(key.endsWith("/") ? keysFrom(key) : key));
      }
      const done = promisifyRequest(table.transaction);
      // The browser then finishes it even if the tab is closed.
      table.transaction.commit();
      return done;
    });
  } catch {
    return false;
  }
  changes.forEach(([key, entry]) => unconfirmed.get(key) === entry && unconfirmed.delete(key));
  writeJournal();
  return true;
}

/**
 * Puts entries, or with `null` removes them: all of the changes or none. A key that ends in a slash removes
 * from the database all that begin with it. Tells whether the browser has stored the changes.
 * @param {Change[]} changes
 * @returns {Promise<boolean>}
 */
export async function write(changes) {
  if (changes.length) {
    changes.forEach(apply);
    changes.forEach(([key, entry]) => unconfirmed.set(key, entry));
    channel?.postMessage({ changes });
  }
  writeJournal();
  if (!changes.length) {
    return true;
  }
  const isStored = await commit(changes);
  // Once there is room again, what was refused earlier gets another chance.
  const isFailing = !isStored || (health.isFailing && !(await commit([...unconfirmed])));
  if (isFailing !== health.isFailing) {
    health.isFailing = isFailing;
    draw();
  }
  return isStored;
}

/**
 * @param {Entry[]} added
 * @returns {Promise<boolean>}
 */
export function put(added) {
  return write(added.map((entry) => [entry.key, entry]));
}

/**
 * Tells the other tabs to leave their last state of a work as it is.
 * @param {string} id
 */
export function announceSealed(id) {
  channel?.postMessage({ sealed: id });
}
