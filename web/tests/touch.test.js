// Fingers on the board and the palette.

import assert from "node:assert/strict";

import { MATE_IN_3, cell, scene } from "./scene.js";

scene(
  "a swipe scrolls and a pinch zooms, and only a finger that has rested drags",
  async ({ page, context, press, open }) => {
    const device = await context.newCDPSession(page);
    const centre = async (selector) => {
      await page.locator(selector).evaluate((element) => element.scrollIntoView({ block: "center" }));
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    /** Each finger goes from its place by its own shift. The events carry their times, so load cannot change them. */
    const gesture = async (fingers, rest = 0) => {
      const began = Date.now() / 1000;
      const touch = (type, step) =>
        device.send("Input.dispatchTouchEvent", {
          type,
          timestamp: began + (step && rest + step * 0.02),
          touchPoints: (type === "touchEnd" ? [] : fingers).map(({ x, y, dx = 0, dy = 0 }, id) => ({
            id,
            x: x + (dx * step) / 4,
            y: y + (dy * step) / 4,
          })),
        });
      await touch("touchStart", 0);
      for (const step of [1, 2, 3, 4]) await touch("touchMove", step);
      await touch("touchEnd", 20);
    };
    const board = () => page.getAttribute(".board svg", "aria-label");
    await open(MATE_IN_3);
    await press(".dismiss");
    const before = await board();

    const from = await centre(cell(5, 3));
    const { height } = await page.locator(cell(5, 3)).boundingBox();
    await gesture([{ ...from, dy: 3 * height }], 0.5);
    assert.match(await board(), /5f Black silver/);
    await press("#undo");

    for (const start of [cell(5, 3), "#tool-C"]) {
      const finger = await centre(start);
      const scrolled = await page.evaluate(() => scrollY);
      await gesture([{ ...finger, dy: -150 }]);
      await page.waitForFunction((scrolled) => scrollY > scrolled, scrolled);
    }
    const finger = await centre(cell(5, 3));
    await gesture(
      [
        { ...finger, dx: -80 },
        { x: finger.x + 40, y: finger.y, dx: 80 },
      ],
      0.5,
    );
    await page.waitForFunction(() => visualViewport.scale > 1);
    assert.equal(await board(), before);
  },
  { device: "phone" },
);
