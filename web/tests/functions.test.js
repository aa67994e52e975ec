// The functions of the npm package, in Node.js. Build them first with scripts/web.sh.

import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { createReadStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as kanju from "../../target/web/engine/index.js";
import { root, sample } from "./site.js";

const MATE_IN_1 = "8k/9/7GP/9/9/9/9/9/9 b G";
const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S";
const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P";
const refuses = (call, message) => assert.rejects(call, { name: "InputError", message });

async function all(stream) {
  const rows = [];
  for await (const row of stream) rows.push(row);
  return rows;
}

test("a problem is a text, bytes in any encoding, a file, a work that was read, or an object with an sfen", async () => {
  const path = join(root, "tests/data/files/plain-sjis.kif");
  const bytes = readFileSync(path);
  const [work] = await kanju.read(bytes);
  const padded = Buffer.concat([Buffer.from("junk"), bytes]).subarray(4);
  for (const problem of [
    padded,
    new Uint8Array(bytes).buffer,
    new Blob([bytes]),
    createReadStream(path, { highWaterMark: 64 }),
    work,
    work.text,
  ]) {
    const { sfen, recorded } = await kanju.solve(problem, { nodes: 100 });
    assert.deepEqual([sfen, recorded], [work.sfen, work.solution]);
  }
  const named = await kanju.solve(new File([bytes], "a.kif"), { nodes: 100 });
  const row = await kanju.solve({ sfen: MATE_IN_3, id: 7, text: "Mate in 3", solution: ["52角成", "6a5b", "S*6b"] });
  assert.deepEqual([named.source, row.id, row.length, row.recorded], ["a.kif", 7, 3, ["1f5b+", "6a5b", "S*6b"]]);
  const [expecting] = await kanju.read(`sfen,expect\n${MATE_IN_3},mate 5`);
  assert.equal((await kanju.solve(expecting)).met, false);
  assert.equal((await kanju.check(row)).status, "sound");
});

test("bad input and bad options are refused with their cause, and the next call works", async () => {
  await refuses(kanju.solve("8k/9/9/9/9/9/9/9/P7 b G"), /rank/);
  await refuses(kanju.solve("", { lang: "ja" }), /局面/);
  await refuses(kanju.solve(`${MATE_IN_1}\n${MATE_IN_3}`), /more than one/);
  await refuses(kanju.solve("x".repeat(17 << 20)), /16 MB/);
  await refuses(kanju.solve("works/a.kif"), /bytes/);
  await refuses(kanju.solve(), /expected a problem/);
  await refuses(kanju.solve(MATE_IN_3, 5), /options/);
  await refuses(kanju.solve(MATE_IN_3, { maxLength: 3 }), /max_length/);
  await refuses(kanju.solve(MATE_IN_3, { time: NaN }), /`time`/);
  await refuses(kanju.solve(MATE_IN_3, { signal: new AbortController() }), /`signal`/);
  await refuses(kanju.grade(MATE_IN_3), /answer/);
  await refuses(kanju.same([], { plies: 3 }), /plies/);
  await refuses(all(kanju.solveMany([], { length: "short" })), /`length`/);
  await refuses(all(kanju.solveMany([MATE_IN_3], { threads: 0 })), /`threads`/);
  assert.equal((await kanju.solve(MATE_IN_3, { time: Infinity, nodes: 1000n, threads: 16 })).length, 3);
});

test("a signal drops a search, a stop ends it with what it has, and neither touches another call", async () => {
  const [dropped, stopped, later] = [1, 2, 3].map(() => new AbortController());
  const reason = new Error("no longer needed");
  const long = Array.from({ length: 9 }, () => kanju.solve(ENDLESS, { time: 0, signal: dropped.signal }));
  const rejections = Promise.all(long.map((call) => assert.rejects(call, reason)));
  const quick = kanju.solve(MATE_IN_3);
  await sleep(200);
  dropped.abort(reason);
  await rejections;
  assert.equal((await quick).length, 3);
  await assert.rejects(kanju.solve(MATE_IN_3, { signal: dropped.signal }), reason);

  const endless = kanju.solve(ENDLESS, { time: 0, stop: stopped.signal });
  assert.equal((await kanju.grade(MATE_IN_3, ["1f5b+"])).result, "partial");
  const others = Array.from({ length: 8 }, () =>
    kanju.solve(ENDLESS, { time: 0, signal: later.signal }).catch(() => {}),
  );
  // Every worker is busy for ever, so this one is stopped while it waits.
  assert.equal((await kanju.solve(ENDLESS, { time: 0, stop: AbortSignal.timeout(50) })).limit, "cancelled");
  later.abort();
  await Promise.all(others);
  stopped.abort();
  const { verdict, limit } = await endless;
  assert.deepEqual([verdict, limit], ["unknown", "cancelled"]);
  assert.deepEqual(
    [dropped, stopped].flatMap(({ signal }) => getEventListeners(signal, "abort")),
    [],
  );
});

test("close aborts what is running or waiting, and a later call starts afresh", async () => {
  const calls = Array.from({ length: 10 }, () => assert.rejects(kanju.solve(ENDLESS), { name: "AbortError" }));
  const stalled = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
  const others = [kanju.same(stalled), kanju.find([ENDLESS]), all(kanju.solveMany(stalled))];
  calls.push(...others.map((call) => assert.rejects(call, { name: "AbortError" })));
  await sleep(50);
  calls.push(assert.rejects(kanju.solve(new Blob([ENDLESS])), { name: "AbortError" }));
  await kanju.close();
  await Promise.all(calls);
  assert.equal((await kanju.solve(MATE_IN_1)).length, 1);
});

test("a stream keeps its order, and a row that cannot be used does not end it", async () => {
  const rows = await all(kanju.solveMany([ENDLESS, "junk", MATE_IN_3, null, MATE_IN_1], { nodes: 30_000, threads: 2 }));
  assert.deepEqual(
    rows.map(({ verdict, length, error }) => [verdict, length, Boolean(error)]),
    [
      ["unknown", null, false],
      ["invalid", null, true],
      ["mate", 3, false],
      ["invalid", null, true],
      ["mate", 1, false],
    ],
  );
  const table = `id,sfen\nfirst,${MATE_IN_3}\nsecond,junk\nthird,${MATE_IN_1}`;
  assert.deepEqual(
    (await all(kanju.checkMany(table, { threads: 1 }))).map(({ id, status }) => [id, status]),
    [
      ["first", "sound"],
      ["second", null],
      ["third", (await kanju.check(MATE_IN_1)).status],
    ],
  );
});

test("a stream gets every line of a source that does not wait for it, and a stop ends each search", async () => {
  const lines = createInterface(Readable.from(`${ENDLESS}\n`.repeat(20)));
  const stream = kanju.solveMany(lines, { threads: 1, time: 0, stop: AbortSignal.timeout(300) });
  await sleep(50);
  assert.deepEqual(
    (await all(stream)).map(({ source, limit }) => `${source} ${limit}`),
    Array.from({ length: 20 }, (_, at) => `input ${at + 1} cancelled`),
  );
});

test("a stream reads only a little ahead, and closes its source when it is left", async () => {
  const source = { taken: 0, isClosed: false };
  function* endless() {
    try {
      for (; ; source.taken++) yield MATE_IN_1;
    } finally {
      source.isClosed = true;
    }
  }
  let given = 0;
  for await (const { length } of kanju.solveMany(endless(), { threads: 1 })) {
    assert.ok(length === 1 && source.taken < given + 100);
    if (++given === 300) break;
  }
  await sleep(0);
  assert.ok(source.isClosed);
});

test("a stream answers before its source goes on, passes on its error, and can be aborted", async () => {
  const failure = new Error("the source broke");
  let answered;
  async function* source() {
    yield MATE_IN_3;
    await new Promise((resolve) => (answered = resolve));
    throw failure;
  }
  const stream = kanju.solveMany(source(), { threads: 1 });
  assert.equal((await stream.next()).value.length, 3);
  answered();
  await assert.rejects(stream.next(), failure);

  const signal = AbortSignal.timeout(300);
  await assert.rejects(all(kanju.solveMany([ENDLESS], { time: 0, signal })), { name: "TimeoutError" });
});

test("read gives every work of its files, and same leaves out those that cannot be used", async () => {
  const works = await kanju.read([sample("tests/data/edo.tsv"), "junk"]);
  assert.deepEqual([works.length, works[0].id, Boolean(works.at(-1).error)], [102, "zukou-001", true]);
  const rows = [
    { sfen: MATE_IN_1, id: 1 },
    "# a comment",
    works.at(-1),
    "",
    { sfen: "k8/9/PG7/9/9/9/9/9/9 b G", id: 2n },
  ];
  const { groups, left_out } = await kanju.same(rows);
  assert.deepEqual(
    groups.map((group) => group.works.map(({ id, differences }) => [id, ...differences])),
    [[[1], ["2", "mirror"]]],
  );
  assert.deepEqual(
    left_out.map(({ source, error }) => [source, error]),
    [[works.at(-1).source, works.at(-1).error]],
  );
});

test("a new work is a problem with its solution", async () => {
  const [made] = (await kanju.extend(`${MATE_IN_1} 1 moves G*1b`, { nodes: 20_000 })).results;
  assert.deepEqual((await kanju.check(made)).recorded, made.line);
});
