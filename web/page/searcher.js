// A worker that searches the work on the desk. It outlives each search, so that the next goes on from its table.

import { Solver } from "../engine/solver.js";
import { watchers } from "./drawing.js";
import { both } from "./rules.js";
import { examined } from "./store.js";

/**
 * What hears of a search. It gets either `end` or `fail` last.
 * @template T
 * @typedef {{ news?: (news: SearchNews) => void, end: (result: T) => void, fail: (reason: Both<string>) => void }} Hearer
 */

export class Searcher {
  #solver = new Solver();
  #stopper = new AbortController();
  #subject = "";
  /** @type {Hearer<any> | undefined} */
  #hearer;
  isStopping = false;

  constructor() {
    // Nothing that is found about another diagram or solution may reach the page.
    watchers.unshift(() => this.#subject && this.#subject !== examined().subject && this.end());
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
    this.#stopper = new AbortController();
    /** @type {(result: any, failure?: Both<string>) => void} */
    const finish = (result, failure = result.error) => {
      if (this.#hearer !== hearer) {
        return;
      }
      if (failure) {
        this.end();
        hearer.fail(failure);
      } else {
        this.#hearer = undefined;
        hearer.end(result);
      }
    };
    this.#solver
      .call(call, { stop: this.#stopper.signal, hear: hearer.news })
      .then(finish, (error) => finish(null, both("failed", error?.message)));
  }

  /** Makes the search end with all that it has. */
  stop() {
    this.isStopping = this.isBusy;
    this.#stopper.abort();
  }

  /** Drops the search and the table. */
  end() {
    this.#solver.end();
    this.#subject = "";
    this.#hearer = undefined;
  }
}
