// The whole shelf as one file that can be imported, and as a folder of KIFs.

import { strToU8, zipSync } from "fflate";

import { entries, ids, put } from "./database.js";
import { download, fileName } from "./download.js";
import { Refusal, ask, both, examine } from "./rules.js";
import { isEntry } from "./shapes.js";
import { collections, isUsable, newState, setAside, unknown, unusable, versions } from "./shelf.js";
import { parsed } from "./storage.js";

const VERSION = 3;
/** An exported shelf begins with this field, by which it is told from a work. */
const FIRST_FIELD = /^\ufeff?\s*\{\s*"kanjuShelf"/;

/**
 * The local date and time, in a form that sorts.
 * @param {number} time
 * @returns {string}
 */
function stamp(time) {
  return new Date(time).toLocaleString("sv").replace(" ", "_").replaceAll(":", "");
}

export function exportShelf() {
  const all = (/** @type {"state" | "attempt"} */ kind) => ids(kind).flatMap((id) => entries(kind, id));
  const shelf = {
    kanjuShelf: VERSION,
    states: all("state"),
    attempts: all("attempt"),
    unusable: unusable().map(([, data]) => data),
  };
  download(`kanju-shelf-${stamp(Date.now())}.json`, JSON.stringify(shelf), "application/json");
}

export function saveUnusable() {
  download("kanju-unusable.json", JSON.stringify(Object.fromEntries(unusable()), null, 2), "application/json");
}

/**
 * @param {Blob} file
 * @returns {Promise<boolean>}
 */
export async function isShelf(file) {
  return FIRST_FIELD.test(await file.slice(0, 100).text());
}

/**
 * Adds what the shelf lacks, and changes nothing that it has. Gives the number of new states.
 * @param {string} text
 * @returns {number}
 */
export function importShelf(text) {
  const shelf = parsed(text);
  if (shelf?.kanjuShelf !== VERSION || ![shelf.states, shelf.attempts, shelf.unusable].every(Array.isArray)) {
    throw new Refusal(both(shelf?.kanjuShelf > VERSION ? "newer" : "bad-shelf"));
  }
  const is = (/** @type {string} */ kind) => (/** @type {any} */ entry) =>
    isEntry(entry?.key, entry) && entry.key.startsWith(`${kind}/`);
  // The other browser may have gone on typing into a state that this one has too, so each gets a new key.
  const states = unknown(shelf.states.filter(is("state"))).map((state) => newState(state.work, state));
  const attempts = shelf.attempts
    .filter(is("attempt"))
    .filter((/** @type {Entry} */ { id }) => !entries("attempt", id).length);
  void put([...states, ...attempts]);
  [...shelf.states.filter((/** @type {unknown} */ state) => !is("state")(state)), ...shelf.unusable].forEach(setAside);
  return states.length;
}

/** A zip file with a folder for each collection, and in that a folder for each work that has versions. */
export function exportKifs() {
  /** @type {import("fflate").Zippable} */
  const files = {};
  const taken = new Set();
  /** Some file systems take capital and small letters for the same. */
  const unique = (/** @type {string} */ wanted) => {
    let path = wanted;
    for (let number = 2; taken.has(path.toLowerCase()); number++) {
      path = `${wanted} (${number})`;
    }
    taken.add(path.toLowerCase());
    return path;
  };
  const add = (/** @type {string} */ path, /** @type {WorkState} */ { work }) => {
    files[`${path}.kifu`] = strToU8(ask({ call: "kif", work }));
  };
  for (const [collection, states] of collections()) {
    const folder = collection ? unique(`kanju-shelf/${fileName(collection)}`) : "kanju-shelf";
    for (const [at, state] of states.filter(isUsable).entries()) {
      const name = fileName(examine(state.work).name || state.file.replace(/\.\w+$/, "") || stamp(state.time));
      const path = unique(`${folder}/${collection ? `${at + 1} ` : ""}${name}`);
      add(path, state);
      versions(state.id)
        .filter(isUsable)
        .forEach((version) => add(unique(`${path}/${stamp(version.time)}`), version));
    }
  }
  // `unzip` takes the names of an archive from MS-DOS, which is the default, for a Western code page.
  const fromUnix = { os: 3, attrs: 0o100644 << 16 };
  download(`kanju-shelf-${stamp(Date.now())}.zip`, zipSync(files, fromUnix).slice(), "application/zip");
}
