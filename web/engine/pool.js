// Workers for calls that overlap. They are started as they are needed, and the calls beyond their number wait.

import { cores } from "./host.js";
import { Solver } from "./solver.js";

/** Each worker has a table of its own, and a browser gives all that memory at once. */
const MOST_WORKERS = 8;
/** A worker that has had nothing to do for so many milliseconds is ended, but not the first, nor that of the last topic. */
const IDLE = 10_000;

/** @returns {Promise<number>} */
export async function usualWorkers() {
  return Math.min(await cores(), MOST_WORKERS);
}

/**
 * A solver, the last topic that it had, and the timer that ends it.
 * @typedef {{ solver: Solver, isBusy: boolean, topic?: string, timer?: ReturnType<typeof setTimeout> }} Place
 */

export class Pool {
  /** @type {Place[]} */
  #all = [];
  /** @type {Set<{ resolve: (place: Place) => void, reject: (reason: unknown) => void }>} */
  #waiting = new Set();
  #size;
  #hasThreads;
  /** @type {string | undefined} */
  #lastTopic;
  #isClosed = false;
  /** It answers the calls that are stopped while they wait, which takes no search. @type {Pool | undefined} */
  #spare;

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
    this.#throwIfClosed();
    const place = this.#take(topic) ?? (await this.#wait(controls));
    if (!place) {
      this.#throwIfClosed();
      return (this.#spare ??= new Pool(1, { threads: false })).call(
        { ...order, stopped: true },
        { signal: controls.signal },
      );
    }
    try {
      this.#throwIfClosed();
      place.topic = topic ?? place.topic;
      this.#lastTopic = topic ?? this.#lastTopic;
      return await place.solver.call(order, controls);
    } finally {
      this.#give(place);
    }
  }

  #throwIfClosed() {
    if (this.#isClosed) {
      throw closed();
    }
  }

  /**
   * @param {string | undefined} topic
   * @returns {Place | undefined}
   */
  #take(topic) {
    if (this.#all.length < this.#size && this.#all.every(({ isBusy }) => isBusy)) {
      this.#all.push({ solver: new Solver({ threads: this.#hasThreads && !this.#all.length }), isBusy: false });
    }
    const idle = this.#all.filter(({ isBusy }) => !isBusy);
    const place = idle.find((own) => topic && own.topic === topic) ?? idle.at(0);
    if (place) {
      place.isBusy = true;
      clearTimeout(place.timer);
    }
    return place;
  }

  /**
   * Gives the next worker that is free, or none if the call is stopped before that.
   * @param {Controls} controls
   * @returns {Promise<Place | undefined>}
   */
  async #wait({ signal, stop }) {
    let leave = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const waiter = { resolve, reject };
        leave = () =>
          void (this.#waiting.delete(waiter) && (signal?.aborted ? reject(signal.reason) : resolve(undefined)));
        this.#waiting.add(waiter);
        [signal, stop].forEach((own) => (own?.aborted ? leave() : own?.addEventListener("abort", leave)));
      });
    } finally {
      [signal, stop].forEach((own) => own?.removeEventListener("abort", leave));
    }
  }

  /** @param {Place} place */
  #give(place) {
    const [next] = this.#waiting;
    if (next) {
      this.#waiting.delete(next);
      return next.resolve(place);
    }
    place.isBusy = false;
    if (place !== this.#all[0] && !this.#isClosed) {
      this.#endLater(place);
    }
  }

  /** @param {Place} place */
  #endLater(place) {
    const isWanted = () => place.topic && place.topic === this.#lastTopic;
    place.timer = setTimeout(() => (isWanted() ? this.#endLater(place) : place.solver.end()), IDLE);
    place.timer.unref?.();
  }

  /** Ends every worker for good, and rejects the calls that are running or waiting. */
  close() {
    const reason = closed();
    this.#isClosed = true;
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
    this.#spare?.close();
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
