// The page says nothing false and loses nothing, whatever comes in between.

import assert from "node:assert/strict";

import { ENDLESS, MANY_COOKS, MATE_IN_3, address, cell, scene } from "./scene.js";

scene("with White to attack, the rest of the pieces go to the defender", async ({ page, press, shows, copied }) => {
  await press("#tab-edit", "#clear", "#tool-H", cell(5, 9), "#tool-g", cell(5, 7), "#white");
  assert.deepEqual(await page.locator(".pieces:not(.hand) > span").allTextContents(), ["Defender", "Attacker"]);
  assert.equal(await copied("#copy-sfen"), "9/9/9/9/9/9/4p4/9/4K4 w 2R2B4G4S4N4L17P 1");
  await press("#solve");
  await shows(".headline", "No mate");
});

scene(
  "Stop keeps what a full check has proved, its meter only rises, and an attempt ends no search",
  async ({ page, press, shows, idle }) => {
    await page.selectOption("#seconds", "600");
    await page.check("#full");
    await press("#check");
    await shows(".meter", "nodes");
    await press("#tab-play", "#held-1", cell(6, 3));
    await shows("#message", "Right so far");
    await press("#tab-result");
    // The survey takes a fifth of these nodes, and the rest go to the variations and the tries.
    const nodes = async () => Number(/([\d,]+) nodes/.exec(await page.textContent(".meter"))?.[1].replaceAll(",", ""));
    const values = [];
    while (values.length < 5 || !((await nodes()) > 500_000)) {
      values.push(await page.locator("progress").evaluate((meter) => meter.value));
      await page.waitForTimeout(50);
    }
    assert.ok(
      values.every((value, at) => value < 1 && value >= (values[at - 1] ?? 0)),
      String(values),
    );
    await press("#stop");
    await idle();
    await shows(".headline", "Status: sound");
    await shows("#status", "ended early");
    await shows("h3", "Variations");
    await shows("h3", "Tries");
  },
);

scene(
  "an attempt goes on after Stop, another tab, a reload and a link",
  async ({ page, press, shows, open, copied }) => {
    await open(ENDLESS);
    await press("#tab-play", "#held-2", cell(5, 2));
    await shows("#message", "thinking");
    await press("#tab-edit", "#tab-play");
    await page.reload();
    await shows("#message", "thinking");
    await press("#stop", "#held-2", cell(4, 2));
    assert.equal(await page.textContent("#played"), "▲G*4b");

    await open(MATE_IN_3);
    await press("#tab-play", cell(1, 6), cell(5, 2), "[id='choice-1f5b+']");
    await shows("#message", "Right so far");
    await page.goto(await copied("#share"));
    await page.waitForURL(address);
    await shows("#message", "Right so far");
    await page.goto(`${address}#v=1&sfen=7lk%2F7p1%2F9%2F9%2F9%2F9%2F9%2F9%2F9+b+L+1&title=linked`);
    await shows("#title", "linked");
    await press("#tab-shelf", "#shelf .card:nth-child(2) > .small-diagram");
    await shows("#message", "Right so far");
  },
);

scene(
  "Take back leaves the user attacking, and a pawn's mate is refused with its reason",
  async ({ page, press, shows, open }) => {
    await open("3sks3/4+B4/4S4/9/9/9/9/9/9 w S");
    await press("#tab-play");
    await shows("#played", "△");
    const reply = await page.textContent("#played");
    await press("#held-3", cell(9, 9));
    await shows("#message", "gives no check");
    await press("#take-back");
    assert.equal(await page.textContent("#played"), reply);
    await press("#held-3", cell(reply.includes("4a") ? 4 : 6, 2));
    await shows("#message.good", "Correct");

    await open("7nk/9/7G1/9/9/9/9/9/9 b P");
    await press("#tab-play", "#held-6", cell(1, 2));
    await shows("#message", "mate by a dropped pawn");
  },
);

scene(
  "new findings move neither the board nor Stop, and copying moves nothing",
  async ({ page, press, shows, open, copied, idle }) => {
    await open(MANY_COOKS);
    await press("#check", ".fault .move >> nth=0");
    const caption = await page.textContent(".caption");
    const stop = await page.locator("#stop").elementHandle();
    await stop.hover();
    await page.mouse.down();
    const findings = await page.locator(".sheet li").count();
    await page.locator(".sheet li").nth(findings).waitFor({ state: "attached" });
    assert.equal(await page.textContent(".caption"), caption);
    await page.mouse.up();
    await idle();
    await shows(".headline", "unsound");

    await page.locator("#share").scrollIntoViewIfNeeded();
    const place = await page.locator("#share").boundingBox();
    assert.ok((await page.evaluate(() => scrollY)) > 0);
    await copied("#share");
    assert.deepEqual(await page.locator("#share").boundingBox(), place);
    assert.ok(await page.isHidden("#notices span"));
  },
);

scene(
  "a selection does not survive a paste, and an edit ends the search of the old position",
  async ({ page, press, paste, copied }) => {
    await press("#tab-edit", cell(6, 1));
    await paste(MATE_IN_3);
    await press(cell(5, 3));
    assert.match(await copied("#copy-sfen"), /^3sks3\/9\/4S4/);
    await paste(ENDLESS);
    await press("#solve", "#tab-edit");
    assert.ok(await page.isEnabled("#stop"));
    await press("#take-6");
    assert.ok(await page.isDisabled("#stop"));
  },
);

scene(
  "the paste field keeps a typo, and opens by Enter, its button or a paste",
  async ({ page, press, shows, copied }) => {
    await page.fill("#paste", "3sks3/9/4S4/9/9/8B/9/9 b S");
    await page.keyboard.press("Enter");
    await shows("#notices", "8段");
    assert.equal(await page.inputValue("#paste"), "3sks3/9/4S4/9/9/8B/9/9 b S");
    await page.fill("#paste", MATE_IN_3);
    await press("#open");
    await shows("#notices", "開きました");
    await page.fill("#paste", ENDLESS);
    await page.reload();
    await page.press("#paste", "Enter");
    assert.match(await copied("#copy-sfen"), /^4k4/);
    await page.evaluate((text) => navigator.clipboard.writeText(text), MATE_IN_3);
    await page.focus("#paste");
    await page.keyboard.press("Control+v");
    await shows("#notices", "開きました");
    assert.deepEqual([await page.inputValue("#paste"), (await copied("#copy-sfen")).slice(0, 5)], ["", "3sks3"]);
  },
  { device: "phone", language: "ja" },
);

scene("a link made after Solve has the solution", async ({ page, press, shows, open, copied, fields }) => {
  await open(JSON.stringify({ sfen: MATE_IN_3, title: "Silvers", composer: "Anon" }));
  await press("#solve");
  await shows(".headline", "Mate in 3");
  await page.goto(await copied("#share"));
  await page.waitForURL(address);
  await press("#tab-work");
  const [title, composer, solution] = await fields("title-field", "composer-field", "solution");
  assert.deepEqual([title, composer, solution.split(" ").length], ["Silvers", "Anon", 3]);
});
