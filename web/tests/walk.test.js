// A seeded random walk over all that the page can do, in two tabs. After each step the page must draw, hold all
// that was opened or typed and not deleted, save a KIF that reads back as the work on its desk, and show no verdict
// that is about another diagram. WALK_STEPS and WALK_SEED make it longer or different.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { answerOf, orderOf } from "../engine/inputs.js";
import { instantiate } from "../engine/module.js";
import { compile } from "../engine/spawn.js";
import { address, scene } from "./scene.js";
import { root } from "./site.js";
import { randomStep } from "./walk-steps.js";

const STEPS = Number(process.env.WALK_STEPS ?? 300);
const SEED = Number(process.env.WALK_SEED ?? 1);
/** So many steps share one browser profile. */
const ROUND = 300;

/** The library outside the page, as a second opinion. */
const call = await instantiate(await compile(pathToFileURL(join(root, "target/web/engine/kanju.wasm"))));
const examine = (work) => call({ call: "examine", work });

/** Runs in the page before it starts: a saved file is kept in `lastSaved`, and a copied text in `lastCopied`. */
function catchOutput() {
  URL.createObjectURL = (blob) => (window.lastSaved = blob) && "blob:";
  HTMLAnchorElement.prototype.click = () => {};
  window.confirm = () => true;
  window.print = () => {};
  if (navigator.clipboard) navigator.clipboard.writeText = async (text) => void (window.lastCopied = text);
}

/** Runs in the page. All but the database is taken at one instant. */
async function observe(savesKif) {
  const saved = (id) => {
    document.getElementById(id).click();
    return window.lastSaved.text();
  };
  const text = (selector) => document.querySelector(selector)?.textContent;
  const seen = {
    tab: JSON.parse(sessionStorage.getItem("kanju-tab")),
    title: text("#title"),
    warnings: text("#notices"),
    headline: text(".headline"),
    isCheck: Boolean(
      document.querySelector(".choices [aria-pressed=true]:is(.result-check, .result-full, .result-manuscript)"),
    ),
    isOutdated: Boolean(document.getElementById("outdated")),
    diagram: (document.querySelector(".board .on-paper svg") ?? document.querySelector(".board svg")).ariaLabel,
    svg: saved("save-svg"),
    kif: savesKif && saved("save-kif"),
  };
  window.database ??= await new Promise(
    (resolve) => (indexedDB.open("kanju-3").onsuccess = (it) => resolve(it.target.result)),
  );
  const reading = window.database
    .transaction("entries")
    .objectStore("entries")
    .getAll(IDBKeyRange.bound("state/", "state0"));
  await new Promise((resolve) => (reading.onsuccess = resolve));
  return JSON.stringify({ ...seen, svg: await seen.svg, kif: await seen.kif, states: reading.result });
}

/** What the author has said, as a KIF can hold it. */
function authors(work) {
  const { works } = call({ call: "read-link", text: `#${call({ call: "link", work })}` });
  const { nodes, headers, stated, ply } = works[0];
  const { board, subject, start } = examine(work);
  const trimmed = headers.map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
  return { nodes, headers: trimmed, stated, ply, pieces: [board.cells, board.hands], start, subject };
}

function assertReadsBack(kif, work) {
  const { works, error } = call({ call: "read" }, new TextEncoder().encode(kif));
  assert.equal(error, undefined);
  const back = examine(works[0]);
  // A work with no solution is saved with Kanju's, and one that was typed loosely with Kanju's reading.
  const moves = back.main.flatMap((node) => back.nodes[node].move ?? []);
  const expected = call({ call: "edit", work, change: { edit: "fill-in", moves } }).work;
  assert.deepEqual(authors(works[0]), authors(expected), kif);
}

const opinions = new Map();

/** The status of a work, by a check of its own that knows nothing of the page's results. */
function status(work) {
  const { subject, sfen } = examine(work);
  const key = `${subject} ${work.stated}`;
  if (!opinions.has(key)) {
    const text = work.ply === undefined ? call({ call: "kif", work }) : sfen;
    const fields = { command: "check", defender_hand: "given", nodes: 20_000, hash: 4, threads: 1 };
    const { file, ...order } = orderOf("request", fields, [{ bytes: new TextEncoder().encode(text) }]);
    opinions.set(key, answerOf(call(order, file)).status);
  }
  return opinions.get(key);
}

