// Serves the built page, and beside it the tests' own files. Build it first with scripts/web.sh.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export const sample = (name) => readFileSync(join(root, name), "utf8");

/**
 * `hear` gets the body of each POST, `alter` may change each file, and `headers` go with each. Like many hosts, it
 * redirects /index.html.
 */
export async function serve(
  hear = () => {},
  alter = (name, body) => body,
  headers = {},
  folder = join(root, "target/web"),
) {
  const server = createServer(async (request, response) => {
    const name = request.url === "/" ? "/index.html" : request.url;
    if (request.url === "/index.html") {
      return response.writeHead(308, { location: "/" }).end();
    }
    if (request.method === "POST") {
      hear(Buffer.concat(await request.toArray()).toString());
      return response.end();
    }
    if (name === "/favicon.ico") {
      return response.writeHead(204).end();
    }
    try {
      const body = readFileSync(join(/^\/(web\/)?tests\//.test(name) ? root : folder, name));
      response
        .writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain", ...headers })
        .end(alter(name, body));
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/`, close };
}

/** The headless shell has the same engine as the whole browser, and takes half the time. */
export function launchChromium({ isWhole = false } = {}) {
  const shell = isWhole ? [] : ["chromium-headless-shell"];
  return chromium.launch({
    executablePath: program("CHROMIUM", ...shell, "chromium", "google-chrome"),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}

/** The first of these programs that is on the path, unless the environment's `variable` names one. */
export function program(variable, ...names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env[variable] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}
