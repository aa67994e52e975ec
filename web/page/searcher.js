// A worker that searches the work on the desk. It outlives each search, so that the next goes on from its table.

import { spawn } from "../engine/module.js";
import { watchers } from "./drawing.js";
import { both, module } from "./rules.js";
import { examined } from "./store.js";

/**
 * What hears of a search. It gets either `end` or `fail` last.
 * @template T
 * @typedef {{ news?: (news: SearchNews) => void, end: (result: T) => void, fail: (reason: Both<string>) => void }} Hearer
 */

export class Searcher {
  /** @type {Runner | undefined} */
  #runner;
  #subject = "";
  /** @type {Hearer<any> | undefined} */
  #hearer;
  isStopping = false;

  constructor() {
    // Nothing that is found about another diagram or solution may reach the page.
    watchers.unshift(() => this.#runner && this.#subject !== examined().subject && this.end());
  }

  /** @returns {boolean} */
  get isBusy() {
    return Boolean(this.#hearer);
  }

  /**
   * @template {PageCall} C
   * @param {C} call
   * @param {Hearer<PageOutput[C["call"]]>} hearer
   */
  run(call, hearer) {
    if (this.isBusy) {
      this.end();
    }
    this.#subject = examined().subject;
    this.#hearer = hearer;
    this.isStopping = false;
    this.#runner ??= spawn(module, (message) => this.#receive(message));
    this.#runner.send(call);
  }

  /** @param {Message} message */
  #receive(message) {
    const hearer = this.#hearer;
    const { failure, result } = message;
    if (failure || result?.error) {
      this.end();
      hearer?.fail(result?.error ?? both("failed", failure));
    } else if (result) {
      this.#hearer = undefined;
      hearer?.end(result);
    } else if ("progress" in message) {
      hearer?.news?.(/** @type {SearchNews} */ (message));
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
    this.#hearer = undefined;
  }
}
