// The shelf only grows, and it can be taken elsewhere.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { strFromU8, unzipSync } from "fflate";

import { BRANCHES, COOKED, MATE_IN_3, cell, scene } from "./scene.js";

const LIST = ["sfen,title", `${MATE_IN_3},第１番 銀`, "8k/9/7GP/9/9/9/9/9/9 b G,第２番　金", "4k4/9 b G,第３番"].join(
  "\n",
);

scene("Clear the board begins a new work, and Undo stays within one", async ({ page, press, open, cards, copied }) => {
  await press("#tab-edit", "#clear", "#tool-h", cell(1, 1));
  assert.deepEqual(await cards(), ["Untitled"]);
  await open(BRANCHES);
  const sfen = await copied("#copy-sfen");
  await press("#clear", cell(5, 1), "#undo");
  assert.ok(await page.isDisabled("#undo"));
  await press("#redo");
  assert.deepEqual(await cards(), ["Untitled", "例", "Untitled"]);
  await press("#shelf .small-diagram:has-text('例')");
  assert.deepEqual([await copied("#copy-sfen"), await page.isDisabled("#undo")], [sfen, true]);

  await press("#tab-shelf", "#example", "#erase-tool", cell(9, 1));
  assert.equal(await page.textContent("#title"), "");
});

scene("going back to a version keeps the credits, and what it replaces stays", async (tools) => {
  const { page, press, open, copied, fields } = tools;
  await open(MATE_IN_3);
  await press("#erase-tool", cell(1, 6), "#tab-work");
  await page.fill("#title-field", "題");
  await page.fill("#composer-field", "某");
  await press("#tab-shelf", "#shelf summary", ".restore");
  assert.deepEqual([await page.textContent("#title"), /8B/.test(await copied("#copy-sfen"))], ["題 | 某", true]);
  await press("#tab-work");
  await page.fill("#title-field", "改題");
  await press("#tab-shelf", "#shelf summary", ".open-copy >> nth=1", "#tab-work");
  assert.deepEqual([await fields("title-field"), /8B/.test(await copied("#copy-sfen"))], [["題"], false]);
});

scene("a text that is typed over stays as a version, and one that is typed on makes none", async (tools) => {
  const { page, press, open } = tools;
  await open(MATE_IN_3);
  await press("#tab-work", "#title-field");
  await page.keyboard.type("first");
  await page.fill("#composer-field", "某");
  await page.fill("#title-field", "second");
  await press("#tab-shelf", "#shelf summary");
  await page.waitForSelector(".version");
  assert.deepEqual(await page.locator(".version .name").allTextContents(), ["first | 某", "a.kif"]);
});

scene("a second tab follows the shelf, and looking at it changes nothing", async (tools) => {
  const { page, press, open, tab, cards } = tools;
  await open(BRANCHES);
  const other = await tab();
  await other.press("#tab-shelf");
  await press("#tab-work");
  await page.fill("#title-field", "newer");
  await other.shows("#shelf .name", "newer");
  await other.shows("#title", "newer");
  await open(`作品名：latest\n${COOKED}`);
  await other.shows("#shelf .name", "latest");
  await other.press("#tab-work", "#tab-edit", "#language");
  await other.reload();
  assert.equal(await (await tab()).page.textContent("#title"), "latest");

  await other.press("#erase-tool", cell(1, 6));
  await press("#tab-shelf");
  await page.locator("#shelf .card:first-child", { hasText: "newer" }).waitFor();
  await press("#shelf .delete");
  await other.page.locator("#title:empty").waitFor({ state: "attached" });
  assert.deepEqual(await cards(), ["latest"]);
});

