// Runs a test on the real page in Chromium. SCREENSHOTS names a folder for a picture of each state.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchChromium, sample, serve } from "./site.js";

const site = await serve();
export const { address } = site;
const browser = await launchChromium();
after(async () => {
  await browser.close();
  site.close();
});

export const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S";
export const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P";
/** Cooks come from it one after another, for a long time. */
export const MANY_COOKS = "4k4/9/4P4/9/9/9/9/9/9 b RB4G2S5P";
export const COOKED = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
/** A mate in 3 with a clock, comments, a bookmark and a variation. */
export const BRANCHES = sample("tests/data/files/branches.kifu").replaceAll("\r", "");
export const cell = (file, rank) => `#cell-${(rank - 1) * 9 + 9 - file}`;

const touched = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const DEVICES = {
  desktop: { viewport: { width: 1200, height: 800 } },
  dark: { viewport: { width: 1200, height: 800 }, colorScheme: "dark" },
  phone: touched(375, 740),
  narrow: touched(320, 568),
  tablet: touched(768, 1024),
  sideways: touched(667, 340),
};

function tools(page, device, language) {
  const press = async (...selectors) => {
    for (const selector of selectors) await page[DEVICES[device].hasTouch ? "tap" : "click"](selector);
  };
  const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  return {
    page,
    press,
    shows,
    said: (english, japanese) => (language === "en" ? english : japanese),
    async copied(selector) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await press(selector);
      await page.waitForFunction(() => navigator.clipboard.readText());
      return page.evaluate(() => navigator.clipboard.readText());
    },
    async saved(selector) {
      const [download] = await Promise.all([page.waitForEvent("download"), press(selector)]);
      return readFileSync(await download.path(), "utf8");
    },
    /** Gives what the page then says. */
    async open(text, name = "a.kif") {
      await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
      await page.waitForFunction(() => !document.getElementById("file").files.length);
      return page.textContent("#notices");
    },
    async reload() {
      await page.reload();
      await page.waitForSelector("#solve");
    },
    fields: (...ids) => Promise.all(ids.map((id) => page.inputValue(`#${id}`))),
    /** The names on the shelf's cards. */
    async cards() {
      await press("#tab-shelf");
      return page.locator("#shelf > .card > .small-diagram .name").allTextContents();
    },
    /** Whether all of an element is on the screen, with nothing over it. */
    isInView: (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((element) => {
          const { left, top, right, bottom } = element.getBoundingClientRect();
          return (
            top >= 0 &&
            bottom <= innerHeight + 1 &&
            element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2))
          );
        }),
    paste: (text) =>
      page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, text),
    idle: () => page.locator("#stop[aria-disabled=true]").waitFor(),
    async shoot(state) {
      const { width } = DEVICES[device].viewport;
      assert.ok(
        await page.evaluate((width) => document.documentElement.scrollWidth <= width, width),
        `${state} is too wide`,
      );
      if (process.env.SCREENSHOTS) {
        const path = join(process.env.SCREENSHOTS, `${state}-${device}-${language}.png`);
        await page.screenshot({ path, fullPage: ["phone", "narrow"].includes(device) });
      }
    },
  };
}

/**
 * A `prepare` that runs `fill` in the site's origin, before the page has ever started there. What it puts into
 * `sessionStorage` is given to the first tab.
 */
export const stored = (fill, argument) => async (context) => {
  const page = await context.newPage();
  await page.goto(`${address}web/tests/version-2/link.txt`);
  await page.evaluate(fill, argument);
  const session = await page.evaluate(() => ({ ...sessionStorage }));
  await page.close();
  await context.addInitScript((session) => {
    if (location.protocol === "http:" && !localStorage.getItem("given")) {
      localStorage.setItem("given", "yes");
      Object.assign(sessionStorage, session);
    }
  }, session);
};

/**
 * A test with a fresh page, which must raise no error and ask nothing of any other host. `prepare` gets the browser's
 * context before the page is opened, and may give the address of a site of its own.
 */
export function scene(name, steps, { device = "desktop", language = "en", prepare } = {}) {
  test(`${name} (${device}, ${language})`, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ ...DEVICES[device], locale: language, permissions });
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    // A build with ONE_THREAD lacks the second module, and the page does without it.
    const isFault = (message) => message.type() === "error" && !message.location().url.endsWith("kanju-threads.wasm");
    context.on("console", (message) => isFault(message) && faults.push(message.text()));
    const home = (await prepare?.(context, t)) ?? address;
    context.on("request", (it) => /^http/.test(it.url()) && !it.url().startsWith(home) && faults.push(it.url()));
    const tab = async (url = home) => {
      const page = await context.newPage();
      page.on("dialog", (dialog) => dialog.accept());
      await page.goto(url);
      await page.waitForSelector("#solve");
      return tools(page, device, language);
    };
    try {
      await steps({ ...(await tab()), context, tab, home });
    } finally {
      await context.close();
      faults.forEach((fault) => t.diagnostic(fault));
    }
    assert.deepEqual(faults, []);
  });
}
