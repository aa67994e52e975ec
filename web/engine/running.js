// The calls of the package that have not ended. Each has a signal of its own, for its caller's and for `close`.

import { optionsOf } from "./inputs.js";

/** @type {Set<AbortController>} */
const running = new Set();

/** @typedef {{ fields: Record<string, unknown>, signal: AbortSignal, stop?: AbortSignal }} Running */

/**
 * Begins a call. `end` must follow, whatever happens.
 * @param {unknown} options
 * @returns {Running & { end: () => void }}
 */
export function begin(options) {
  const { fields, signal, stop } = optionsOf(options);
  signal?.throwIfAborted();
  const own = new AbortController();
  const abort = () => own.abort(signal?.reason);
  const end = () => {
    running.delete(own);
    signal?.removeEventListener("abort", abort);
  };
  running.add(own);
  signal?.addEventListener("abort", abort);
  return { fields, signal: own.signal, stop, end };
}

/**
 * Runs a call, and rejects it as soon as it is aborted, even while `work` waits for its caller's input.
 * @template T
 * @param {unknown} options
 * @param {(call: Running) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function during(options, work) {
  const { end, ...call } = begin(options);
  /** @type {Promise<T>} */
  const done = new Promise((resolve, reject) => {
    call.signal.addEventListener("abort", () => reject(call.signal.reason));
    work(call).then(resolve, reject);
  });
  return done.finally(end);
}

export function abortAll() {
  running.forEach((call) => call.abort(new DOMException("Kanju was closed", "AbortError")));
  running.clear();
}
