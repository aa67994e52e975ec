// The instance of the engine that only applies the rules, which takes no time. Searches go to workers.

import { compile, instantiate } from "../engine/module.js";

export const module = await compile(new URL("../engine/kanju.wasm", import.meta.url));
export const call = await instantiate(module);
/** @type {Both<Legend>} */
export const legends = call({ call: "legend" });

/** @type {WeakMap<Work, Examined>} */
const known = new WeakMap();

/**
 * @param {Work} work
 * @returns {Examined}
 */
export function examine(work) {
  const examined = known.get(work) ?? call({ call: "examine", work });
  known.set(work, examined);
  return examined;
}

/**
 * The works in a file or a text. With `exact`, the defender holds only what that gives.
 * @param {Uint8Array | string} input
 * @param {{ exact?: boolean, ply?: number }} [how]
 * @returns {{ works: Work[], notes: Both<string[]>, error?: Both<string> }}
 */
export function read(input, { exact = false, ply } = {}) {
  return call({ call: "read", exact, ply }, typeof input === "string" ? new TextEncoder().encode(input) : input);
}
