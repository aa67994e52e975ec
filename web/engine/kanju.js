// Kanju as a USI engine for web GUIs, by ShogiHome's `shogihome-wasm-engine/1`.
//
// The module in a worker speaks USI by itself. This side only passes the lines on, and keeps enough of them to
// answer the client and start another worker if that one fails.

import { beside } from "./host.js";
import { compile, compiled, spawn } from "./spawn.js";

/** @type {typeof import("./usi.js").default} */
export default async function createEngine({ locateFile, printErr = () => {} } = {}) {
  const module = await (locateFile ? compile(beside(locateFile("kanju.wasm"))) : compiled());
  /** @type {Set<(line: string) => void>} */
  const listeners = new Set();
  /** The lines that were sent, and for which the worker has given no receipt yet. @type {string[]} */
  const unread = [];
  /** For each `go` and `isready` that has no answer yet, the least that ends the client's wait. @type {string[]} */
  const owed = [];
  /** The last line for each option and for the position. @type {Map<string, string>} */
  const state = new Map();
  /** @type {Runner | undefined} */
  let runner;
  let hasReceipt = false;
  let isOver = false;

  /** @param {string} line */
  function say(line) {
    const paid = owed.findIndex((answer) => answer.split(" ")[0] === line.split(" ")[0]);
    if (paid >= 0) {
      owed.splice(paid, 1);
    }
    listeners.forEach((listener) => isOver || listener(line));
  }

  /** @param {Message} message */
  function hear({ say: line, receipt, failure }) {
    if (failure) {
      printErr(failure);
      recover();
    } else if (line !== undefined) {
      say(line);
    } else if (receipt?.quit) {
      terminate();
    } else if (receipt) {
      const read = unread.shift() ?? "";
      hasReceipt = true;
      if (receipt.owed) owed.push(receipt.owed);
      if (receipt.key !== undefined) state.set(receipt.key, read);
    }
  }

  function recover() {
    // A worker that could not even read a line would fail on those lines again, for ever.
    const lines = hasReceipt ? [...state.values(), ...unread] : [];
    const answers = owed.splice(0);
    runner?.end();
    runner = undefined;
    hasReceipt = false;
    unread.length = 0;
    lines.forEach(postMessage);
    ["info string internal error: the search failed; please report this position", ...answers].forEach((line) =>
      listeners.forEach((listener) => isOver || listener(line)),
    );
  }

  function terminate() {
    isOver = true;
    runner?.end();
  }

  /** @param {string} line */
  function postMessage(line) {
    // A client expects no more output once it has sent this.
    if (isOver || line.trim() === "quit") {
      return terminate();
    }
    unread.push(line);
    runner ??= spawn(module, hear, { threads: false });
    runner.send({ atOnce: { call: "usi-line", line } });
    runner.send({ call: "usi-advance" });
  }

  return {
    postMessage,
    addMessageListener: (listener) => void listeners.add(listener),
    removeMessageListener: (listener) => void listeners.delete(listener),
    terminate,
  };
}
