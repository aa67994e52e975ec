// Solves the works of `kanju bench` in a built engine, and prints their total. Usage: node bench.js FOLDER

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { compile, instantiate } from "../engine/module.js";

const call = await instantiate(await compile(pathToFileURL(resolve(process.argv[2], "kanju.wasm"))));
const works = readFileSync(new URL("../../src/bin/kanju/cli/bench.tsv", import.meta.url), "utf8");
const total = { nodes: 0, seconds: 0 };
for (const [name, sfen] of works.split("\n").map((row) => row.split("\t"))) {
  if (sfen) {
    /** @type {import("../engine/api.js").Request} */
    const request = { command: "solve", sfen, length: "any", hash: 256, time: 0, defender_hand: "given" };
    /** @type {import("../engine/api.js").SolveObject} */
    const { verdict, nodes, seconds } = call({ call: "request", request });
    console.log(`${name} ${verdict} ${seconds.toFixed(3)} s ${nodes} nodes`);
    total.nodes += nodes;
    total.seconds += seconds;
  }
}
const speed = Math.round(total.nodes / total.seconds);
console.log(`total ${total.seconds.toFixed(3)} s ${total.nodes} nodes ${speed} nodes/s`);
