// What outlives the page: its saved state, and its links. Both carry a version.

const KEY = "kanju";
const VERSION = 1;

/**
 * The saved state; `"newer"` if a later release saved it, and `null` if there is none to be read.
 * @returns {State | "newer" | null}
 */
export function restore() {
  try {
    // Each tab keeps its own work, and a new one starts from the latest.
    const state = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
    return state?.version > VERSION ? "newer" : state?.version === VERSION ? state : null;
  } catch {
    return null;
  }
}

/**
 * Tells whether all of it was saved. If there is no room, the result goes first.
 * @param {State} state
 * @returns {boolean}
 */
export function save(state) {
  const store = (/** @type {State} */ kept) => {
    try {
      const text = JSON.stringify(kept);
      sessionStorage.setItem(KEY, text);
      localStorage.setItem(KEY, text);
      return true;
    } catch {
      return false;
    }
  };
  return store(state) || (store({ ...state, result: null, past: [], future: [] }) && false);
}

/**
 * The position goes after the `#`, which a browser sends to no server.
 * @param {Work} work
 * @param {string} sfen
 * @returns {string}
 */
export function link(work, sfen) {
  const fields = { v: VERSION, sfen, moves: work.solution.join(" "), stated: work.stated, title: work.title };
  const given = Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return new URL(`#${new URLSearchParams(given)}`, location.href).href;
}

/**
 * What a link holds; `"newer"` if a later release made it, and `null` if it is no link of ours.
 * @param {string} hash
 * @returns {{ sfen: string, solution: string[], stated: number | null, title: string } | "newer" | null}
 */
export function readLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [version, sfen, stated] = [Number(fields.get("v")), fields.get("sfen"), Number(fields.get("stated"))];
  if (version !== VERSION || !sfen) {
    return version > VERSION ? "newer" : null;
  }
  const solution = fields.get("moves")?.split(" ") ?? [];
  const isLength = Number.isInteger(stated) && stated > 0 && stated < 2 ** 16;
  return { sfen, solution, stated: isLength ? stated : null, title: (fields.get("title") ?? "").slice(0, 200) };
}
