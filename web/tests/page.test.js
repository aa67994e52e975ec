// The real page in Chromium. Build it first with scripts/web.sh, and the program with cargo test.
// CHROMIUM names the browser if it is not on the path. SCREENSHOTS names a folder for a picture of each state.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S";
const MARKUP = '</script><img src=x onerror="document.title=1"><b>詰</b>';
const titled = `作品名：${MARKUP}\n${readFileSync(join(root, "tests/data/files/stated-after-ending.kifu"), "utf8")}`;

const server = createServer((request, response) => {
  const name = request.url === "/" ? "/index.html" : request.url;
  try {
    const body = readFileSync(join(root, "target/web", name));
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const address = `http://127.0.0.1:${server.address().port}/`;
const executablePath =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium || command -v google-chrome"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking", "--disable-component-update"],
});
const folder = mkdtempSync(join(tmpdir(), "kanju-"));
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

test("the engine reads out a mate in 611 on a worker's stack", async () => {
  const sfen = readFileSync(join(root, "tests/data/edo.tsv"), "utf8").split("\nzukou-100\t")[1].split("\t")[0];
  const page = await browser.newPage();
  await page.goto(address);
  const answer = await page.evaluate(async (sfen) => {
    const engine = await (await import("/engine/kanju.js")).default();
    return new Promise((resolve) => {
      engine.addMessageListener((line) => line.startsWith("checkmate") && resolve(line));
      ["setoption name NodesLimit value 600000", `position sfen ${sfen}`, "go mate infinite"].forEach(
        engine.postMessage,
      );
    });
  }, sfen);
  await page.close();
  assert.ok(answer.split(" ").length > 611, answer);
});

