// Writes docs/schema.json and the TypeScript types, from the library's own. Usage: node types.js

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { compile } from "json-schema-to-typescript";

const path = (/** @type {string} */ relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const command = "run --quiet --locked --no-default-features --features schema --example schema".split(" ");
const schemaOf = (/** @type {string[]} */ ...words) =>
  execFileSync("cargo", [...command, ...words], { cwd: path(""), encoding: "utf8", stdio: ["ignore", "pipe", 2] });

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

/**
 * The compiler passes over a definition that nothing refers to, as those for `read` and `same`. So they are made roots.
 * @param {string} text
 * @returns {Promise<string>}
 */
function typesOf(text) {
  const schema = JSON.parse(text, withLoneRef);
  const unused = Object.keys(schema.$defs).filter((name) => !text.includes(`"#/$defs/${name}"`));
  schema.anyOf.push(...unused.map((name) => ({ $ref: `#/$defs/${name}` })));
  return compile(schema, "Kanju", options);
}

const promised = schemaOf();
writeFileSync(path("docs/schema.json"), promised);
writeFileSync(path("web/engine/api.d.ts"), await typesOf(promised));
// With no export the types are global, so the scripts' comments can name them.
writeFileSync(path("web/viewer/library.d.ts"), (await typesOf(schemaOf("page"))).replaceAll(/^export /gm, ""));
