// The npm package. package.d.ts has its types and its documentation.

import { answerOf, InputError, inputOf, inputsOf, isOne, optionsOf, orderOf } from "./inputs.js";
import { stream } from "./many.js";
import { Pool, usualWorkers } from "./pool.js";

export { InputError };

/** @typedef {typeof import("./package.js")} Package */
/** @typedef {import("./package.js").Problem} Problem */

/** @type {Promise<Pool> | undefined} */
let shared;

/**
 * @param {Order} order
 * @param {Controls & { topic?: string }} controls
 * @returns {Promise<any>}
 */
async function ask(order, controls) {
  // There are two workers even on one core, so that a long search does not hold up a quick one.
  shared ??= usualWorkers().then((size) => new Pool(Math.max(2, size), { threads: true }));
  return answerOf(await (await shared).call(order, controls));
}

/**
 * @param {string} command
 * @returns {(problem: Problem, options?: object) => Promise<any>}
 */
function aboutOne(command) {
  return async (problem, options) => {
    const { fields, ...signals } = optionsOf(options);
    return ask(orderOf("request", { ...fields, command }, [await inputOf(problem)]), signals);
  };
}

/**
 * @param {string} command
 * @returns {(problems: import("./package.js").Problems, options?: object) => AsyncGenerator<any, void, undefined>}
 */
function aboutEach(command) {
  return async function* (problems, options) {
    const { fields, signal, stop } = optionsOf(options);
    if (stop) {
      throw new InputError("`stop` does not apply to a stream; leave the loop, or use `signal`");
    }
    const { defender_hand, lang } = /** @type {import("./api.js").Reading} */ (fields);
    const each = isOne(problems) ? await read(problems, { signal, defender_hand, lang }) : problems;
    yield* stream({ ...fields, command }, each, signal);
  };
}

/** @type {Package["solve"]} */
export const solve = aboutOne("solve");
/** @type {Package["check"]} */
export const check = aboutOne("check");
/** @type {Package["scan"]} */
export const scan = aboutOne("scan");
/** @type {Package["repair"]} */
export const repair = aboutOne("repair");
/** @type {Package["extend"]} */
export const extend = aboutOne("extend");
/** @type {Package["solveMany"]} */
export const solveMany = aboutEach("solve");
/** @type {Package["checkMany"]} */
export const checkMany = aboutEach("check");
/** @type {Package["scanMany"]} */
export const scanMany = aboutEach("scan");
/** @type {Package["repairMany"]} */
export const repairMany = aboutEach("repair");
/** @type {Package["extendMany"]} */
export const extendMany = aboutEach("extend");
/** @type {Package["findMany"]} */
export const findMany = aboutEach("find");

/** @type {Package["grade"]} */
export const grade = async (problem, answer, options) => {
  const { fields, ...signals } = optionsOf(options);
  // The answer is copied too, since the caller's list of moves may grow while this call waits.
  const own = { ...fields, ...optionsOf({ answer }).fields, command: "grade" };
  const input = await inputOf(problem);
  return ask(orderOf("request", own, [input]), { ...signals, topic: new TextDecoder().decode(input.bytes) });
};

/** @type {Package["make"]} */
export const make = async (options) => {
  if (typeof (options ?? {}) !== "object") {
    throw new InputError("the options must be an object");
  }
  const { fields, ...signals } = optionsOf({ ...options, against: undefined });
  // The module has no source of chance.
  fields.seed ??= crypto.getRandomValues(new Uint32Array(1))[0];
  if (options?.against) {
    const works = await read(options.against, { signal: signals.signal, lang: options.lang });
    const unusable = works.find(({ error }) => error);
    if (unusable) {
      throw new InputError(`\`against\`: ${unusable.source}: ${unusable.error}`);
    }
    fields.against = works.map(({ text }) => text);
  }
  return ask(orderOf("request", { ...fields, command: "make" }, []), signals);
};

/** @type {Package["find"]} */
export const find = async (works, options) => {
  /** @type {import("./package.js").Found} */
  const found = { works: [], undecided: [], left_out: [] };
  const { signal, defender_hand, lang } = options ?? {};
  for await (const row of findMany(await read(works, { signal, defender_hand, lang }), options)) {
    if (row.matches !== false) {
      found[row.error ? "left_out" : row.matches ? "works" : "undecided"].push(row);
    }
  }
  return found;
};

/** @type {Package["diagram"]} */
export const diagram = async (problem, options) => {
  const { fields, signal } = optionsOf(options);
  return ask(orderOf("diagram", fields, [await inputOf(problem)]), { signal });
};

/** @type {Package["read"]} */
export const read = async (files, options) => {
  const { fields, signal } = optionsOf(options);
  /** @type {import("./api.js").RecordObject[]} */
  const works = [];
  await ask(orderOf("read-works", fields, await inputsOf(files)), { signal, hear: ({ work }) => works.push(work) });
  return works;
};

/** @type {Package["same"]} */
export const same = async (works, options) => {
  const { fields, ...signals } = optionsOf(options);
  return ask(orderOf("same", fields, await inputsOf(works)), signals);
};

/** @type {Package["close"]} */
export const close = async () => (await shared)?.close();
