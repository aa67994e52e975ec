// Writes docs/schema.json from the library's types, and the TypeScript types from that. Usage: node types.js

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { compile } from "json-schema-to-typescript";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const command = "run --quiet --locked --no-default-features --features schema --example schema".split(" ");
const schema = execFileSync("cargo", command, { cwd: path(""), encoding: "utf8", stdio: ["ignore", "pipe", 2] });
writeFileSync(path("docs/schema.json"), schema);

const bannerComment = "// Made from the library's types by `npm run types`.";
const options = { bannerComment, additionalProperties: false, style: { printWidth: 120 } };
writeFileSync(path("web/engine/api.d.ts"), await compile(JSON.parse(schema), "Kanju", options));
