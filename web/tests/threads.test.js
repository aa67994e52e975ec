// The module with threads, as the page's searches run it. Build it first with scripts/web.sh.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";

import { compile, spawn } from "../../target/web/engine/module.js";

// In Node.js 20, the first tier of the compiler spoils a register in `memory.atomic.wait32` with an offset.
setFlagsFromString("--no-liftoff");

const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";
const COOKED = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const COOKED_IN_1 = "8k/9/7G1/9/9/9/9/9/9 b G 1 moves G*2b";
const edo = readFileSync(new URL("../../tests/data/edo.tsv", import.meta.url), "utf8");
const work = (id) => edo.split(`\n${id}\t`)[1].split("\t")[0];
const module = await compile(new URL("../../target/web/engine/kanju.wasm", import.meta.url));
const skip = availableParallelism() < 2 && "with one core there are no threads";

function start(t, options) {
  let settle;
  const runner = spawn(module, (message) => settle(message), options);
  t.after(runner.end);
  const ask = async (request) => {
    runner.send({ call: "request", request });
    const { result, failure } = await new Promise((resolve) => (settle = resolve));
    assert.equal(failure, undefined);
    return result;
  };
  return { ask, stop: () => runner.send({ stop: true }) };
}

test("only the module with threads takes more than one", { skip }, async (t) => {
  const request = { command: "solve", sfen: work("zukou-005"), threads: 4 };
  assert.equal((await start(t).ask(request)).length, 21);
  assert.match((await start(t, { threads: false }).ask(request)).error, /`threads` is at most 1/);
});

test("the helpers take part in a search", { skip }, async (t) => {
  const { ask } = start(t);
  const nodes = async (threads) => (await ask({ command: "check", sfen: work("zukou-005"), threads })).nodes;
  // One thread searches the same nodes every time.
  const alone = await nodes(1);
  assert.equal(await nodes(1), alone);
  assert.notEqual(await nodes(2), alone);
});

test("a mate in 611 fits the stack of every thread", { skip }, async (t) => {
  const solved = await start(t).ask({ command: "solve", sfen: work("zukou-100"), threads: 3, length: "any" });
  assert.ok(solved.verdict === "mate" && solved.at_most >= 611, JSON.stringify(solved));
});

test("a search and a repair on several threads can be stopped, and the next goes on", { skip }, async (t) => {
  const { ask, stop } = start(t);
  const stopped = async (request) => {
    const timer = setInterval(stop, 300);
    return ask({ ...request, time: 0 }).finally(() => clearInterval(timer));
  };
  assert.equal((await stopped({ command: "solve", sfen: ENDLESS })).limit, "cancelled");
  assert.equal((await stopped({ command: "repair", sfen: COOKED })).error, null);
  const { results } = await ask({ command: "repair", sfen: COOKED_IN_1, nodes: 100_000 });
  assert.ok(results.some((it) => it.status === "sound"));
});
