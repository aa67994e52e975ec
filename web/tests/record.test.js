// A work is its whole record, however unfinished, and Kanju's remarks are no part of the author's.

import assert from "node:assert/strict";

import { BRANCHES, COOKED, MATE_IN_3, address, cell, scene } from "./scene.js";
import { sample } from "./site.js";

const SAID = ["( 0:07/00:00:07)", "*主眼の一手", "&しおり", "変化：2手", "*作者の変化", "６二銀打"];
const lacks = (kif, parts = SAID) => parts.filter((part) => !kif.includes(part));

scene("variations, bookmarks, clocks and comments come back from a KIF and from a link", async (tools) => {
  const { page, press, shows, open, saved, copied, fields, tab } = tools;
  await open(`発表誌：某誌\n${BRANCHES}`);
  const kif = await saved("#save-kif");
  assert.deepEqual(lacks(kif, [...SAID, "発表誌：某誌"]), []);
  const link = await copied("#share");
  await press("#tab-shelf", ".delete");
  assert.equal(await (await tab(link)).saved("#save-kif"), kif);

  await press("#shelf .small-diagram", "#tab-work", "#lines li >> nth=1 >> .move >> nth=0");
  assert.deepEqual(await fields("move-comment", "header-0"), ["作者の変化", "某誌"]);
  await press("#held-3", cell(4, 2));
  await page.fill("#move-comment", "紛れ");
  await press("#promote");
  assert.deepEqual(await fields("solution"), ["▲B-5b+ △S6ax5b ▲S*4b"]);
  await press("#check");
  await shows(".headline", "Status: unsound");
  assert.deepEqual(lacks(await saved("#save-kif"), [...SAID, "*紛れ"]), []);
});

scene("a KIF with two pawns on a file opens whole, and plays once it is mended", async (tools) => {
  const { page, press, shows, open, saved, fields } = tools;
  const pawns = BRANCHES.replace("歩十八", "歩十六").replace("・|八", "歩|八").replace("・|九", "歩|九");
  await open(`作者：某\n${pawns}`);
  await shows("#message", "two unpromoted pawns on file 1");
  assert.equal(await page.textContent("#title"), "例 | 某");
  assert.deepEqual(lacks(await saved("#save-kif"), [...SAID, "歩|九"]), []);
  await press("#erase-tool", cell(1, 9), "#tab-work");
  assert.deepEqual(await fields("solution"), ["▲B-5b+ △S4ax5b ▲S*4b"]);
});

scene(
  "moves after a ply that fails are kept, in Japanese, and play again once it is corrected",
  async ({ page, press, shows, open, saved, fields }) => {
    await open(`${MATE_IN_3} 1 moves 1f5b+ 4a4c S*4b`);
    await shows("#message", "作意は2手目で止まります");
    await press("#tab-work");
    assert.deepEqual(await fields("solution"), ["▲５二角成 △４三銀(41) ▲４二銀打"]);
    assert.doesNotMatch((await saved("#save-kif")) + (await page.textContent(".desk")), /[1-9][a-i]/);
    await press(cell(4, 1), cell(5, 2));
    assert.deepEqual(await fields("solution"), ["▲５二角成 △同銀左 ▲４二銀打"]);

    await open(BRANCHES);
    await press("#erase-tool", cell(1, 6));
    const broken = await saved("#save-kif");
    assert.deepEqual(lacks(broken, [...SAID, "５二角成(16)"]), []);
    await press("#tab-shelf", "#new");
    await open(broken.replace("作品名：例", "作品名：別"));
    await press("#tool-B", cell(1, 6), "#tab-work");
    assert.equal(await page.locator("#lines .unplayed").count(), 0);
  },
  { language: "ja" },
);

scene("a solution that is being typed outlives a reload and a change of tab", async (tools) => {
  const { page, press, shows, open, reload, fields, saved } = tools;
  await open(MATE_IN_3);
  await press("#tab-work");
  await page.focus("#solution");
  await page.keyboard.type("B-5b+ S4");
  await reload();
  assert.deepEqual(await fields("solution"), ["B-5b+ S4"]);
  await page.focus("#solution");
  await press("#tab-edit", "#tab-work");
  assert.deepEqual(await fields("solution"), ["B-5b+ S4"]);
  await shows("#solution-note.bad", "ply 2");
  assert.match(await saved("#save-kif"), /B-5b\+ S4/);
});

scene("Enter that confirms an input method's text submits nothing", async ({ page, press, open, fields }) => {
  await open(MATE_IN_3);
  await press("#tab-work");
  for (const [id, text] of [
    ["solution", "52角成"],
    ["paste", COOKED],
  ]) {
    await page.fill(`#${id}`, text);
    // Chromium and Firefox send the first of these, and Safari the second.
    await page.dispatchEvent(`#${id}`, "keydown", { key: "Enter", isComposing: true });
    await page.dispatchEvent(`#${id}`, "keydown", { key: "Enter", keyCode: 229 });
    assert.deepEqual(await fields(id), [text]);
    await page.keyboard.press("Enter");
    assert.notDeepEqual(await fields(id), [text]);
  }
});