function assertVerdicts({ tab, headline, isCheck, isOutdated, diagram, svg, kif }, counts) {
  assert.ok(svg.includes(`aria-label="${diagram}"`), `the board has ${diagram}`);
  const said = (text) =>
    [...text.matchAll(/Status: (sound|unsound)|判定：(不?)完全作/g)].map(
      (it) => it[1] ?? (it[2] ? "unsound" : "sound"),
    );
  const inKif = said(kif || "");
  assert.ok(inKif.length <= 1, kif);
  for (const verdict of [...inKif, ...(isCheck && !isOutdated ? said(headline) : [])]) {
    const own = status(tab.desk.work);
    assert.ok([verdict, "undecided"].includes(own), `${verdict}, and not ${own}: ${JSON.stringify(tab.desk.work)}`);
    counts.verdicts += Number(own === verdict);
  }
}

/** Each text that is opened or typed has a word of its own. This finds them. */
const tokensIn = (value) => JSON.stringify(value).match(/tk\d+x/g) ?? [];

for (let first = 0; first < STEPS; first += ROUND) {
  const seed = SEED + first;
  scene(
    `a random walk loses nothing and says nothing false, from seed ${seed}`,
    async ({ page, tab }) => {
      const walk = { pages: [page, (await tab()).page], address, seed, tokens: 0, link: "", kif: "", shelf: "" };
      const counts = { verdicts: 0, deletions: 0 };
      const trail = [];
      let states = [];
      let tokens = new Set();
      for (let step = 0; step < Math.min(ROUND, STEPS - first); step++) {
        const { page, name, added = [], deletes, savesKif } = await randomStep(walk);
        trail.push(`${walk.pages.indexOf(page)}: ${name}`);
        try {
          const seen = JSON.parse(await page.evaluate(observe, savesKif));
          const { work } = seen.tab.desk;
          assert.equal(seen.title, examine(work).name);
          assert.doesNotMatch(
            seen.warnings,
            /cannot be used|使えません。|does not store|保存できません|engine failed|エラーが起き/,
          );

          const remaining = new Set(seen.states.map(({ id }) => id));
          const deleted = states.filter(({ id }) => !remaining.has(id));
          assert.ok(deletes || !deleted.length, "a work is gone");
          counts.deletions += Number(deleted.length > 0);
          const now = new Map(seen.states.map((state) => [state.key, state]));
          // A state may change only while it is the latest of its work.
          const isVersion = (state) => states.some(({ id, time }) => id === state.id && time > state.time);
          for (const state of states.filter((state) => remaining.has(state.id))) {
            assert.ok(now.has(state.key), "a state is gone");
            assert.ok(now.get(state.key).time === state.time || !isVersion(state), "a version has changed");
          }
          const held = new Set(tokensIn(seen.states));
          const excused = new Set(tokensIn(deleted));
          assert.deepEqual(
            [...tokens, ...added].filter((token) => !held.has(token) && !excused.has(token)),
            [],
          );
          [states, tokens] = [seen.states, held];

          assertReadsBack(seen.kif || call({ call: "kif", work }), work);
          assertVerdicts(seen, counts);
          walk.kif = seen.kif || walk.kif;
        } catch (error) {
          error.message += `\nafter step ${step} of:\n${trail.slice(-25).join("\n")}`;
          throw error;
        }
      }

      // All that is stored can be reached from the shelf of a new tab.
      const last = await tab();
      await last.page.evaluate(() => document.getElementById("tab-shelf").click());
      const sizes = (await last.page.locator("#collection option").allTextContents()).map((it) =>
        Number(/\((\d+)\)$/.exec(it)[1]),
      );
      assert.equal(
        sizes.reduce((sum, size) => sum + size),
        new Set(states.map(({ id }) => id)).size,
      );
      const exported = await last.page.evaluate(
        () => (document.getElementById("export").click(), window.lastSaved.text()),
      );
      assert.deepEqual(new Set(tokensIn(exported)), tokens);
      console.log(
        `seed ${seed}: ${states.length} states, ${tokens.size} texts, ${counts.deletions} deletions, ${counts.verdicts} verdicts confirmed`,
      );
    },
    { prepare: async (context) => void (await context.addInitScript(catchOutput)) },
  );
}
