// The main jobs in three browsers. CHROMIUM, FIREFOX and WEBKIT_DRIVER name programs that are not on the path.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { ISOLATION, launchChromium, program, serve } from "./site.js";

const QUIET_FIREFOX = [
  "app.update.enabled",
  "network.captive-portal-service.enabled",
  "network.connectivity-service.enabled",
  "datareporting.policy.dataSubmissionEnabled",
];

/** Starts a program with a home of its own. It ends with the test, and so do its children. */
function launch(t, command, words, preferences = {}) {
  const home = mkdtempSync(join(tmpdir(), "kanju-"));
  const settings = [...QUIET_FIREFOX.map((name) => [name, false]), ...Object.entries(preferences)];
  writeFileSync(join(home, "user.js"), settings.map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  // WebKitGTK shares memory between workers only when it is told to.
  const env = { ...process.env, HOME: home, JSC_useSharedArrayBuffer: "1" };
  const child = spawn(command, words(home), { detached: true, stdio: "ignore", env });
  t.after(async () => {
    process.kill(-child.pid);
    await once(child, "exit");
    rmSync(home, { recursive: true, maxRetries: 10 });
  });
}

const BROWSERS = {
  async Chromium(t, url) {
    const browser = await launchChromium({ isWhole: true });
    t.after(() => browser.close());
    await (await browser.newPage()).goto(url, { waitUntil: "commit" });
  },
  async Firefox(t, url, preferences) {
    launch(
      t,
      program("FIREFOX", "firefox-esr", "firefox"),
      (home) => ["--headless", "--profile", home, url],
      preferences,
    );
  },
  async WebKit(t, url) {
    const free = await serve();
    free.close();
    const driver = program("WEBKIT_DRIVER", "WebKitWebDriver");
    launch(t, "xvfb-run", () => ["--auto-servernum", driver, `--port=${new URL(free.address).port}`]);
    const ask = async (path, body) =>
      (await fetch(free.address + path, { method: "POST", body: JSON.stringify(body) })).json();
    while (!(await fetch(`${free.address}status`).catch(() => false))) await sleep(100, null, { signal: t.signal });
    const { value } = await ask("session", { capabilities: { alwaysMatch: { pageLoadStrategy: "none" } } });
    assert.ok(value.sessionId, JSON.stringify(value));
    await ask(`session/${value.sessionId}/url`, { url });
  },
};

/** Gives what came of each job. */
async function outcomes(t, start, hash, headers) {
  let hear;
  const heard = new Promise((resolve) => (hear = resolve));
  const { address, close } = await serve(hear, undefined, headers);
  t.after(close);
  await start(`${address}web/tests/jobs.html${hash}`);
  return Object.entries(JSON.parse(await heard));
}

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`the main jobs work in ${name}`, { timeout: 600_000 }, async (t) => {
    const all = await outcomes(t, (url) => start(t, url), "");
    assert.deepEqual(
      all.filter(([, outcome]) => outcome !== "done"),
      [],
    );
    assert.equal(all.length, 5);
  });

  test(
    `searches work on several threads in ${name}`,
    { timeout: 240_000, skip: availableParallelism() < 2 },
    async (t) => {
      const all = await outcomes(t, (url) => start(t, url), "#threads", ISOLATION);
      assert.deepEqual(
        all.map(([, outcome]) => outcome),
        Array(4).fill("done"),
      );
    },
  );
}

test("with all storage blocked in Firefox, the page works and says so", { timeout: 600_000 }, async (t) => {
  const start = (url) => BROWSERS.Firefox(t, url, { "network.cookie.cookieBehavior": 2 });
  assert.deepEqual(await outcomes(t, start, "#blocked"), [["work without storage", "done"]]);
});
