// Themes, new problems and the manuscript's form, in the real page.

import assert from "node:assert/strict";

import { ENDLESS, MATE_IN_3, cell, scene } from "./scene.js";

scene("a work shows its themes, and the shelf is filtered by one", async ({ page, press, shows, open, cards }) => {
  await open(`${MATE_IN_3} 1 moves 1f5b+ 4a5b S*4b`);
  await press("#tab-work");
  await shows("#themes", /sacrifice\D+1/i);

  const rows = [`recorded,${MATE_IN_3},1f5b+ 4a5b S*4b`, "plain,8k/9/7GP/9/9/9/9/9/9 b G,", `undecided,${ENDLESS},`];
  await open(["title,sfen,solution", ...rows, "unrecorded,3sks3/9/4S4/9/9/B8/9/9/9 b S,"].join("\n"), "works.csv");
  await page.selectOption("#theme", "sacrifice");
  await shows("#theme-note", /: 1$/);
  assert.deepEqual(await cards(), ["recorded", "unrecorded"]);
  await press("#tab-work");
  assert.deepEqual(await cards(), ["recorded", "unrecorded"]);
  await page.fill("#find", "unrec");
  assert.deepEqual(await cards(), ["unrecorded"]);
  await page.fill("#find", "");
  await page.selectOption("#theme", "undefended");
  await shows("#shelf .name", "plain");
  assert.deepEqual(await cards(), ["plain"]);
  await page.selectOption("#theme", "");
  assert.equal((await cards()).length, 4);
});

scene("a new problem can be solved, and stays on the shelf", async ({ page, press, shows, copied, reload, cards }) => {
  await press("#tab-play");
  await page.selectOption("#new-plies", "3");
  await press("#new-problem");
  await shows("#title", "Mate in 3");
  const sfen = await copied("#copy-sfen");
  const solve = async (sfen) => (await (await import("/engine/index.js")).solve(sfen)).line;
  const [first] = await page.evaluate(solve, sfen);
  const square = (name) => cell(Number(name[0]), name.charCodeAt(1) - 96);
  await press(first[1] === "*" ? `#held-${"RBGSNLP".indexOf(first[0])}` : square(first), square(first.slice(2)));
  if (await page.locator(`[id='choice-${first}']`).count()) await press(`[id='choice-${first}']`);
  await shows("#message", "Right so far");
  await reload();
  assert.equal(await copied("#copy-sfen"), sfen);

  // One that is still being made when the user turns away never comes.
  await page.selectOption("#new-plies", "11");
  await press("#new-problem", "#tab-shelf");
  await page.selectOption("#collection", "Problems made by Kanju");
  assert.deepEqual(await cards(), ["Mate in 3"]);
});

scene("a manuscript's sender is in its text, and in nothing that is passed on", async (tools) => {
  const { page, press, shows, open, idle, copied, saved, reload } = tools;
  await open(`作品名：習作\n${MATE_IN_3}`);
  await press("#manuscript");
  await idle();
  await press("#posting summary");
  await page.fill("#sender", "1 Edo Street");
  await page.fill("#section", "Kindergarten");
  await page.fill("#comments", "A bishop is given up");
  await shows(".form", "1 Edo Street");
  await reload();
  assert.match(await copied("#copy-text"), /1 Edo Street\n.*Kindergarten\n.*習作\n[^]*mate in 3[^]*given up\n$/);

  // A Japanese manuscript reads back with its form as headers.
  await press("#language");
  const text = await copied("#copy-text");
  await open(text.replace("1 Edo Street", "2 Edo Street"));
  assert.doesNotMatch(await saved("#save-kif"), /Edo Street/);
  await press("#tab-shelf", ".card[aria-current=true] .delete");
  await open(text);
  await press("#manuscript");
  await idle();
  await press("#posting summary");
  await page.fill("#posting [id^=header]", "The bishop is given up");
  await shows(".manuscript", "狙い：The bishop");
  const kif = await saved("#save-kif");
  await press("#tab-shelf");
  for (const passedOn of [kif, await saved("#export")]) {
    assert.ok(passedOn.includes("given up") && !passedOn.includes("Edo Street"));
  }
});
