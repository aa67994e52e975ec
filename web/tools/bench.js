// Runs `kanju bench` in a built engine. Usage: node bench.js FOLDER

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { compile, spawn } from "../engine/module.js";

const runner = spawn(await compile(pathToFileURL(resolve(process.argv[2], "kanju.wasm"))), ({ say, failure }) => {
  console.log(say ?? failure ?? "");
  if (say === undefined) {
    process.exitCode = failure ? 1 : 0;
    runner.end();
  }
});
runner.send({ call: "bench" });
