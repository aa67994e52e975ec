// What the page is for. Build it first with scripts/web.sh, and the program with cargo test.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { COOKED, MATE_IN_3, address, cell, scene } from "./scene.js";
import { root, sample } from "./site.js";

const MARKUP = '</script><img src=x onerror="document.title=1"><b>詰</b>';
const titled = `作品名：${MARKUP}\n${sample("tests/data/files/stated-after-ending.kifu")}`;
const folder = mkdtempSync(join(tmpdir(), "kanju-"));
after(() => rmSync(folder, { recursive: true }));

scene(
  "one click solves the example, which steps, and a reload offline loses nothing",
  async ({ page, context, press, shows }) => {
    await press("#solve");
    await shows(".headline", "Mate in 21");
    await press("[name=forward]", "[name=forward]", "[name=forward]", "[name=back]");
    await shows(".caption", "2. △K-8d");
    await press(".branch .move >> nth=0");
    const branch = await page.textContent(".caption");
    await press("[name=back]", "[name=back]", "[name=forward]", "[name=forward]");
    assert.equal(await page.textContent(".caption"), branch);
    assert.notEqual(branch, "2. △K-8d");
    await page.keyboard.press("End");
    const [caption, board] = [await page.textContent(".caption"), await page.getAttribute(".board svg", "aria-label")];
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await shows(".caption", caption);
    assert.equal(await page.getAttribute(".board svg", "aria-label"), board);
    assert.ok(await page.evaluate(() => crossOriginIsolated));
    await press("#language");
    await shows(".headline", "21手詰");
  },
);

scene("the editor has a board editor's habits", async ({ page, press, shows, copied, open }) => {
  const board = async () => (await copied("#copy-sfen")).split(" ")[0];
  const focused = () => page.evaluate(() => document.activeElement.id);
  await press("#tab-edit", "#clear", "#tool-h", cell(5, 1), "#tool-G", cell(5, 3), cell(5, 5));
  await shows("#message", "The attacker has two unpromoted pawns on file 5");
  assert.equal(await page.locator("svg .flagged").count(), 2);
  assert.ok(await page.isDisabled("#solve"));
  await press("#tool-C", cell(5, 5));
  assert.equal(await board(), "4k4/9/4P4/9/4G4/9/9/9/9");
  await page.keyboard.press("Escape");
  await page.dragAndDrop(cell(5, 5), cell(1, 1));
  await page.dragAndDrop("#tool-d", cell(9, 9));
  await page.dragAndDrop(cell(5, 3), "h1");
  assert.equal(await board(), "4k3G/9/9/9/9/9/9/9/s8");
  await press(cell(1, 1));
  await page.keyboard.press("Escape");
  await press(cell(1, 2));
  for (const key of ["Control+z", "Control+z", "Control+y"]) await page.keyboard.press(key);
  assert.equal(await board(), "4k3G/9/4P4/9/9/9/9/9/s8");
  await page.focus(cell(1, 9));
  for (const key of ["ArrowLeft", "Shift+S", "ArrowUp", "l", "+", "ArrowUp", "n", "Delete"])
    await page.keyboard.press(key);
  assert.equal(await focused(), cell(2, 7).slice(1));
  assert.equal(await board(), "4k3G/9/4P4/9/9/9/9/7+L1/s6s1");

  await open(MATE_IN_3);
  await press("#tab-play", cell(1, 6), cell(5, 2), "[id='choice-1f5b+']");
  await shows("#message", "Right so far");
  assert.equal(await focused(), cell(5, 2).slice(1));
  await open("4k4/9/4P4/9/4P4/9/9/9/9 b G");
  assert.equal(await page.locator("svg .flagged").count(), 2);
  await press("#erase-tool", cell(5, 5));
  assert.equal(await copied("#copy-sfen"), "4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1");
});

