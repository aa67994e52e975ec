// Kanju as a USI engine for web GUIs, by ShogiHome's `shogihome-wasm-engine/1`.
//
// The search runs in a worker of its own, so this side stays free to hear `stop`. It then ends the
// worker, gives the answer that the search last left on standby, and starts another.

import { compile, instantiate, spawn } from "./module.js";

/**
 * @param {{ locateFile?: (path: string) => string, printErr?: (line: string) => void }} [options]
 * @returns {Promise<UsiEngine>}
 */
export default async function createEngine({ locateFile = (path) => path, printErr = () => {} } = {}) {
  const module = await compile(new URL(locateFile("kanju.wasm"), import.meta.url));
  const call = await instantiate(module);
  /** @type {Set<(line: string) => void>} */
  const listeners = new Set();
  /** The commands that are not yet done, oldest first. The first is with the worker. @type {Order[]} */
  const queue = [];
  /** The options and the position, for the next worker. @type {Map<string, string>} */
  const state = new Map();
  /** @type {Runner | undefined} */
  let runner;
  /** How many calls the worker has still to repeat from `state`. */
  let replaying = 0;
  let isOver = false;

  const say = (/** @type {string} */ line) => listeners.forEach((listener) => isOver || listener(line));

  function begin() {
    const order = queue[0];
    if (!order || order.isBegun || isOver) {
      return;
    }
    order.isBegun = true;
    if (order.isStopped) {
      return finish(order.standby);
    }
    if (!runner) {
      [runner, replaying] = [spawn(module, hear), state.size];
      state.forEach((line) => runner?.send({ call: "usi", line }));
    }
    runner.send({ call: "usi", line: order.line });
  }

  /** @param {string[]} [lines] */
  function finish(lines = []) {
    const order = queue.shift();
    clearTimeout(order?.timer);
    if (order?.key !== undefined) {
      state.set(order.key, order.line);
    }
    lines.forEach(say);
    begin();
  }

  /** @param {Order} order */
  function stop(order) {
    order.isStopped = true;
    if (order.isBegun && !order.isSearched) {
      runner?.end();
      runner = undefined;
    }
    if (order.isBegun) {
      finish(order.standby);
    }
  }

  /** After `ponderhit`, a search has its time from when both that and the time are known. @param {Order} order */
  function startClock(order) {
    const clock = order.side === undefined ? undefined : (order.clocks?.[order.side] ?? order.clock);
    if (order.ponders && !order.held && order.isSearched) {
      stop(order);
    } else if (order.ponders && !order.held && typeof clock === "number") {
      order.timer ??= setTimeout(() => stop(order), Math.min(clock, 2 ** 31 - 1));
    }
  }

  /** @param {Message} message */
  function hear(message) {
    const order = queue[0];
    if (message.failure) {
      printErr(message.failure);
      say("info string internal error: the search failed; please report this position");
      runner?.end();
      runner = undefined;
      Object.assign(order ?? {}, { isSearched: true });
      return order?.held || finish(order?.standby);
    }
    if (replaying > 0) {
      replaying -= +("result" in message);
    } else if (message.say !== undefined) {
      say(message.say);
    } else if (!("result" in message)) {
      startClock(Object.assign(order, message));
    } else if (order.held) {
      Object.assign(order, { standby: [message.result], isSearched: true });
    } else {
      finish(message.result ? [message.result] : []);
    }
  }

  function terminate() {
    isOver = true;
    queue.splice(0).forEach((order) => clearTimeout(order.timer));
    runner?.end();
  }

  /** @param {string} line */
  function postMessage(line) {
    /** @type {Order} */
    const order = { ...call({ call: "classify", line: line.toWellFormed() }), line: line.toWellFormed() };
    const search = queue.findLast(({ kind }) => kind === "go");
    if (order.kind === "quit" || isOver) {
      terminate();
    } else if (order.kind === "stop") {
      if (search) stop(search);
    } else if (order.kind === "ponderhit") {
      if (search?.ponders) startClock(Object.assign(search, { held: false, clocks: order.clocks }));
    } else if (order.kind === "isready" && search?.isBegun) {
      say("readyok");
    } else {
      // Analysis that the client has moved on from would hold up the queue for ever.
      if (order.kind === "go" && search?.held) {
        stop(search);
      }
      queue.push(order);
      begin();
    }
  }

  return {
    postMessage,
    addMessageListener: (listener) => void listeners.add(listener),
    removeMessageListener: (listener) => void listeners.delete(listener),
    terminate,
  };
}
