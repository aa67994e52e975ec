// What is proved stays, until the diagram or the solution changes.

import assert from "node:assert/strict";

import { BRANCHES, COOKED, MANY_COOKS, MATE_IN_3, cell, scene } from "./scene.js";

scene("a search that is stopped early takes nothing from an earlier one", async (tools) => {
  const { page, press, shows, open, idle, reload } = tools;
  await open(MANY_COOKS);
  await press("#check");
  await shows(".headline", "Status: unsound");
  await press("#stop");
  await idle();
  const faults = await page.locator(".fault").allTextContents();
  // After a reload the table is empty, and a stop that comes with the search itself leaves it no time.
  await reload();
  for (const button of ["longer", "check", "manuscript"]) {
    await page.evaluate((button) => [button, "stop"].forEach((id) => document.getElementById(id).click()), button);
    await idle();
    await shows(".headline", "Status: unsound");
  }
  await press(".result-check");
  assert.deepEqual(await page.locator(".fault").allTextContents(), faults);
});

scene("Repair with no solution keeps the result, and offers its line", async (tools) => {
  const { page, press, shows, open, idle, fields } = tools;
  await open(COOKED.split(" moves")[0]);
  await press("#repair", ".offer");
  await shows(".offer", "Take Kanju's line");
  await press("#check");
  await idle();
  const headline = await page.textContent(".headline");
  await press("#repair");
  assert.equal(await page.textContent(".headline"), headline);
  await press(".offer");
  await shows(".meter", "nodes");
  await press("#stop");
  await idle();
  await press(".result-solve");
  await shows(".headline", /^Mate in/);
  await press("#tab-work");
  assert.match((await fields("solution"))[0], /^▲/);
});

scene("a verdict outlives the credits, the stated length, Undo and a visit to another work", async (tools) => {
  const { page, press, shows, open, idle, saved, reload } = tools;
  const isSound = async () => {
    await press("#tab-result");
    await shows(".headline", "Status: sound");
    return page.isHidden("#outdated");
  };
  await open(BRANCHES);
  await press("#tab-work");
  await page.fill("#title-field", "題");
  await press("#check");
  await idle();
  await press("#undo");
  assert.ok(await isSound());
  await press("#tab-work");
  await page.fill("#stated", "3");
  assert.ok(await isSound());
  await press("#tab-work");
  await page.fill("#stated", "5");
  assert.ok(!(await isSound()));
  assert.doesNotMatch(await saved("#save-kif"), /Status/);
  await press("#undo");
  await open(COOKED);
  await reload();
  await press("#tab-shelf", "#shelf .small-diagram:has-text('例')");
  assert.ok(await isSound());
  await press("#tab-edit", "#tool-g", cell(9, 5), "#tab-result");
  assert.equal(await page.locator(".headline").count(), 0);
});

scene("a manuscript's variations can be stepped through, and paper and SVG get the diagram", async (tools) => {
  const { page, press, shows, open, idle, saved } = tools;
  const seen = () => page.locator(".board svg:visible").getAttribute("aria-label");
  await open(`作品名：題\n${MATE_IN_3}`);
  const [diagram, svg] = [await seen(), await saved("#save-svg")];
  await press("#manuscript");
  await idle();
  await shows(".manuscript", "mate in 3");
  await press(".branch .move >> nth=-1");
  assert.notEqual(await seen(), diagram);
  assert.equal(await saved("#save-svg"), svg);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await seen(), await page.locator(".move:visible").count()], [diagram, 0]);
  await page.emulateMedia({ media: "screen" });
  await press("#tab-work", "#take-line");
  assert.notEqual(await seen(), diagram);
  await page.emulateMedia({ media: "print" });
  assert.equal(await seen(), diagram);
});
