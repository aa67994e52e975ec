// Bundles a script with its libraries and their licences.
// Usage: node bundle.js report, for the viewer of saved reports; or node bundle.js page FILE.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const isPage = process.argv[2] === "page";
const libraries = isPage ? ["preact/LICENSE", "idb-keyval/LICENCE", "fflate/LICENSE"] : ["preact/LICENSE"];
const licence = (/** @type {string} */ file) =>
  `${file}:\n${readFileSync(path(`node_modules/${file}`), "utf8").trim()}`;

await build({
  absWorkingDir: path(""),
  entryPoints: [isPage ? "page/app.jsx" : "viewer/report.jsx"],
  outfile: isPage ? process.argv[3] : path("viewer/report.bundle.js"),
  bundle: true,
  format: "esm",
  charset: "utf8",
  minify: true,
  // The engine finds its worker beside itself.
  external: ["../engine/module.js"],
  banner: { js: `/* Made by web/tools/bundle.js. It includes:\n\n${libraries.map(licence).join("\n\n")}\n*/` },
});
