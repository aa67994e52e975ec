// What outlives the page: its saved state, and its links. Both carry a version.

import { fromFirst } from "./migrate.js";

const KEY = "kanju";
const VERSION = 2;
const LINK_VERSION = 1;
/** So many steps back keep their results in storage, which is small. */
const KEPT_RESULTS = 2;

/**
 * The saved state; `"newer"` if a later release saved it, and `null` if there is none to be read.
 * @returns {State | "newer" | null}
 */
export function restore() {
  try {
    // Each tab keeps its own work, and a new one starts from the latest.
    const state = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
    if (state?.version > VERSION) {
      return "newer";
    }
    return state?.version === 1 ? fromFirst(state) : state?.version === VERSION ? state : null;
  } catch {
    return null;
  }
}

/**
 * Tells whether all of it was saved. If there is no room, the results go first. Only what `isLatest` is
 * what the next new tab starts from.
 * @param {State} state
 * @param {boolean} isLatest
 * @returns {boolean}
 */
export function save(state, isLatest) {
  const store = (/** @type {State} */ kept) => {
    try {
      const text = JSON.stringify(kept);
      sessionStorage.setItem(KEY, text);
      if (isLatest) {
        localStorage.setItem(KEY, text);
      }
      return true;
    } catch {
      return false;
    }
  };
  const lighter = (/** @type {Draft[]} */ drafts, /** @type {number} */ kept) =>
    drafts.map((draft, at) => (at < drafts.length - kept ? { ...draft, result: null } : draft));
  const keeping = (/** @type {number} */ kept) => ({
    ...state,
    past: lighter(state.past, kept),
    future: lighter(state.future, kept),
  });
  if (store(keeping(KEPT_RESULTS)) || store(keeping(0))) {
    return true;
  }
  store({ ...state, now: { ...state.now, result: null }, past: [], future: [] });
  return false;
}

/**
 * The work goes after the `#`, which a browser sends to no server.
 * @param {Work} work
 * @param {string} sfen
 * @returns {string}
 */
export function link({ solution, stated, title, composer, comments }, sfen) {
  const fields = { v: LINK_VERSION, sfen, moves: solution.join(" "), stated, title, composer, comments };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

/**
 * What a link holds; `"newer"` if a later release made it, and `null` if it is no link of ours.
 * @param {string} hash
 * @returns {{ sfen: string } & Partial<Work> | "newer" | null}
 */
export function readLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const text = (/** @type {string} */ name) => fields.get(name) ?? "";
  const version = Number(text("v"));
  if (version !== LINK_VERSION || !text("sfen")) {
    return version > LINK_VERSION ? "newer" : null;
  }
  const stated = Number(text("stated"));
  return {
    sfen: text("sfen"),
    solution: text("moves").split(" ").filter(Boolean),
    stated: Number.isInteger(stated) && stated > 0 && stated < 2 ** 16 ? stated : null,
    title: text("title"),
    composer: text("composer"),
    comments: text("comments"),
  };
}
