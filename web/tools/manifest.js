// Prints the `engine.json` of a built engine, from what it declares. Usage: node manifest.js FOLDER

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { instantiate } from "../engine/module.js";
import { compile } from "../engine/spawn.js";

/** @type {string[]} */
const lines = [];
const module = await compile(pathToFileURL(resolve(process.argv[2], "kanju.wasm")));
const call = await instantiate(module, ({ say = "" }) => lines.push(say));
call({ call: "usi-line", line: "usi" });
call({ call: "usi-advance" });
const after = (/** @type {string} */ start) =>
  lines.filter((line) => line.startsWith(start)).map((line) => line.slice(start.length));

const options = after("option name ").map((line) => {
  const [name, , type, , value, ...rest] = line.split(" ");
  const values = rest.filter((_, at) => at % 2 === 1);
  return type === "spin"
    ? { name, type, default: +value, min: +values[0], max: +values[1] }
    : { name, type, default: value, vars: type === "combo" ? values : undefined };
});
// GUIs save the preset's id, so it must never change.
const presets = [{ id: "kanju-v1", displayName: "Kanju", values: { Threads: 1 } }];
const [[name], [author]] = [after("id name "), after("id author ")];
const manifest = {
  abi: "shogihome-wasm-engine/1",
  module: "kanju.js",
  moduleFormat: "esm",
  name,
  author,
  options,
  presets,
};
console.log(JSON.stringify(manifest, null, 2));
