// Every screen at every size. With SCREENSHOTS, in both languages.

import assert from "node:assert/strict";

import { BRANCHES, COOKED, MATE_IN_3, cell, scene } from "./scene.js";

const USUAL = ["narrow ja", "sideways en", "tablet en"];
const ALL = ["phone en", "phone ja", "desktop en", "desktop ja", "dark ja", "narrow en", "sideways ja"];

/** The pairs of controls that lie over each other. The board and the notices may lie over what scrolls under it. */
function overlaps() {
  const controls = [...document.querySelectorAll("button, input, select, textarea, #title, .side label")];
  const shown = controls.filter((it) => it.checkVisibility() && !it.closest(".grid, #notices"));
  const cover = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    const meet =
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return meet && !one.contains(other) && !other.contains(one) && !one.closest(".board") === !other.closest(".board");
  };
  const spills = shown.filter((it) => it.matches("button") && it.scrollWidth > it.clientWidth + 1);
  const pairs = shown.flatMap((one, at) =>
    shown
      .slice(at + 1)
      .filter((other) => cover(one, other))
      .map((other) => [one, other]),
  );
  return [...spills, ...pairs.flat()].map((it) => it.id || it.className);
}

for (const [device, language] of [...USUAL, ...(process.env.SCREENSHOTS ? ALL : [])].map((it) => it.split(" "))) {
  scene(
    "every screen fits",
    async ({ page, press, shows, open, idle, said, shoot }) => {
      const { height } = page.viewportSize();
      const look = async (state) => {
        await page.evaluate(() => scrollTo(0, 0));
        assert.deepEqual(await page.evaluate(overlaps), [], state);
        await shoot(state);
      };
      const span = async (...selectors) => {
        const boxes = await Promise.all(selectors.map((it) => page.locator(it).first().boundingBox()));
        return [Math.min(...boxes.map(({ y }) => y)), Math.max(...boxes.map((box) => box.y + box.height))];
      };
      const tabs = () => page.locator("nav").evaluate((nav) => nav.getBoundingClientRect().top + scrollY);
      await look("first");
      await press("#solve");
      await shows(".headline", said("Mate in 21", "21手詰"));
      await idle();
      await look("solved");
      if (device === "sideways") assert.ok((await span(".figure", ".steps"))[1] <= height);
      await press("[name=last]");
      const [top, bottom] = await span(".move[aria-current]");
      const covered = page.viewportSize().width < 700 && device !== "sideways" ? (await span(".steps"))[1] : 0;
      assert.ok(top >= covered - 1 && bottom <= height + 1, `the current move is at ${top}`);

      await open(MATE_IN_3);
      await look("edit");
      const before = await tabs();
      await press("#tool-G", cell(9, 1));
      await shows("#message", said("never move", "行き所"));
      assert.equal(await tabs(), before);
      await look("invalid");
      await press("#undo", "#tab-play", cell(1, 6), cell(5, 2));
      await look("promoting");
      await press("[id='choice-1f5b+']");
      await shows("#message", said("Right so far", "ここまで正解"));
      const [boardTop, verdictBottom] = await span(".grid", "#message");
      assert.ok(boardTop >= 0 && verdictBottom <= height + 1, `${boardTop} to ${verdictBottom}`);
      await look("played");

      await open(`作品名：習作\n作者：詠み人知らず\n${COOKED}`);
      await press("#tab-work");
      await look("work");
      await press("#check");
      await shows(".headline", said("unsound", "不完全作"));
      await idle();
      await press(".fault .move >> nth=2");
      await look("checked");
      await press("#repair");
      await page.locator(".card >> nth=2").waitFor();
      await look("repairing");
      await press("#stop");
      await idle();
      await look("repaired");
      await press(".card .take", "#manuscript");
      await shows(".manuscript", said("mate in 7", "迄7手"));
      await press("#posting summary");
      await look("manuscript");
      await press("#tab-shelf", "#shelf summary", "#help summary");
      await look("shelf");
      await open(`${MATE_IN_3}\n4k4/9 b G\n${COOKED}\n`, "list.sfen");
      await look("collection");
      await press(".dismiss");
      await open(BRANCHES);
      await press("#tab-work", "#lines .move >> nth=1");
      await look("branches");
      const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      await page.emulateMedia({ colorScheme: device === "dark" ? "light" : "dark" });
      assert.notEqual(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), paper);
    },
    { device, language },
  );
}
