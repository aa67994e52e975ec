// Workers for calls that overlap. They are started as they are needed, and the calls beyond their number wait.

import { cores } from "./host.js";
import { Solver } from "./solver.js";

/** Each worker has a table of its own, and a browser gives all that memory at once. */
const MOST_WORKERS = 8;
/** A worker that has had nothing to do for so many milliseconds is ended, unless it is the last that was used. */
const IDLE = 10_000;

/** @returns {Promise<number>} */
export async function usualWorkers() {
  return Math.min(await cores(), MOST_WORKERS);
}

/**
 * A solver, what its last call was about, and the timer that ends it.
 * @typedef {{ solver: Solver, topic?: string, timer?: ReturnType<typeof setTimeout> }} Place
 */

export class Pool {
  /** @type {Place[]} */
  #all = [];
  /** The one that was used last comes last. @type {Place[]} */
  #idle = [];
  /** @type {Set<{ resolve: (place: Place) => void, reject: (reason: unknown) => void }>} */
  #waiting = new Set();
  #size;
  #hasThreads;

  /**
   * @param {number} size
   * @param {{ threads: boolean }} options With `threads`, the first worker searches on every core if it can.
   */
  constructor(size, { threads }) {
    this.#size = size;
    this.#hasThreads = threads;
  }

  /**
   * Makes a call. It goes to the worker that had the same `topic` last, if that one is free.
   * @param {Order} order
   * @param {Controls & { topic?: string }} [controls]
   * @returns {Promise<any>}
   */
  async call(order, { topic, ...controls } = {}) {
    controls.signal?.throwIfAborted();
    const place = this.#take(topic) ?? (await this.#wait(controls.signal));
    try {
      if (!this.#all.includes(place)) {
        throw closed();
      }
      place.topic = topic;
      return await place.solver.call(order, controls);
    } finally {
      this.#give(place);
    }
  }

  /**
   * @param {string | undefined} topic
   * @returns {Place | undefined}
   */
  #take(topic) {
    const at = this.#idle.findLastIndex((place) => place.topic === topic);
    const [place] = this.#idle.splice(at, 1);
    clearTimeout(place?.timer);
    if (place || this.#all.length === this.#size) {
      return place;
    }
    this.#all.push({ solver: new Solver({ threads: this.#hasThreads && !this.#all.length }) });
    return this.#all.at(-1);
  }

  /**
   * @param {AbortSignal | undefined} signal
   * @returns {Promise<Place>}
   */
  async #wait(signal) {
    let leave = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const waiter = { resolve, reject };
        leave = () => void (this.#waiting.delete(waiter) && reject(signal?.reason));
        this.#waiting.add(waiter);
        signal?.addEventListener("abort", leave);
      });
    } finally {
      signal?.removeEventListener("abort", leave);
    }
  }

  /** @param {Place} place */
  #give(place) {
    const [next] = this.#waiting;
    if (!this.#all.includes(place)) {
      return;
    }
    if (next) {
      this.#waiting.delete(next);
      return next.resolve(place);
    }
    const earlier = this.#idle.at(-1);
    if (earlier) {
      clearTimeout(earlier.timer);
      earlier.timer = setTimeout(() => earlier.solver.end(), IDLE);
      earlier.timer.unref?.();
    }
    this.#idle.push(place);
  }

  /** Ends every worker, and rejects the calls that are running or waiting. A later call starts afresh. */
  close() {
    const reason = closed();
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
    this.#idle = [];
    for (const { solver, timer } of this.#all.splice(0)) {
      clearTimeout(timer);
      solver.end(reason);
    }
  }
}

/** @returns {DOMException} */
function closed() {
  return new DOMException("Kanju was closed", "AbortError");
}
