// The work that a first visit begins with.

import { ask, both, read } from "./rules.js";
import { newState } from "./shelf.js";

/** It is never on the shelf, but its results and its attempt are kept under this id. */
export const EXAMPLE = "example";
/** Shōgi Zukō no. 5. */
const SFEN = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";

/**
 * @param {Language} language
 * @returns {WorkState}
 */
export function example(language) {
  const text = both("example-title")[language];
  const { work } = ask({ call: "edit", work: read(SFEN).works[0], change: { edit: "title", text } });
  return newState(work, { id: EXAMPLE });
}