scene(
  "after check, save, reopen and repair, the KIF and the link say nothing of the old diagram",
  async ({ page, press, shows, open, saved, copied, idle, tab }) => {
    await open(`完全性：余詰\n${COOKED}`);
    await press("#check");
    await idle();
    const checked = await saved("#save-kif");
    assert.match(checked, /不完全作/);
    await open(checked);
    await press("#tab-work");
    await shows("#remarks", "不完全作");
    assert.equal(await page.inputValue("#comments"), "");
    assert.equal(await saved("#save-kif"), checked);
    await press("#repair", ".card .take", "#check");
    await shows(".headline", "完全作");
    await idle();
    const repaired = await saved("#save-kif");
    assert.match(repaired, /判定：完全作/);
    assert.doesNotMatch(repaired, /不完全作|1手目 余詰|^完全性/m);
    const other = await tab(await copied("#share"));
    assert.doesNotMatch(await other.saved("#save-kif"), /不完全作/);
  },
  { language: "ja" },
);

scene("the turn and the kings move no piece from one hand to the other", async ({ page, press, open }) => {
  const hands = () => page.locator(".board svg > text[text-anchor=start]").allTextContents();
  await open(sample("examples/game.sfen"));
  await press("#tab-edit");
  const inGame = await hands();
  await press("#white");
  assert.deepEqual(await hands(), inGame);
  await press("#erase-tool", cell(6, 1));
  assert.deepEqual(await hands(), inGame);

  await open(MATE_IN_3);
  const inProblem = await hands();
  for (const steps of [["#tool-H", cell(9, 9)], ["#erase-tool", cell(5, 1)], ["#tool-h", cell(1, 1)], ["#white"]]) {
    await press(...steps);
    assert.deepEqual(await hands(), inProblem, String(steps));
  }
});

scene("a game is saved whole, and stays when a work is made of its position", async (tools) => {
  const { page, press, open, saved, cards, fields } = tools;
  await open(`作品名：対局\n${sample("examples/game.sfen")}`);
  await page.fill("#ply", "6");
  const kif = await saved("#save-kif");
  assert.match(kif, /^ {3}8 /m);
  await press("#leave-game");
  await page.fill("#title-field", "実戦型");
  assert.deepEqual(await cards(), ["実戦型", "対局"]);
  await open(kif);
  assert.deepEqual([await fields("ply"), await cards()], [["6"], ["実戦型", "対局"]]);
});

scene("a link opens with a mail's punctuation after it, and as far as it goes if it is cut", async (tools) => {
  const { page, press, shows, open, copied, saved, reload, fields, cards } = tools;
  await open(BRANCHES);
  const [whole, kif] = [await copied("#share"), await saved("#save-kif")];
  const first = `${address}#v=1&sfen=3sks3%2F9%2F4S4%2F9%2F9%2F8B%2F9%2F9%2F9+b+S2rb4g4n4l18p+1&moves=1f5b%2B+4a5b+S*4b`;
  const follow = async (link) => {
    await page.goto(link);
    await page.waitForURL(address);
    await press("#tab-work");
    await reload();
  };
  for (const end of [".", "。", ")"]) {
    await follow(first + end);
    assert.deepEqual(await fields("solution"), ["▲B-5b+ △S4ax5b ▲S*4b"]);
    await follow(whole + end);
    assert.equal(await saved("#save-kif"), kif);
  }
  assert.equal((await cards()).length, 2);
  for (const cut of [first.slice(0, -1), whole.slice(0, -20), first.slice(0, -70)]) {
    await page.goto(cut);
    await shows(".warning", /cut short|cannot be opened/);
    assert.equal(await saved(".warning .save-unusable"), cut);
    await follow(cut);
    assert.match((await fields("solution"))[0], /^▲B-5b\+ △S4ax5b/);
  }
});

scene("a slip in the stated length keeps a file's verdict, and versions say how they differ", async (tools) => {
  const { page, press, shows, open, saved } = tools;
  await open(`手数：3\n${BRANCHES.replace("   1 ５二角成", "*Status: sound [Kanju]\n   1 ５二角成")}`);
  const kif = await saved("#save-kif");
  assert.ok(kif.includes("Status: sound [Kanju]"), kif);
  await press("#tab-work");
  await page.focus("#stated");
  for (const key of ["End", "Backspace", "9", "Backspace", "3"]) await page.keyboard.press(key);
  assert.equal(await saved("#save-kif"), kif);

  await page.fill("#stated", "5");
  assert.ok(!(await saved("#save-kif")).includes("Status: sound"));
  await press("#tab-shelf", "#shelf summary");
  await shows(".version .outline", "▲B-5b+ △S4ax5b ▲S*4b");
  assert.match(await page.textContent(".version .outline"), /Stated length: 3\nVariations: 1\nComments: 2$/);
});