scene(
  "a work keeps all that is said about it through an edit, and Undo brings back the rest",
  async ({ page, press, shows, open, saved }) => {
    await open(MATE_IN_3);
    await press("#tab-work");
    for (const [id, text] of [
      ["title-field", "銀三枚"],
      ["composer-field", "某"],
      ["stated", "3"],
      ["comments", "古典"],
    ])
      await page.fill(`#${id}`, text);
    await page.fill("#solution", "52角成 同銀左 あれ");
    await page.keyboard.press("Enter");
    await shows("#solution-note.bad", "ply 3");
    assert.equal(await page.inputValue("#solution"), "52角成 同銀左 あれ");
    await page.fill("#solution", "52角成 同銀左");
    await page.keyboard.press("Enter");
    await press("#held-3", cell(4, 2));
    assert.equal(await page.inputValue("#solution"), "▲B-5b+ △S4ax5b ▲S*4b");
    await press("#tab-play", "#held-3", cell(5, 2));
    await shows("#message", "Wrong at ply 1");
    await press("#check");
    await shows(".headline", "Status: sound");

    await press("#tab-edit", "#erase-tool", cell(4, 1));
    await shows("#message", "The solution stops at ply 2");
    await press("#tab-result");
    assert.equal(await page.locator(".headline").count(), 0);
    assert.equal(await page.textContent("#title"), "銀三枚 | 某");
    await press("#undo");
    await shows(".headline", "Status: sound");
    const kif = await saved("#save-kif");
    for (const part of ["作品名：銀三枚", "作者：某", "手数：3", "*古典", "４二銀打", "*Status: sound"])
      assert.ok(kif.includes(part), part);
    await press("#tab-play");
    await shows("#message", "Wrong at ply 1");

    await press("#tab-work", "#drop-line", "#solve");
    await shows(".headline", "Mate in 3");
    await press("#tab-work", "#take-line");
    assert.match(await page.inputValue("#solution"), /^▲B-5b\+ .* ▲S\*.b$/);
  },
);

scene(
  "the shelf holds versions, lists and folders, and a game opens at any ply",
  async ({ page, press, shows, open, copied }) => {
    await open(MATE_IN_3);
    await press("#tab-shelf", "#keep-version", "#tab-edit", "#erase-tool", cell(1, 6), "#tab-shelf");
    await press("#shelf summary", "#shelf details .small-diagram");
    assert.match(await copied("#copy-sfen"), /8B/);
    await press("#tab-shelf");
    await shows("#shelf summary", "(1)");

    assert.match(await open(sample("tests/data/edo.tsv")), /collection: 101/);
    await page.fill("#find", "zukou-005");
    await press("#shelf .small-diagram:has-text('zukou-005')");
    assert.match(await copied("#copy-sfen"), /^n\+B1sS4/);
    const works = join(folder, "works");
    mkdirSync(works);
    ["10.sfen", "2.sfen", "3.txt"].forEach((name) =>
      writeFileSync(join(works, name), name.endsWith("txt") ? "4k4/9 b G" : MATE_IN_3),
    );
    await page.setInputFiles("#folder", works);
    await shows("#notices", "works/3.txt");
    assert.equal(await page.inputValue("#collection"), "works");
    assert.deepEqual(
      (await page.locator("#shelf .small-diagram").allTextContents()).map((text) => text.match(/\d+\.sfen/)[0]),
      ["2.sfen", "10.sfen"],
    );
    await press("#shelf .delete >> nth=1");
    await page.locator("#shelf .card >> nth=1").waitFor({ state: "detached" });

    await open(sample("examples/game.sfen"));
    await page.fill("#ply", "6");
    await press("#solve");
    await shows(".headline", "Mate in 1");
  },
);

scene("a cooked work is repaired, extended and written up", async ({ page, press, shows, open, copied, idle }) => {
  await open(`作品名：習作\n${COOKED}`);
  await press("#repair");
  await page.locator(".card >> nth=3").waitFor();
  await press("#stop");
  await shows(".headline", "sound repairs");
  assert.ok(await page.locator(".card:first-child svg .changed").count());
  await press(".card .small-diagram", "[name=last]");
  await shows(".caption", "7. ▲G*2b");
  const sfen = await page.getAttribute(".card", "data-sfen");
  await press(".card .take");
  assert.equal(await copied("#copy-sfen"), sfen);
  await press("#manuscript");
  await shows(".manuscript p", "(mate in 7)");
  assert.match(await copied("#copy-text"), /\nTitle: 習作\n[^]*mate in 7/);

  await open("8k/9/7GP/9/9/9/9/9/9 b G 1 moves G*1b");
  await press("#extend");
  await shows(".card .ending", "mate in 3");
  await idle();
  await press(".card .take", "#check");
  await shows(".headline", "Status: sound");
  assert.equal(await page.locator(".main .move").count(), 3);
});

