// A stream of problems, on a worker for each core, with the answers in order.

import { InputError, itemOf, numbered, orderOf } from "./inputs.js";
import { Pool, usualWorkers } from "./pool.js";

/** For each worker, so many problems may be taken in before the first of them is answered. */
const AHEAD = 64;
/** The megabytes of table for all workers together, and the least that each gets of that. */
const HASH_MB = { all: 256, least: 16 };

/** @typedef {import("./package.js").Problem} Problem */

/**
 * Whatever is wrong with one problem is that row's `error`.
 * @param {Pool} pool
 * @param {Record<string, unknown>} fields
 * @param {import("./inputs.js").Input} input
 * @param {AbortSignal} [stop]
 * @returns {Promise<any>}
 */
async function row(pool, fields, input, stop) {
  /** @type {Reply} */
  const reply = await pool.call(orderOf("request", fields, [input]), { stop }).catch((error) => {
    if (error.name === "AbortError") {
      throw error;
    }
    // A new worker puts the failure in the form of a row. If no worker can run at all, this fails too.
    return pool.call(orderOf("request", fields, [{ ...input, error: error.message }]));
  });
  return reply.answer;
}

/**
 * @param {Record<string, unknown>} fields
 * @param {Iterable<Problem> | AsyncIterable<Problem>} problems
 * @param {{ signal: AbortSignal, stop?: AbortSignal }} signals
 * @returns {AsyncGenerator<any, void, undefined>}
 */
export async function* stream(fields, problems, { signal, stop }) {
  const workers = fields.threads ?? (await usualWorkers());
  const hash = fields.hash ?? Math.max(HASH_MB.all, HASH_MB.least * Number(workers));
  if (!isCount(workers) || !isCount(hash) || workers > 256) {
    throw new InputError("`threads` and `hash` must be whole numbers from 1, and `threads` is at most 256");
  }
  const each = { ...fields, threads: 1, hash: Math.ceil(hash / workers) };
  const pool = new Pool(workers, { threads: false });
  /** The answers that have not been given yet. @type {Promise<unknown>[]} */
  const rows = [];
  let isFed = false;
  let isOver = false;
  // The feeder waits only while `rows` is full, and the loop below only while it is empty.
  let wakeFeeder = () => {};
  let wakeLoop = () => {};

  const add = (/** @type {Promise<unknown>} */ result) => {
    // A failure is thrown when its turn comes.
    result.catch(() => {});
    rows.push(result);
    wakeLoop();
  };
  /** Each row has a stop of its own, as Node.js warns of a signal with many listeners. @type {Set<AbortController>} */
  const stoppers = new Set();
  const stopAll = () => stoppers.forEach((stopper) => stopper.abort());
  /** @type {(problem: Problem, number: number) => Promise<unknown>} */
  const answer = async (problem, number) => {
    const input = numbered(await itemOf(problem), number);
    if (!stop) {
      return row(pool, each, input);
    }
    const stopper = new AbortController();
    stoppers.add(stopper);
    void (stop.aborted && stopper.abort());
    return row(pool, each, input, stopper.signal).finally(() => stoppers.delete(stopper));
  };
  // It runs beside the loop, so that an answer does not wait for a slow source's next problem.
  const feed = async () => {
    let number = 0;
    for await (const problem of problems) {
      if (isOver) return;
      add(answer(problem, ++number));
      if (rows.length >= AHEAD * workers) {
        await new Promise((resolve) => (wakeFeeder = () => resolve(null)));
      }
      if (isOver) return;
    }
  };
  const end = () => {
    isOver = true;
    pool.close();
    wakeFeeder();
    wakeLoop();
  };

  signal.throwIfAborted();
  signal.addEventListener("abort", end);
  stop?.addEventListener("abort", stopAll);
  try {
    // An empty problem shows whether the options are good, and whether a worker runs here at all.
    const probe = pool.call(orderOf("request", each, [{ bytes: new Uint8Array() }]));
    void feed()
      .catch((error) => add(Promise.reject(error)))
      .then(() => {
        isFed = true;
        wakeLoop();
      });
    /** @type {Reply} */
    const reply = await probe.finally(() => signal.throwIfAborted());
    if (reply.fault === "options") {
      throw new InputError(reply.answer.error);
    }
    while (!isOver && (rows.length || !isFed)) {
      if (rows.length) {
        const result = await rows.shift()?.finally(() => signal.throwIfAborted());
        wakeFeeder();
        yield result;
      } else {
        await new Promise((resolve) => (wakeLoop = () => resolve(null)));
      }
    }
    signal.throwIfAborted();
  } finally {
    signal.removeEventListener("abort", end);
    stop?.removeEventListener("abort", stopAll);
    end();
  }
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isCount(value) {
  return Number.isSafeInteger(value) && Number(value) >= 1;
}
