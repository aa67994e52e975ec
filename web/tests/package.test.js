// The npm package as a user gets it: packed, installed outside the checkout, and used as docs/javascript.md shows.
// Build it first with scripts/web.sh, or name a tarball in KANJU_TARBALL.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import * as vite from "vite";

import { launchChromium, root, sample, serve } from "./site.js";

const project = mkdtempSync(join(tmpdir(), "kanju-user-"));
after(() => rmSync(project, { recursive: true }));
const write = (name, text) => writeFileSync(join(project, name), text);

/** Gives what the program prints. It must end by itself, and print no warning. */
async function run(program, ...words) {
  const running = promisify(execFile)(program, words, { cwd: project, timeout: 240_000 });
  const { stdout, stderr } = await running.catch((error) => assert.fail(`${error.message}\n${error.stdout}`));
  assert.equal(stderr, "");
  return stdout.trim();
}

const tarball = process.env.KANJU_TARBALL ?? (await run(process.execPath, join(root, "web/tools/pack.js")));
write("package.json", '{ "type": "module", "private": true }');
await run("npm", "install", "--silent", "--offline", "--no-audit", "--no-fund", tarball);
cpSync(join(root, "examples"), join(project, "examples"), { recursive: true });

const manual = sample("docs/javascript.md");
const blocks = (kind) =>
  [...manual.matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const examples = blocks("js");
examples.forEach((code, number) => write(`example-${number}.js`, code));
const [gradingPage] = blocks("html");
write("index.html", gradingPage);

const browser = await launchChromium();
after(() => browser.close());

/** Plays a wrong move and then the solution in the manual's page. */
async function play(t, address) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("pageerror", (error) => t.diagnostic(String(error)));
  await page.goto(address);
  await page.waitForSelector("svg");
  const start = await page.innerHTML("#board");
  const answer = async (move, said) => {
    await page.fill("input", move);
    await page.press("input", "Enter");
    await page.locator("output", { hasText: said }).waitFor();
  };
  await answer("S*5b", /escapes by △\S+ ▲\S+ △/);
  await answer("junk", "junk");
  await answer("５二角成", "Right so far");
  await page.waitForFunction((start) => document.getElementById("board").innerHTML !== start, start);
  await answer("S*4b", "Correct");
}

test("it has its licences, and no dependencies", () => {
  const installed = (name) => readFileSync(join(project, "node_modules/kanju", name), "utf8");
  for (const name of ["LICENSE", "THIRD-PARTY-NOTICES.txt"]) assert.equal(installed(name), sample(name));
  const { version, dependencies } = JSON.parse(installed("package.json"));
  assert.deepEqual([sample("Cargo.toml").includes(`\nversion = "${version}"`), dependencies], [true, undefined]);
});

test("the manual's examples print what their comments say", async () => {
  assert.ok(examples.length >= 5);
  for (const [number, code] of examples.entries()) {
    const said = [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line);
    assert.deepEqual((await run(process.execPath, `example-${number}.js`)).split("\n"), said);
  }
});

test("its types fit the examples, and refuse what the functions would", async () => {
  write("uses.ts", sample("web/tests/api.types.ts").replace("../engine/package.js", "kanju"));
  const compilerOptions = {
    strict: true,
    checkJs: true,
    allowJs: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    types: ["node"],
    typeRoots: [join(root, "web/node_modules/@types")],
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions, include: ["*.js", "*.ts"] }));
  assert.equal(await run(join(root, "web/node_modules/.bin/tsc")), "");
});

const warnings = [];
const customLogger = { ...vite.createLogger("silent"), warn: (text) => warnings.push(text) };
const settings = { root: project, configFile: false, customLogger };

test("the grading page works once Vite has built it, under a folder of a site", async (t) => {
  assert.ok(gradingPage.split("\n").length <= 36);
  await vite.build({ ...settings, base: "/puzzles/", logLevel: "warn" });
  assert.deepEqual(warnings, []);
  const server = await vite.preview({ ...settings, base: "/puzzles/", preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await play(t, server.resolvedUrls.local[0]);
});

test("the grading page works in Vite's server for development", async (t) => {
  const server = await vite.createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await play(t, (await server.listen()).resolvedUrls.local[0]);
});

test("the grading page works with no bundler, and the package on another host", async (t) => {
  const host = await serve(undefined, undefined, { "access-control-allow-origin": "*" }, project);
  const imported = (_, page) => String(page).replace('"kanju"', `"${host.address}node_modules/kanju/index.js"`);
  const site = await serve(undefined, imported, {}, project);
  t.after(() => [host, site].forEach(({ close }) => close()));
  await play(t, site.address);
});
