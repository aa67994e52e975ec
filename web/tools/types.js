// Writes docs/schema.json from the library's types, and the TypeScript types from that. Usage: node types.js

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { compile } from "json-schema-to-typescript";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const command = "run --quiet --locked --no-default-features --features schema --example schema".split(" ");
const schema = execFileSync("cargo", command, { cwd: path(""), encoding: "utf8", stdio: ["ignore", "pipe", 2] });
writeFileSync(path("docs/schema.json"), schema);

/**
 * The compiler loses a `$ref`, or its name, if anything stands beside it. So it is moved into an `allOf`.
 * @param {string} _
 * @param {any} node
 * @returns {unknown}
 */
function withLoneRef(_, node) {
  if (!node?.$ref || Object.keys(node).length === 1) {
    return node;
  }
  const { $ref, description, ...rest } = node;
  return { description, allOf: rest.properties ? [{ $ref }, rest] : [{ $ref }] };
}

const bannerComment = "// Made from the library's types by `npm run types`.";
const options = { bannerComment, additionalProperties: false, style: { printWidth: 120 } };
writeFileSync(path("web/engine/api.d.ts"), await compile(JSON.parse(schema, withLoneRef), "Kanju", options));
