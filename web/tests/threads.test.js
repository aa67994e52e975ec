// The module with threads, as the npm package runs it in an isolated page. Build it first with scripts/web.sh.

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { after, test } from "node:test";

import { ISOLATION, launchChromium, sample, serve } from "./site.js";

const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";
const COOKED = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const COOKED_IN_1 = "8k/9/7G1/9/9/9/9/9/9 b G 1 moves G*2b";
const work = (id) => sample("tests/data/edo.tsv").split(`\n${id}\t`)[1].split("\t")[0];
const skip = availableParallelism() < 2 && "with one core there are no threads";

const site = await serve(undefined, undefined, ISOLATION);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
});
const page = await browser.newPage();
await page.goto(`${site.address}LICENSE`);

/** Calls a function of the package in the page, and stops it after `stopAfter` milliseconds. */
function ask(name, problem, options, stopAfter) {
  const call = async ([name, problem, options, stopAfter]) =>
    (await import("/engine/index.js"))[name](problem, {
      ...options,
      stop: stopAfter && AbortSignal.timeout(stopAfter),
    });
  return page.evaluate(call, [name, problem, options, stopAfter]);
}

test("the helpers take part in a search", { skip }, async () => {
  const nodes = async (threads) => (await ask("check", work("zukou-005"), { threads })).nodes;
  // One thread searches the same nodes every time.
  const alone = await nodes(1);
  assert.equal(await nodes(1), alone);
  assert.notEqual(await nodes(2), alone);
});

test("a mate in 611 fits the stack of every thread", { skip }, async () => {
  const solved = await ask("solve", work("zukou-100"), { threads: 3, length: "any" });
  assert.ok(solved.verdict === "mate" && solved.at_most >= 611, JSON.stringify(solved));
});

test("a search and a repair on several threads can be stopped, and the next goes on", { skip }, async () => {
  assert.equal((await ask("solve", ENDLESS, { time: 0 }, 300)).limit, "cancelled");
  assert.equal((await ask("repair", COOKED, { time: 0 }, 300)).error, null);
  const { results } = await ask("repair", COOKED_IN_1, { nodes: 100_000 });
  assert.ok(results.some((it) => it.status === "sound"));
});

test("works are compared on several threads", { skip }, async () => {
  const { groups, unsolved } = await ask("same", ["8k/9/8P/9/9/9/9/9/9 b 2G", "k8/9/P8/9/9/9/9/9/9 b 2G"]);
  assert.deepEqual([groups.length, unsolved], [1, 0]);
});
