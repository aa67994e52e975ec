// A worker behind promises. It keeps its table from call to call, and is replaced if it fails or is aborted.

import { compiled, spawn } from "./spawn.js";

export class Solver {
  /** @type {Runner | undefined} */
  #runner;
  /** The call that is running. @type {{ hear: (message: Message) => void, abort: (reason: unknown) => void } | undefined} */
  #running;
  #hasThreads;

  /** @param {{ threads?: boolean }} [options] Unless `threads` is false, it searches on every core if it can. */
  constructor({ threads = true } = {}) {
    this.#hasThreads = threads;
  }

  /**
   * Makes a call. The one before it must have ended.
   * @param {Order} order
   * @param {Controls} [controls]
   * @returns {Promise<any>}
   */
  call(order, { signal, stop, hear } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const runner = (this.#runner ??= spawn(compiled(), (message) => this.#running?.hear(message), {
        threads: this.#hasThreads,
      }));
      const aborted = () => this.end(signal?.reason);
      const stopped = () => runner.send({ stop: true });
      const finish = () => {
        signal?.removeEventListener("abort", aborted);
        stop?.removeEventListener("abort", stopped);
        this.#running = undefined;
        runner.hold(false);
      };
      this.#running = {
        hear: (message) => {
          if (message.failure) {
            this.end(new Error(message.failure));
          } else if ("result" in message) {
            finish();
            resolve(message.result);
          } else {
            hear?.(message);
          }
        },
        abort(reason) {
          finish();
          reject(reason);
        },
      };
      signal?.addEventListener("abort", aborted);
      stop?.addEventListener("abort", stopped);
      runner.hold(true);
      runner.send(stop?.aborted ? { ...order, stopped: true } : order);
    });
  }

  /**
   * Drops the worker and its table. A call that is running is rejected with `reason`.
   * @param {unknown} [reason]
   */
  end(reason) {
    this.#running?.abort(reason);
    this.#runner?.end();
    this.#runner = undefined;
  }
}
