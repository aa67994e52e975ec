// Making works and drafts.

import { HELD } from "../viewer/diagram.jsx";

export const EMPTY = ".";
/** @type {Attempt} */
export const NO_ATTEMPT = { moves: [], grade: "partial", message: null };
/** @type {Work} */
export const BLANK = {
  setup: { cells: EMPTY.repeat(81), hands: Array(2 * HELD).fill(0), white: false, rest: true },
  solution: [],
  stated: null,
  title: "",
  composer: "",
  comments: "",
  moveComments: [],
  headers: [],
  game: null,
};

/**
 * A work with a place of its own on the shelf.
 * @param {Work} work
 * @returns {Draft}
 */
export function newDraft(work) {
  return { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), work, result: null, attempt: NO_ATTEMPT };
}

/**
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function isSame(one, other) {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/**
 * @param {Setup} setup
 * @param {boolean} white
 * @returns {Setup}
 */
export function withEmptyHand(setup, white) {
  return { ...setup, hands: setup.hands.map((count, at) => (at >= HELD === white ? 0 : count)) };
}