const cell = (file, rank) => `#cell-${(rank - 1) * 9 + 9 - file}`;
const DEVICES = {
  desktop: { viewport: { width: 1200, height: 800 } },
  phone: { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
};
const CASES = process.env.SCREENSHOTS
  ? ["desktop en", "phone ja", "desktop ja", "phone en"]
  : ["desktop en", "phone ja"];

for (const [device, language] of CASES.map((name) => name.split(" "))) {
  const said = (english, japanese) => (language === "en" ? english : japanese);

  /** A test with a fresh page, which must raise no error and ask nothing of any other host. */
  const scene = (name, steps) =>
    test(name, async () => {
      const context = await browser.newContext({
        ...DEVICES[device],
        locale: language,
        permissions: ["clipboard-read", "clipboard-write"],
      });
      const [page, faults] = [await context.newPage(), []];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on(
        "request",
        (request) => /^http/.test(request.url()) && !request.url().startsWith(address) && faults.push(request.url()),
      );
      await page.goto(address);
      const press = async (...selectors) => {
        for (const selector of selectors) await page[device === "phone" ? "tap" : "click"](selector);
      };
      const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
      const copied = async (selector) => {
        await press(selector, "#notice");
        return page.evaluate(() => navigator.clipboard.readText());
      };
      const open = async (text) => {
        await page.setInputFiles("#file", { name: "a.kif", mimeType: "text/plain", buffer: Buffer.from(text) });
        await page.locator("#tab-edit[aria-pressed=true], #notice:not(:empty)").first().waitFor();
        if (await page.isVisible("#notice")) return page.textContent("#notice").finally(() => press("#notice"));
      };
      const shoot = async (state) => {
        assert.ok(
          await page.evaluate((width) => document.documentElement.scrollWidth <= width, DEVICES[device].viewport.width),
          `${state} is too wide`,
        );
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: join(process.env.SCREENSHOTS, `${state}-${device}-${language}.png`),
            fullPage: device === "phone",
          });
      };
      try {
        await steps({ page, context, press, shows, copied, open, shoot });
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });

  describe(`${device}, ${language}`, () => {
    scene(
      "one click solves the example, which steps, and a reload loses nothing",
      async ({ page, context, press, shows, shoot }) => {
        await shows("#title", said("Zukō", "図巧"));
        await shoot("first");
        await press("#solve");
        await shows(".headline", said("Mate in 21", "21手詰"));
        await press("[name=forward]", "[name=forward]", "[name=forward]", "[name=back]");
        await shows(".caption", said("2. △K-8d", "2. △８四玉"));
        assert.equal(await page.locator("svg .last").count(), 1);
        await shoot("solved");
        await press(".branch .move >> nth=0");
        await page.keyboard.press("End");
        const [caption, board] = [await page.textContent(".caption"), await page.getAttribute("svg", "aria-label")];
        assert.doesNotMatch(caption, /^(2|21)\. /);
        await page.evaluate(() => navigator.serviceWorker.ready);
        await context.setOffline(true);
        await page.reload();
        await shows(".caption", caption);
        assert.equal(await page.getAttribute("svg", "aria-label"), board);
        await press("#language");
        await shows(".headline", said("21手詰", "Mate in 21"));
      },
    );

    scene(
      "a position is set up, explained while invalid, and never keeps a stale verdict",
      async ({ page, press, shows, copied, shoot }) => {
        await press("#tab-edit", "#clear", "#tool-h", cell(5, 1), "#tool-G", cell(5, 3), cell(5, 5));
        await shows("#fault", said("two unpromoted pawns", "二歩"));
        assert.equal(await page.locator("svg .flagged").count(), 2);
        assert.ok(await page.isDisabled("#solve"));
        await shoot("invalid");
        await press("#undo", "#add-2");
        assert.equal(await copied("#copy-sfen"), "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
        await shoot("edit");
        await press("#solve");
        await shows(".headline", said("Mate in 1", "1手詰"));
        await press("#tab-edit", "#tool-", cell(5, 3), cell(5, 4), cell(5, 4), cell(5, 4));
        await page.focus(cell(1, 9));
        for (const key of ["ArrowLeft", "Shift+S", "ArrowUp", "l", "Delete"]) await page.keyboard.press(key);
        await page.reload();
        assert.match(await copied("#copy-sfen"), /^4k4\/9\/9\/4\+P4\/9\/9\/9\/9\/7s1 b G/);
        await press("#tab-result");
        assert.equal(await page.locator(".headline").count(), 0);
      },
    );

    scene(
      "a check shows its findings as they come, and can be stopped",
      async ({ page, press, shows, open, shoot }) => {
        await open("4k4/9/4P4/9/9/9/9/9/9 b RB4G2S5P");
        await press("#check");
        await shows(".fault", said("a cook", "余詰"));
        await shoot("checking");
        await press("#stop");
        await shows("#status", said("Stopped", "中止しました"));
        await press(".fault .move >> nth=0");
        await open("k8/9/2G6/9/9/9/8p/9/9 b SN");
        await page.check("#full");
        await press("#check");
        await shows(".headline", said("Status: sound", "判定：完全作"));
        assert.equal(await page.locator("svg .flagged").count(), 1);
        await press(".branch .move >> nth=0");
        await shoot("checked");
      },
    );

    scene("an edit ends the search of the old position", async ({ page, press, open }) => {
      await open("4k4/9/9/9/9/9/9/9/9 b B4G2S9P");
      await press("#solve", "#tab-edit");
      assert.ok(await page.isVisible("#stop"));
      await press("#take-6");
      assert.ok(!(await page.isVisible("#stop")));
    });

    scene("the user solves, and Kanju defends and judges", async ({ page, press, shows, open, shoot }) => {
      await open(MATE_IN_3);
      await press("#tab-play", "#held-3", cell(5, 2));
      await shows("#verdict", said("Wrong at ply 1", "不正解"));
      await press("#take-back", cell(1, 6), cell(5, 2));
      await shoot("promoting");
      await press("[id='choice-1f5b+']");
      await shows("#verdict", said("Right so far", "ここまで正解"));
      const isLeft = (await page.getAttribute(cell(4, 1), "aria-label")).endsWith(said("empty", "空き"));
      await press("#held-3", cell(isLeft ? 4 : 6, 2));
      await shows("#verdict.good", said("Correct", "正解です"));
      await shoot("played");
    });

    scene(
      "a bad file is refused, and a title stays text in the page, its link and its files",
      async ({ page, context, press, shows, copied, open, shoot }) => {
        assert.match(
          await open(readFileSync(join(root, "tests/data/files/bad-rank-missing.kifu"))),
          said(/line 8: rank 5 is missing/, /8行目：5段目/),
        );
        await shows("#title", said("Zukō", "図巧"));
        await page.evaluate((text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }, titled);
        await shows("#title", MARKUP);
        await shoot("markup");
        const link = await copied("#share");
        for (const [id, content] of [
          ["#save-kif", "５二角成(16)"],
          ["#save-svg", "<svg xmlns"],
        ]) {
          const [download] = await Promise.all([page.waitForEvent("download"), press(id)]);
          assert.ok(readFileSync(await download.path(), "utf8").includes(content));
        }
        await press("#example");
        const other = await context.newPage();
        await other.goto(link);
        await other.click("#check");
        await other.locator(".headline.good").waitFor();
        assert.deepEqual([await other.textContent("#title"), await other.locator("img, b").count()], [MARKUP, 0]);
        await other.goto(`${address}#v=2&sfen=x`);
        await other.locator("#notice", { hasText: said("newer", "新しい版") }).waitFor();
      },
    );

    scene("links and saved state of version 1 open", async ({ page, press, shows, copied }) => {
      const setup = {
        cells: "....h".padEnd(22, ".") + "G".padEnd(59, "."),
        hands: [0, 0, 1, ...Array(11).fill(0)],
        white: false,
        rest: true,
      };
      const work = { setup, solution: ["G*5b"], stated: 1, headers: [], title: "kept" };
      const state = {
        version: 1,
        language,
        mode: "edit",
        work,
        past: [],
        future: [],
        seconds: 10,
        full: false,
        result: null,
        attempt: { moves: [], grade: "", message: null },
      };
      await page.addInitScript((text) => sessionStorage.setItem("kanju", text), JSON.stringify(state));
      await page.reload();
      await shows("#title", "kept");
      await page.goto(`${address}#v=1&sfen=7lk%2F7p1%2F9%2F9%2F9%2F9%2F9%2F9%2F9+b+L+1&stated=1&title=linked`);
      await shows("#title", "linked");
      assert.equal(await copied("#copy-sfen"), "7lk/7p1/9/9/9/9/9/9/9 b L 1");
      await press("#undo");
      assert.match(await copied("#copy-sfen"), /^4k4\/9\/4P4/);
    });

    scene("a saved report steps with no engine, and its index leads to it", async ({ page, press, shows, shoot }) => {
      const [input, output] = [join(folder, "a#b.kifu"), join(folder, device + language)];
      writeFileSync(input, titled);
      const game = "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1 moves G*4a 5a4a 5c5b G*5h";
      const kanju = (...words) => spawnSync(join(root, "target/debug/kanju"), [...words, "--lang", language]);
      kanju("check", input, "4k4/9 b G", "9/6+B1k/9/9/9/9/9/9/9 b G", "--full", "--html", output);
      kanju("scan", game, "--html", `${output}.html`);
      await page.goto(pathToFileURL(join(output, "index.html")).href);
      await shoot("index");
      await press("a >> nth=0");
      await shows("h1", MARKUP);
      await press("[name=last]");
      await shows(".caption", "3. ▲");
      assert.equal(await page.locator("img, b").count(), 0);
      await shoot("report");
      await page.goto(pathToFileURL(`${output}.html`).href);
      await press(".finding .move");
      await shows(".caption", said("1. ▲G*5b", "1. ▲５二金"));
      await shoot("game");
    });
  });
}
