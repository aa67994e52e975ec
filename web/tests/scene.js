// Runs a test on the real page in Chromium. SCREENSHOTS names a folder for a picture of each state.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { program, serve } from "./site.js";

const site = await serve();
export const { address } = site;
const browser = await chromium.launch({
  executablePath: program("CHROMIUM", "chromium", "google-chrome"),
  args: ["--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  site.close();
});

export const MATE_IN_3 = "3sks3/9/4S4/9/9/8B/9/9/9 b S";
export const ENDLESS = "4k4/9/9/9/9/9/9/9/9 b B4G2S9P";
export const COOKED = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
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
    async open(text) {
      if (await page.isVisible("#dismiss")) await press("#dismiss");
      await page.setInputFiles("#file", { name: "a.kif", mimeType: "text/plain", buffer: Buffer.from(text) });
      return page.textContent("#notice span");
    },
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

/** A test with a fresh page, which must raise no error and ask nothing of any other host. */
export function scene(name, steps, { device = "desktop", language = "en" } = {}) {
  test(`${name} (${device}, ${language})`, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ ...DEVICES[device], locale: language, permissions });
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    const faults = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (it) => /^http/.test(it.url()) && !it.url().startsWith(address) && faults.push(it.url()));
    const tab = async (url = address) => {
      const page = await context.newPage();
      await page.goto(url);
      await page.waitForSelector("#solve");
      return tools(page, device, language);
    };
    try {
      await steps({ ...(await tab()), context, tab });
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
