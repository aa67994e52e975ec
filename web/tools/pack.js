// Packs the npm package from what scripts/web.sh has built, and prints the tarball's path. Usage: node pack.js FOLDER

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const cargo = readFileSync(path("Cargo.toml"), "utf8");
const fact = (/** @type {string} */ name) => new RegExp(`^${name} = "(.*)"`, "m").exec(cargo)?.[1];

const manifest = {
  name: "kanju",
  version: fact("version"),
  description: "Solves, checks, grades and makes tsume shogi problems, in Node.js and in a browser",
  keywords: ["shogi", "tsume", "solver", "puzzle", "usi", "wasm"],
  license: fact("license"),
  repository: fact("repository"),
  type: "module",
  engines: { node: ">=20" },
  types: "./package.d.ts",
  exports: {
    ".": { types: "./package.d.ts", default: "./index.js" },
    "./usi": { types: "./usi.d.ts", default: "./kanju.js" },
    "./package.json": "./package.json",
  },
};

const destination = resolve(process.argv[2] ?? ".");
const folder = mkdtempSync(join(tmpdir(), "kanju-pack-"));
try {
  cpSync(path("target/web/engine"), folder, { recursive: true });
  for (const name of ["package.d.ts", "usi.d.ts", "api.d.ts"]) {
    cpSync(path(`web/engine/${name}`), join(folder, name));
  }
  for (const name of ["LICENSE", "THIRD-PARTY-NOTICES.txt"]) {
    cpSync(path(name), join(folder, name));
  }
  // The README links to the rest of the manual, which says what the options and the results mean.
  cpSync(path("docs"), join(folder, "docs"), { recursive: true, filter: (name) => !name.endsWith(".png") });
  const manual = readFileSync(path("docs/javascript.md"), "utf8");
  writeFileSync(join(folder, "README.md"), manual.replaceAll(/\]\((?=\w+\.md)/g, "](docs/"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  mkdirSync(destination, { recursive: true });
  const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: folder });
  console.log(join(destination, String(name).trim()));
} finally {
  rmSync(folder, { recursive: true });
}
