// The WebAssembly engine, as a web GUI drives it. Build it first with scripts/web.sh.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import * as kanju from "../../target/web/engine/index.js";
import createEngine from "../../target/web/engine/kanju.js";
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

test("a function of the package gives the response that the native serve gives", async () => {
  const requests = [
    { command: "solve", depth: 1 },
    { command: "check", manuscript: true, lang: "ja" },
    { command: "grade", answer: "52角成" },
    { command: "grade", answer: "S*5b", lang: "ja" },
    { command: "solve", whole: true },
    { command: "check", only: ["1:S*5b"], full: true },
  ];
  const plain = (response) => (response.error ? response.error : { ...response, id: null, nodes: 0, seconds: 0 });
  for (const { command, answer, ...options } of requests) {
    const input = `${JSON.stringify({ command, sfen: MATE_IN_3, answer, ...options })}\n`;
    const { stdout } = spawnSync(path("../../target/debug/kanju"), ["serve", "--threads=1"], { input });
    const response = kanju[command](MATE_IN_3, ...(answer ? [answer] : []), options);
    assert.deepEqual(await response.then(plain, ({ message }) => message), plain(JSON.parse(stdout)));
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
