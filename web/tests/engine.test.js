// The WebAssembly engine, as a web GUI drives it. Build it first with scripts/web.sh.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import createEngine from "../../target/web/engine/kanju.js";
import { compile, instantiate } from "../../target/web/engine/module.js";
import { converse, listenTo } from "./conversation.js";

const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const work = (id) => readFileSync(path("../../tests/data/edo.tsv"), "utf8").split(`\n${id}\t`)[1].split("\t")[0];

async function start(t) {
  const engine = await createEngine();
  t.after(() => engine.terminate());
  return engine;
}

test("it holds the same conversation as the native engine", async (t) => {
  await converse(await start(t), readFileSync(path("../../tests/data/exchanges.usi"), "utf8"));
});

test("the page's KIF reads back as the same work, with or without a result", async () => {
  const call = await instantiate(await compile(new URL("../../target/web/engine/kanju.wasm", import.meta.url)));
  const read = (text, exact) => call({ call: "read", exact }, new TextEncoder().encode(text)).works[0];
  const games = readFileSync(path("../../tests/data/games.tsv"), "utf8").split("\n").slice(1, 20);
  const positions = ["7lk/7p1/9/9/9/9/9/9/9 b L 1", MATE_IN_3, ...games.map((row) => row.split("\t")[1])];
  let seed = 22;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  for (const sfen of positions) {
    const solution = [];
    while (solution.length < 1 + random(3)) {
      const { choices } = call({ call: "play", sfen, moves: solution });
      if (choices.length === 0) break;
      solution.push(choices[random(choices.length)].move);
    }
    const said = { solution, stated: 1 + random(9), title: "Itō 〜", composer: "伊藤", comments: "one\ntwo" };
    const work = { ...read(sfen, true), ...said, moveComments: solution.map((move) => `on ${move}`) };
    const request = { command: "solve", sfen, solution, stated: said.stated, nodes: 2000 };
    const result = call({ call: "search", request, headers: [] }).report.ja.kif;
    assert.deepEqual({ ...read(call({ call: "kif", work }), false), headers: [] }, work);
    const back = read(call({ call: "kif", work, result }), false);
    assert.ok(back.comments.startsWith(`${said.comments}\n`), back.comments);
    assert.deepEqual({ ...back, headers: [], comments: said.comments, moveComments: work.moveComments }, work);
  }
});

test("a mate in 611 fits the stack, and stop gives the line so far", { timeout: 120_000 }, async (t) => {
  const engine = await start(t);
  const until = listenTo(engine);
  ["setoption name Length value exact", "setoption name PvInterval value 20"].forEach(engine.postMessage);
  [`position sfen ${work("zukou-100")}`, "go mate infinite"].forEach(engine.postMessage);
  await until((line) => line.includes("score mate 611"));
  engine.postMessage("stop");
  assert.ok((await until((line) => line.startsWith("checkmate"))).at(-1).split(" ").length > 611);
});

test("it searches the same nodes as the native build", () => {
  const nodes = (...command) =>
    spawnSync(command[0], command.slice(1), { encoding: "utf8" }).stdout.match(/^total.* (\d+) nodes /m)[1];
  assert.equal(
    nodes(process.execPath, path("../tools/bench.js"), path("../../target/web/engine")),
    nodes(path("../../target/debug/kanju"), "bench", "--lang=en"),
  );
});
