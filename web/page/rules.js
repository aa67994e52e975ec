// The instance of the engine that only applies the rules, which takes no time. Searches go to workers.

import { instantiate } from "../engine/module.js";
import { compiled } from "../engine/spawn.js";

const send = await instantiate(await compiled());

/** A call that the library refuses, with its reason for the user. */
export class Refusal extends Error {
  /** @param {Both<string>} text */
  constructor(text) {
    super(text.en);
    this.text = text;
  }
}

/**
 * @template {PageCall} C
 * @param {C} call
 * @param {Uint8Array} [file]
 * @returns {PageOutput[C["call"]]}
 */
export function ask(call, file) {
  const answer = send(call, file);
  if (answer?.error) {
    throw new Refusal(answer.error);
  }
  return answer;
}

export const legends = ask({ call: "legend" });
export const BLANK = ask({ call: "blank" });

/**
 * The same text in both languages.
 * @param {(language: Language) => string} make
 * @returns {Both<string>}
 */
export function inBoth(make) {
  return { en: make("en"), ja: make("ja") };
}

/**
 * A message of the page, with `more` after it.
 * @param {string} name
 * @param {string | number} [more]
 * @returns {Both<string>}
 */
export function both(name, more = "") {
  return inBoth((language) => legends[language].words[`page-${name}`] + (more === "" ? "" : ` ${more}`));
}

/**
 * What to tell the user about something that was thrown.
 * @param {unknown} error
 * @returns {Both<string>}
 */
export function reason(error) {
  return error instanceof Refusal ? error.text : inBoth(() => String(error));
}

/**
 * A work is never changed in place, so what follows from it can be remembered.
 * @template T
 * @param {(work: UncheckedRecord) => T} make
 * @returns {(work: UncheckedRecord) => T}
 */
function remembered(make) {
  /** @type {WeakMap<UncheckedRecord, T>} */
  const known = new WeakMap();
  return (work) => {
    const made = known.get(work) ?? make(work);
    known.set(work, made);
    return made;
  };
}

export const examine = remembered((work) => ask({ call: "examine", work }));

/** A text that two works share if they say the same. */
export const content = remembered((work) => JSON.stringify({ ...work, headers: work.headers.toSorted() }));

/**
 * The works in a file or a text.
 * @param {Uint8Array | string} input
 * @returns {OpenedWorks}
 */
export function read(input) {
  return ask({ call: "read" }, typeof input === "string" ? new TextEncoder().encode(input) : input);
}
