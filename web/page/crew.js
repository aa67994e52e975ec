// Workers that run one request about the work together. They outlive it, so that the next goes on from their tables.

import { spawn } from "../engine/module.js";
import { examine, module } from "./rules.js";
import { both, state, tell, watchers } from "./store.js";

/**
 * What a search depends on.
 * @param {Draft} draft
 * @returns {string}
 */
function subject({ id, work }) {
  return JSON.stringify([id, examine(work).sfen, work.solution, work.stated]);
}

export class Crew {
  /** @type {Runner[]} */
  #runners = [];
  /** How many of them are still at work. */
  #busy = 0;
  #subject = "";
  /** @type {(message: Message, share: number) => void} */
  #hear = () => {};
  isStopping = false;

  /** @param {number} size */
  constructor(size) {
    this.size = size;
    // Nothing that is found about another diagram or solution may reach the page.
    watchers.unshift(() => this.#runners.length && this.#subject !== subject(state.now) && this.end());
  }

  get isBusy() {
    return this.#busy > 0;
  }

  /**
   * `hear` gets each worker's messages. After the last result the crew is no longer busy.
   * @param {object} request
   * @param {(message: Message, share: number) => void} hear
   */
  run(request, hear) {
    if (this.isBusy) {
      this.end();
    }
    const { work } = state.now;
    const { solution, stated, headers } = work;
    this.#subject = subject(state.now);
    this.#hear = hear;
    this.#busy = this.size;
    this.isStopping = false;
    for (let share = 0; share < this.size; share++) {
      this.#runners[share] ??= spawn(module, (message) => this.#receive(message, share));
      this.#runners[share].send({
        call: "search",
        headers,
        share: this.size > 1 ? [share, this.size] : null,
        request: { sfen: examine(work).sfen, solution, stated, time: state.seconds, ...request },
      });
    }
  }

  /**
   * @param {Message} message
   * @param {number} share
   */
  #receive(message, share) {
    if (message.failure) {
      this.end();
      this.#hear({ result: { error: both("failed") } }, share);
      const { en, ja } = both("failed");
      tell({ en: `${en} ${message.failure}`, ja: `${ja} ${message.failure}` }, true);
    } else {
      this.#busy -= Number("result" in message);
      this.#hear(message, share);
    }
  }

  /** Makes the search end with all that it has. */
  stop() {
    this.isStopping = this.isBusy;
    this.#runners.forEach((runner) => runner.send({ stop: true }));
  }

  /** Drops the search and the tables. */
  end() {
    this.#runners.splice(0).forEach((runner) => runner.end());
    this.#busy = 0;
  }
}
