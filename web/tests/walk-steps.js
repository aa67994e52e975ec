// The steps of the random walk. They press and type from inside the page, which is many times faster than from outside.

import { BRANCHES, COOKED, MATE_IN_3 } from "./scene.js";

/** Gives a whole number below `bound`, and moves the walk's seed on. */
function below(walk, bound) {
  walk.seed = (Math.imul(walk.seed, 1664525) + 1013904223) >>> 0;
  return Math.floor(((Math.imul(walk.seed ^ (walk.seed >>> 15), 2246822519) >>> 0) / 2 ** 32) * bound);
}

const oneOf = (walk, choices) => choices[below(walk, choices.length)];
const token = (walk) => `tk${++walk.tokens}x`;

/** For each selector, presses one of the elements that it finds, if there is any. */
function press(walk, page, ...selectors) {
  const pressAll = async (steps) => {
    for (const [selector, choice] of steps) {
      const all = document.querySelectorAll(selector);
      all[choice % all.length]?.click();
      // A component draws its own state a moment later, and a folded part tells of being opened later still.
      await new Promise((resolve) => setTimeout(resolve, selector.includes("summary") ? 20 : 0));
    }
  };
  return page.evaluate(
    pressAll,
    selectors.map((selector) => [selector, below(walk, 1000)]),
  );
}

/** Replaces the text of one of the fields that `selector` finds. Tells whether there was any. */
function type(walk, page, selector, text, leaves = true) {
  const typeInto = ([selector, choice, text, leaves]) => {
    document.activeElement.blur();
    const all = document.querySelectorAll(selector);
    const field = all[choice % all.length];
    field?.focus();
    field && Object.assign(field, { value: text }).dispatchEvent(new Event("input"));
    if (leaves) field?.blur();
    return Boolean(field);
  };
  return page.evaluate(typeInto, [selector, below(walk, 1000), text, leaves]);
}

async function open(page, text, name) {
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForFunction(() => !document.getElementById("file").files.length);
}

/** Lets a search run for a moment. Nothing depends on whether it ends by then. */
function linger(page) {
  return page.waitForSelector("#stop[aria-disabled=true]", { timeout: 1500 }).catch(() => {});
}

async function stop(walk, page) {
  await press(walk, page, "#stop", "#stop");
  await linger(page);
}

function someFile(walk) {
  const [one, two] = [token(walk), token(walk)];
  const branches = BRANCHES.replace("：例", `：${one}`).replace("作者の変化", two);
  const text = oneOf(walk, [
    branches,
    branches,
    branches.replace("・|八", "歩|八").replace("・|九", "歩|九"),
    branches.replace("同　銀(41)", oneOf(walk, ["４三銀(41)", "あれ"])),
    `作品名：${one}\n作者：${two}\n${COOKED}`,
    `作品名：${one}\n作者：${two}\n8k/9/7GP/9/9/9/9/9/9 b G`,
    `先手：${one}\n後手：${two}\nstartpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a 4b3a 2b3a`,
    `sfen,title\n${MATE_IN_3},${one}\n4k4/9 b G,\n4k4/9/4P4/9/4P4/9/9/9/9 b G,${two}\n`,
  ]);
  return { text, added: [one, two] };
}

