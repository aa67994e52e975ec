// The npm package. package.d.ts has its types and its documentation.

import { answerOf, InputError, inputOf, inputsOf, isOne, opened, orderOf, plain } from "./inputs.js";
import { stream } from "./many.js";
import { Pool, usualWorkers } from "./pool.js";
import { abortAll, begin, during } from "./running.js";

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
  controls.signal?.throwIfAborted();
  // There are two workers even on one core, so that a long search does not hold up a quick one.
  shared ??= usualWorkers().then((size) => new Pool(Math.max(2, size), { threads: true }));
  return answerOf(await (await shared).call(order, controls));
}

/**
 * @param {string} command
 * @returns {(problem: Problem, options?: object) => Promise<any>}
 */
function aboutOne(command) {
  return (problem, options) =>
    during(options, async ({ fields, ...signals }) =>
      ask(orderOf("request", { ...fields, command }, [await inputOf(problem)]), signals),
    );
}

/**
 * @param {string} command
 * @returns {(problems: import("./package.js").Problems, options?: object) => AsyncGenerator<any, void, undefined>}
 */
function aboutEach(command) {
  /** @type {(problems: import("./package.js").Problems, options?: object) => AsyncGenerator<any, void, undefined>} */
  const run = async function* (problems, options) {
    const { fields, end, ...signals } = begin(options);
    try {
      const each = isOne(problems) ? await worksOf(problems, fields, signals.signal) : problems;
      yield* stream({ ...fields, command }, each, signals);
    } finally {
      end();
    }
  };
  return (problems, options) => run(opened(problems), options);
}

/**
 * Reads the works for a call that has these fields.
 * @param {import("./package.js").Problems} problems
 * @param {import("./api.js").Reading} fields
 * @param {AbortSignal} signal
 * @returns {Promise<import("./api.js").RecordObject[]>}
 */
function worksOf(problems, { defender_hand, lang }, signal) {
  return read(problems, { defender_hand, lang, signal });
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
export const grade = (problem, answer, options) =>
  during(options, async ({ fields, ...signals }) => {
    // The answer is copied first, since the caller's list of moves may grow while this call waits.
    const own = { ...fields, ...plain({ answer }), command: "grade" };
    const input = await inputOf(problem);
    return ask(orderOf("request", own, [input]), { ...signals, topic: new TextDecoder().decode(input.bytes) });
  });

/** @type {Package["make"]} */
export const make = (options) =>
  during(options?.against ? { ...options, against: null } : options, async ({ fields, ...signals }) => {
    // The module has no source of chance.
    fields.seed ??= crypto.getRandomValues(new Uint32Array(1))[0];
    if (options?.against) {
      const works = await worksOf(options.against, fields, signals.signal);
      const unusable = works.find(({ error }) => error);
      if (unusable) {
        throw new InputError(`\`against\`: ${unusable.source}: ${unusable.error}`);
      }
      fields.against = works.map(({ text }) => text);
    }
    return ask(orderOf("request", { ...fields, command: "make" }, []), signals);
  });

/** @type {Package["find"]} */
export const find = (works, options) =>
  during(options, async ({ fields, ...signals }) => {
    /** @type {import("./package.js").Found} */
    const found = { works: [], undecided: [], left_out: [] };
    const each = await worksOf(works, fields, signals.signal);
    for await (const row of stream({ ...fields, command: "find" }, each, signals)) {
      if (row.matches !== false) {
        found[row.error ? "left_out" : row.matches ? "works" : "undecided"].push(row);
      }
    }
    return found;
  });

/** @type {Package["diagram"]} */
export const diagram = (problem, options) =>
  during(options, async ({ fields, signal }) => ask(orderOf("diagram", fields, [await inputOf(problem)]), { signal }));

/** @type {Package["read"]} */
export const read = (files, options) =>
  during(options, async ({ fields, signal }) => {
    /** @type {import("./api.js").RecordObject[]} */
    const works = [];
    const order = orderOf("read-works", fields, await inputsOf(files, signal));
    await ask(order, { signal, hear: ({ work }) => works.push(work) });
    return works;
  });

/** @type {Package["same"]} */
export const same = (works, options) =>
  during(options, async ({ fields, ...signals }) =>
    ask(orderOf("same", fields, await inputsOf(works, signals.signal)), signals),
  );

/** @type {Package["close"]} */
export const close = async () => {
  const pool = shared;
  shared = undefined;
  abortAll();
  (await pool)?.close();
};
