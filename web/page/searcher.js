// A worker that runs requests about the work. It outlives each, so that the next goes on from its table.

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

export class Searcher {
  /** @type {Runner | undefined} */
  #runner;
  #subject = "";
  /** @type {(message: Message) => void} */
  #hear = () => {};
  isBusy = false;
  isStopping = false;

  constructor() {
    // Nothing that is found about another diagram or solution may reach the page.
    watchers.unshift(() => this.#runner && this.#subject !== subject(state.now) && this.end());
  }

  /**
   * `hear` gets the worker's messages, of which the last has the result.
   * @param {object} request
   * @param {(message: Message) => void} hear
   */
  run(request, hear) {
    if (this.isBusy) {
      this.end();
    }
    const { work } = state.now;
    const { solution, stated, headers } = work;
    this.#subject = subject(state.now);
    this.#hear = hear;
    this.isBusy = true;
    this.isStopping = false;
    this.#runner ??= spawn(module, (message) => this.#receive(message));
    this.#runner.send({
      call: "search",
      headers,
      request: { sfen: examine(work).sfen, solution, stated, time: state.seconds, ...request },
    });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.failure) {
      this.end();
      this.#hear({ result: { error: both("failed") } });
      const { en, ja } = both("failed");
      tell({ en: `${en} ${message.failure}`, ja: `${ja} ${message.failure}` }, true);
    } else {
      this.isBusy = !("result" in message);
      this.#hear(message);
    }
  }

  /** Makes the search end with all that it has. */
  stop() {
    this.isStopping = this.isBusy;
    this.#runner?.send({ stop: true });
  }

  /** Drops the search and the table. */
  end() {
    this.#runner?.end();
    this.#runner = undefined;
    this.isBusy = false;
  }
}
