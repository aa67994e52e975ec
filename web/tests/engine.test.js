// The WebAssembly engine, as a web GUI drives it. Build it first with scripts/web.sh.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import createEngine from "../../target/web/engine/kanju.js";
import { compile, instantiate } from "../../target/web/engine/module.js";

const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P2rb2s4n4l9p 1";
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const work = (id) => readFileSync(path("../../tests/data/edo.tsv"), "utf8").split(`\n${id}\t`)[1].split("\t")[0];

async function start(t) {
  const engine = await createEngine();
  t.after(() => engine.terminate());
  const lines = [];
  engine.addMessageListener((line) => lines.push(line));
  const send = (...commands) => commands.forEach((command) => engine.postMessage(command));
  // The lines up to the first that matches.
  const until = async (pattern) => {
    while (!lines.some((line) => pattern.test(line))) await new Promise((resolve) => setTimeout(resolve, 5));
    return lines.splice(0, lines.findIndex((line) => pattern.test(line)) + 1);
  };
  return { send, until, lines };
}

test("stop ends a search, and the options and the position outlive it", { timeout: 60_000 }, async (t) => {
  const { send, until } = await start(t);
  send("usi", "setoption name PvInterval value 10", "setoption name MultiPV value 2", "isready");
  await until(/^readyok/);
  send(`position sfen ${ENDLESS}`, "go mate infinite");
  await until(/^info depth/);
  send("isready", "stop");
  assert.deepEqual((await until(/^checkmate/)).slice(-2), ["readyok", "checkmate timeout"]);
  send("go mate 50");
  assert.match((await until(/^checkmate/)).at(-2), /undecided/);
  send(`position sfen ${MATE_IN_3}`, "go mate infinite");
  assert.match((await until(/^checkmate 1f5b\+/)).join(), /multipv 1 score mate 3/);
});

test("analysis and pondering hold their move", { timeout: 60_000 }, async (t) => {
  const { send, until, lines } = await start(t);
  for (const [go, release] of [
    ["go infinite", "stop"],
    ["go ponder byoyomi 50000", "ponderhit"],
  ]) {
    send(`position sfen ${MATE_IN_3}`, go);
    await until(/mate in 3/);
    await new Promise((resolve) => setTimeout(resolve, 50));
    assert.deepEqual(lines, []);
    send(release);
    assert.deepEqual(await until(/^bestmove/), ["bestmove 1f5b+"]);
  }
  send(`position sfen ${ENDLESS}`, "go ponder byoyomi 100", "ponderhit");
  await until(/^bestmove resign/);
  send("go ponder byoyomi 86400000", "ponderhit btime 0 wtime 0 byoyomi 100");
  await until(/^bestmove resign/);
});

test("the page's KIF reads back as the same work, with or without a result", async () => {
  const call = await instantiate(await compile(new URL("../../target/web/engine/kanju.wasm", import.meta.url)));
  const read = (text) => call({ call: "read", exact: false }, new TextEncoder().encode(text)).work;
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
    const request = { command: "solve", sfen, solution, stated: 1 + random(9), nodes: 2000 };
    const headers = [["作品名", "Itō 〜"]];
    const saved = [call({ call: "kif", request, headers }), call({ call: "search", request, headers }).report.ja.kif];
    for (const work of saved.map(read)) {
      assert.equal(call({ call: "examine", setup: work.setup }).sfen, sfen.replace(/\d+$/, "1"));
      assert.deepEqual([work.solution, work.stated, work.title], [solution, request.stated, "Itō 〜"]);
    }
  }
});

test("a mate in 611 fits the stack, and stop gives the line so far", { timeout: 120_000 }, async (t) => {
  const { send, until } = await start(t);
  send("setoption name Length value exact", "setoption name PvInterval value 20");
  send(`position sfen ${work("zukou-100")}`, "go mate infinite");
  await until(/score mate 611/);
  send("stop");
  assert.ok((await until(/^checkmate/)).at(-1).split(" ").length > 611);
});

test("it searches the same nodes as the native build", () => {
  const nodes = (...command) =>
    spawnSync(command[0], command.slice(1), { encoding: "utf8" }).stdout.match(/^total.* (\d+) nodes /m)[1];
  assert.equal(
    nodes(process.execPath, path("../tools/bench.js"), path("../../target/web/engine")),
    nodes(path("../../target/debug/kanju"), "bench", "--lang=en"),
  );
});