scene("a collection stays apart, is not doubled, and is deleted whole but for what was changed", async (tools) => {
  const { page, press, shows, open, cards, isInView } = tools;
  await open(BRANCHES);
  await open(LIST, "list.csv");
  await shows(".warning", "line 4");
  await open(LIST, "renamed.csv");
  assert.deepEqual(await page.locator("#collection option").allTextContents(), ["My works (1)", "list.csv (2)"]);
  await page.fill("#find", "第2番金");
  assert.deepEqual(await cards(), ["第２番　金"]);
  assert.match(await page.textContent("#shelf time"), new RegExp(new Date().getFullYear()));
  await press("#shelf .small-diagram", "#tool-g", cell(9, 5));
  await shows(".news", "copy");
  assert.ok(await isInView(".warning"));
  await press("#tab-shelf", "#delete-collection");
  assert.deepEqual(await cards(), ["第２番　金", "例"]);
});

scene("an exported shelf imports with its versions, and unpacks as KIFs", async (tools) => {
  const { page, press, open, saved, cards, reload } = tools;
  await open(LIST, "list.csv");
  await open(BRANCHES);
  await press("#tool-g", cell(9, 5), "#tab-shelf");
  const [shelf, kif] = [await saved("#export"), await saved("#save-kif")];
  const [zip] = await Promise.all([page.waitForEvent("download"), press("#export-kifs")]);
  const files = unzipSync(readFileSync(await zip.path()));
  assert.deepEqual(
    Object.keys(files).map((name) => name.replace(/\d{4}-[\d_-]+/, "DATE")),
    [
      "kanju-shelf/例.kifu",
      "kanju-shelf/例/DATE.kifu",
      "kanju-shelf/list csv/1 第１番 銀.kifu",
      "kanju-shelf/list csv/2 第２番 金.kifu",
    ],
  );
  assert.equal(strFromU8(files["kanju-shelf/例.kifu"]), kif);

  await press(".warning .dismiss", "#shelf .delete");
  await page.selectOption("#collection", "list.csv");
  await press("#delete-collection");
  await reload();
  assert.deepEqual(await cards(), []);
  assert.match(await open(shelf.slice(0, -9), "shelf.json"), /cut short/);
  assert.match(await open(shelf, "shelf.json"), /were new: 4/);
  assert.match(await open(shelf, "shelf.json"), /were new: 0/);
  await reload();
  assert.deepEqual([await cards(), await page.textContent("#shelf summary")], [["例"], "Versions (1)"]);
  await press("#shelf .small-diagram");
  assert.equal(await saved("#save-kif"), kif);
});

for (const agrees of [true, false]) {
  scene(
    `the page says that the browser ${agrees ? "keeps" : "may delete"} the shelf`,
    async ({ page, press, shows, open }) => {
      await open(MATE_IN_3);
      await page.waitForFunction(() => window.wasAsked);
      await press("#tab-shelf");
      await shows("#safety", agrees ? "has agreed" : "Safari does after seven days");
      await press("#language");
      await shows("#safety", agrees ? "認めています" : "7日間");
      await press("#tab-edit");
      assert.equal(await page.isVisible("#safety"), !agrees);
    },
    {
      async prepare(context) {
        await context.addInitScript((agrees) => {
          const persist = async () => {
            window.wasAsked = true;
            return agrees;
          };
          Object.assign(navigator.storage ?? {}, { persist });
        }, agrees);
      },
    },
  );
}

scene(
  "with the storage full, the warning stays in view, and nothing is lost once there is room",
  async ({ page, press, shows, open, isInView, saved, reload, cards }) => {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.makeRoom = () => (IDBObjectStore.prototype.put = put);
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await open(BRANCHES);
    await shows(".warning", "保存できません");
    await open(`作品名：次\n${COOKED}`);
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await isInView(".warning"));
    assert.match(await saved(".export-now"), /主眼の一手/);
    await page.evaluate(() => window.makeRoom());
    await press("#add-2");
    await page.locator(".warning").waitFor({ state: "detached" });
    await page.evaluate(() => sessionStorage.clear());
    await reload();
    assert.deepEqual(await cards(), ["次", "例"]);
  },
  { device: "phone", language: "ja" },
);