/** Each step with how often it is taken. One that adds texts to the shelf gives them. */
const STEPS = {
  tab: [4, (walk, page) => press(walk, page, "nav button")],
  settings: [1, (walk, page) => press(walk, page, "#language, #full")],
  piece: [5, (walk, page) => press(walk, page, "#tab-edit", "[id^=tool-], #erase-tool", ".grid button")],
  move: [3, (walk, page) => press(walk, page, "#tab-edit", "#move-tool", ".grid .movable", ".grid button")],
  hand: [3, (walk, page) => press(walk, page, "#tab-edit", oneOf(walk, [".hand button", "#rest", "#white"]))],
  clear: [1, (walk, page) => press(walk, page, "#tab-edit", "#clear", oneOf(walk, [".go-back", "#title"]))],
  undo: [7, (walk, page) => press(walk, page, "#undo")],
  redo: [2, (walk, page) => press(walk, page, "#redo")],
  lines: [
    4,
    (walk, page) =>
      press(walk, page, "#tab-work", "#lines .move", "#drop-move, #promote, #drop-line, #take-line, #leave-game"),
  ],
  step: [
    2,
    (walk, page) =>
      press(
        walk,
        page,
        "#tab-result",
        ".choices button",
        ".sheet .move, .steps button, .small-diagram",
        "#print, #copy-text",
      ),
  ],
  take: [2, (walk, page) => press(walk, page, "#tab-result", ".result-repair, .result-extend", ".card .take")],
  shelved: [5, (walk, page) => press(walk, page, "#tab-shelf", "#shelf > .card > .small-diagram")],
  version: [3, (walk, page) => press(walk, page, "#tab-shelf", "#shelf summary", ".restore, .open-copy")],
  shelf: [
    2,
    (walk, page) => press(walk, page, "#tab-shelf", "#new, #example, #keep-version, #export-kifs", ".dismiss"),
  ],
  delete: [1, (walk, page) => press(walk, page, "#tab-shelf", "#shelf .delete, #delete-collection")],
  stop: [1, stop],
  text: [
    9,
    async (walk, page) => {
      const own = token(walk);
      await press(walk, page, "#tab-work", "#lines .move");
      const fields = "#title-field, #composer-field, #comments, #move-comment, #bookmarks, [id^=header-]";
      return (await type(walk, page, fields, own, below(walk, 2) === 0)) ? [own] : [];
    },
  ],
  solution: [
    5,
    async (walk, page) => {
      const own = token(walk);
      const text = oneOf(walk, [`52角成 ${own}`, "52角成 同銀右 62銀", "52角成 99玉 42銀", "G*1b", "", "21銀 同金"]);
      await press(walk, page, "#tab-work");
      return (await type(walk, page, "#solution", text, below(walk, 3) > 0)) && text.includes(own) ? [own] : [];
    },
  ],
  number: [
    2,
    async (walk, page) => {
      await press(walk, page, "#tab-work");
      await type(walk, page, "#stated, #ply", String(below(walk, 8)));
    },
  ],
  play: [
    5,
    async (walk, page) => {
      await press(
        walk,
        page,
        oneOf(walk, ["#tab-work", "#tab-work", "#tab-play"]),
        "#lines .move, #take-back, #restart",
        ".stand .piece, .grid .movable",
      );
      const cells = await page.$$eval(".board svg .target", (targets) =>
        targets.map(({ x, y }) => `#cell-${((y.baseVal.value - 48) / 40) * 9 + (x.baseVal.value - 8) / 40}`),
      );
      await press(walk, page, String(cells) || "#title", "[id^=choice-]");
    },
  ],
  search: [
    8,
    async (walk, page) => {
      await press(walk, page, oneOf(walk, ["#check", "#check", ".commands button", "#longer, #repair"]), ".offer");
      // One in four goes on under the next steps.
      if (below(walk, 4)) {
        await linger(page);
        await stop(walk, page);
      }
    },
  ],
  open: [
    8,
    async (walk, page) => {
      const { text, added } = someFile(walk);
      if (below(walk, 3)) {
        await open(page, text, `${below(walk, 3)}.txt`);
      } else {
        await type(walk, page, "#paste", text);
        await press(walk, page, "#open");
      }
      return added;
    },
  ],
  "open a saved KIF": [3, (walk, page) => walk.kif && open(page, walk.kif, "saved.kifu")],
  "export or import": [
    1,
    async (walk, page) => {
      await (walk.shelf && open(page, walk.shelf, "shelf.json"));
      await press(walk, page, "#tab-shelf");
      walk.shelf = await page.evaluate(() => {
        window.lastSaved = new Blob();
        document.getElementById("export").click();
        return window.lastSaved.text();
      });
    },
  ],
  link: [
    4,
    async (walk, page) => {
      const earlier = walk.link;
      await press(walk, page, "#share");
      walk.link = await page.evaluate(() => window.lastCopied);
      const link = earlier || walk.link;
      const at = `${walk.address}#v=`.length + below(walk, link.length - `${walk.address}#v=`.length);
      const damaged = [
        link,
        link + oneOf(walk, [".", "。", ")"]),
        link.slice(0, at),
        `${link.slice(0, at)}%${link.slice(at)}`,
      ];
      await page.goto(oneOf(walk, damaged));
      await page.waitForFunction(() => !location.hash);
    },
  ],
  reload: [
    3,
    async (_, page) => {
      await page.reload();
      await page.waitForSelector("#solve");
    },
  ],
};

const WEIGHTED = Object.entries(STEPS).flatMap(([name, [weight]]) => Array(weight).fill(name));

/** Takes one step, mostly in the first tab. */
export async function randomStep(walk) {
  const page = walk.pages[Number(below(walk, 4) === 0)];
  const name = oneOf(walk, WEIGHTED);
  const added = await STEPS[name][1](walk, page);
  // Saving makes a version, so if every step saved, no state would ever be overwritten.
  return {
    page,
    name,
    added: Array.isArray(added) ? added : [],
    deletes: name === "delete",
    savesKif: below(walk, 3) === 0,
  };
}