scene("Search longer goes on from where a search stopped", async ({ page, press, shows, open, idle }) => {
  const nodes = async () => Number((await page.textContent(".sheet > .note:last-child")).split(" ")[0]);
  await open(sample("tests/data/edo.tsv").split("\nzukou-005\t")[1].split("\t")[0]);
  await press("#check");
  await shows(".headline", "Status: sound");
  await idle();
  const whole = await nodes();
  await press("#check");
  await idle();
  assert.ok((await nodes()) < whole / 2);

  await open("4k4/9/9/9/9/9/9/9/9 b B4G2S9P");
  await press("#solve");
  await shows(".meter", "nodes");
  const [worker] = page.workers();
  await press("#stop", "#longer");
  await shows(".meter", "nodes");
  assert.equal(page.workers()[0], worker);
});

scene(
  "a bad file is refused, and a title stays text in the page, its link and its files",
  async ({ page, press, shows, copied, open, paste, saved, tab }) => {
    assert.match(await open(sample("tests/data/files/bad-rank-missing.kifu")), /line 8: rank 5 is missing/);
    await shows("#title", "Zukō");
    await paste(titled);
    await shows("#title", MARKUP);
    const link = await copied("#share");
    assert.ok((await saved("#save-kif")).includes("５二角成(16)"));
    await press("#solve");
    await press("[name=forward]");
    const svg = await saved("#save-svg");
    assert.match(svg, /^<svg [^>]*width="392" height="444"[^>]*><title>&lt;\/script.*fill="#ffffff"/);
    assert.doesNotMatch(svg, /class="last"/);
    await press("#tab-shelf", "#example");
    const other = await tab(link);
    await other.press("#check");
    await other.shows(".headline.good", "sound");
    assert.deepEqual([await other.page.textContent("#title"), await other.page.locator("img, b").count()], [MARKUP, 0]);
    await page.goto(`${address}#v=3&sfen=x`);
    await shows("#notices", "newer");
  },
);

for (const [device, language] of [
  ["desktop", "en"],
  ["phone", "ja"],
]) {
  scene(
    "a saved report steps with no engine, and prints whole",
    async ({ page, press, shows, shoot, said }) => {
      const input = join(folder, "a#b.kifu");
      const output = join(folder, device);
      writeFileSync(input, titled);
      const kanju = (...words) => spawnSync(join(root, "target/debug/kanju"), [...words, "--lang", language]);
      const visit = async (...words) => {
        kanju(...words, "--html", `${output}.html`, "--force");
        await page.goto(pathToFileURL(`${output}.html`).href);
      };
      kanju("check", input, "4k4/9 b G", "9/6+B1k/9/9/9/9/9/9/9 b G", "--full", "--html", output);
      await page.goto(pathToFileURL(join(output, "index.html")).href);
      await shoot("index");
      await press("a >> nth=0");
      await shows("h1", MARKUP);
      await press("[name=last]");
      await shows(".caption", "3. ▲");
      assert.equal(await page.locator("img, b").count(), 0);
      await shoot("report");
      await visit("scan", "4k4/9/4P4/9/9/9/4p4/9/4K4 b Gg 1 moves G*4a 5a4a 5c5b G*5h");
      await press(".finding .move");
      await shows(".caption", said("1. ▲G*5b", "1. ▲５二金"));
      assert.deepEqual([await page.title(), await page.locator("h1").count()], ["Kanju", 0]);
      await visit("repair", COOKED, "--nodes", "1400000", "--threads", "1");
      await shoot("report-repair");
      assert.ok(await page.locator(".card.folded").first().isHidden());
      await page.emulateMedia({ media: "print" });
      assert.ok(await page.locator(".card.folded svg").first().isVisible());
      await visit("check", join(root, "examples/zukou-005.kifu"), "--manuscript", "--nodes", "600000");
      await shoot("report-manuscript");
      const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g).length, 1);
      // The size of B5, in points.
      assert.match(pdf, /MediaBox \[0 0 51[56][.\d]* 72[89]/);
    },
    { device, language },
  );
}
