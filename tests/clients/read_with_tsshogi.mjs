// Reads the KIF that Kanju writes with tsshogi, and compares its moves and branches with Kanju's JSON.
// Usage: node read_with_tsshogi.mjs KANJU FOLDER_WITH_NODE_MODULES

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [kanju, modules] = process.argv.slice(2);
const { importKIF, RecordMetadataKey } = createRequire(resolve(modules, "index.js"))("tsshogi");
const folder = mkdtempSync(join(tmpdir(), "kanju-"));
const run = (...words) => JSON.parse(spawnSync(kanju, [...words, "--json"], { encoding: "utf8" }).stdout);

function written(command, input, name) {
  const path = join(folder, name);
  const result = run(command, input, "--kif", path);
  const text = new TextDecoder(name.endsWith(".kif") ? "shift_jis" : "utf-8").decode(readFileSync(path));
  const record = importKIF(text);
  assert(!(record instanceof Error), String(record));
  assert.equal(record.initialPosition.sfen, result.sfen);

  // Every path from the start to a leaf, the main line first.
  const paths = [];
  const walk = (node, moves) => {
    if (!node.next) paths.push(moves);
    for (let child = node.next; child; child = child.branch) {
      assert(child.isFirstBranch || child.comment, "a branch has no comment");
      // An ending, such as 詰み, has no USI text.
      walk(child, moves.concat(child.move.usi ?? []));
    }
  };
  walk(record.first, []);
  assert.deepEqual(paths[0], result.line);
  assert.equal(paths.length, text.split("変化：").length);
  // A branch hung on the wrong move would be illegal, or would end neither in mate nor back in the main line.
  const boardAfter = (moves) => {
    const position = record.initialPosition.clone();
    moves.forEach((move) => assert(position.doMove(position.createMoveByUSI(move)), moves.join(" ")));
    return position.sfen.split(" ", 2).join(" ");
  };
  const mainBoards = result.line.map((_, plies) => boardAfter(result.line.slice(0, plies)));
  for (const moves of paths.filter((moves) => !mainBoards.includes(boardAfter(moves)))) {
    assert.equal(run("solve", `${result.sfen} moves ${moves.join(" ")}`, "--checked-side-defends").length, 0);
  }
  return { result, record, paths, text };
}

const zukou = fileURLToPath(new URL("../data/files/plain-sjis.kif", import.meta.url));
for (const name of ["solved.kif", "solved.kifu"]) {
  const { record, paths } = written("solve", zukou, name);
  assert.equal(record.metadata.getStandardMetadata(RecordMetadataKey.AUTHOR), "伊藤看寿");
  assert(paths.length > 10);
}
written("solve", "9/9/9/b8/9/9/4s4/9/3SKS3 w s 1", "white.kif");

const { result, paths, text } = written("check", "k8/2K6/9/9/9/9/9/9/9 b Rl 1", "cooked.kif");
assert(result.findings.length > 3);
for (const { ply, line } of result.findings) {
  const shown = [...result.line.slice(0, ply - 1), ...line].join();
  // Drops along one line share a branch, whose comment names the others.
  const isTwin = line[0].includes("*") && new RegExp(`(likewise|other mates begin with).*${line[0].replace("*", "\\*")}`).test(text);
  assert(isTwin || paths.some((moves) => moves.join() === shown), shown);
}
assert(paths.length > 3);
rmSync(folder, { recursive: true });
console.log("tsshogi: moves and branches agree");
