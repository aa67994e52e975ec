// Solves the works of `kanju bench` in a built engine, and prints their total. Usage: node bench.js FOLDER

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {typeof import("../engine/index.js")} */
const { solve } = await import(pathToFileURL(resolve(process.argv[2], "index.js")).href);
const works = readFileSync(new URL("../../src/bin/kanju/cli/bench.tsv", import.meta.url), "utf8");
const total = { nodes: 0, seconds: 0 };
for (const [name, sfen] of works.split("\n").map((row) => row.split("\t"))) {
  if (sfen) {
    const { verdict, nodes, seconds } = await solve(sfen, {
      length: "any",
      hash: 256,
      time: 0,
      defender_hand: "given",
    });
    console.log(`${name} ${verdict} ${seconds.toFixed(3)} s ${nodes} nodes`);
    total.nodes += nodes;
    total.seconds += seconds;
  }
}
const speed = Math.round(total.nodes / total.seconds);
console.log(`total ${total.seconds.toFixed(3)} s ${total.nodes} nodes ${speed} nodes/s`);
