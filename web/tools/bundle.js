// Bundles a script with its libraries and their licences.
// Usage: node bundle.js report, for the viewer of saved reports; or node bundle.js page FILE.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const isPage = process.argv[2] === "page";
const outfile = isPage ? process.argv[3] : path("viewer/report.bundle.js");
const { packages } = JSON.parse(readFileSync(path("package-lock.json"), "utf8"));

/**
 * @param {string} library
 * @returns {string}
 */
function licence(library) {
  const folder = `node_modules/${library}`;
  const file = readdirSync(path(folder)).find((name) => /^licen[cs]e/i.test(name));
  // Only the licences of "dependencies" are checked, and named in the notices.
  if (!file || packages[folder].dev) {
    throw new Error(`${library} is bundled, so it must be among the dependencies and have a licence file`);
  }
  return `${library}/${file}:\n${readFileSync(path(`${folder}/${file}`), "utf8").trim()}`;
}

const { metafile, outputFiles } = await build({
  absWorkingDir: path(""),
  entryPoints: [isPage ? "page/app.jsx" : "viewer/report.jsx"],
  outfile,
  write: false,
  metafile: true,
  bundle: true,
  format: "esm",
  charset: "utf8",
  minify: true,
  // The npm package is served as it is, since it is also the engine for web GUIs.
  external: ["../engine/*"],
});
const libraryOf = (/** @type {string} */ file) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [];
const licences = [...new Set(Object.keys(metafile.inputs).flatMap(libraryOf))].sort().map(licence);
writeFileSync(
  outfile,
  `/* Made by web/tools/bundle.js. It includes:\n\n${licences.join("\n\n")}\n*/\n${outputFiles[0].text}`,
);
