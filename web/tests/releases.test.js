// What earlier releases stored opens whole, whatever is stored the page starts, and a new release arrives.

import assert from "node:assert/strict";

import { BRANCHES, MATE_IN_3, address, scene, stored } from "./scene.js";
import { sample, serve } from "./site.js";

const FIELDS = ["title-field", "composer-field", "stated", "solution"];
const SOLUTION = "▲B-5b+ △S4ax5b ▲S*4b";
const old = (name) => sample(`web/tests/version-${name}`).trim();

/** Runs in the browser. It fills the stores of the earlier releases. */
async function fill({ tab, latest, shelf = [] }) {
  if (tab) sessionStorage.setItem("kanju", tab);
  if (latest) localStorage.setItem("kanju", latest);
  const opening = indexedDB.open("kanju");
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("shelf");
    shelf.forEach((record) => store.put(record, record.id));
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
}

scene(
  "a tab's state of version 1 opens whole, and goes on the shelf",
  async ({ page, press, shows, fields, cards, reload }) => {
    await shows(".headline", "Status: sound");
    await shows(".caption", "2. △S6ax5b");
    assert.deepEqual(await fields("seconds"), ["10"]);
    await reload();
    await press("#tab-work");
    assert.deepEqual(await fields(...FIELDS), ["銀三枚", "詠み人知らず", "3", SOLUTION]);
    await press("#tab-play");
    await shows("#message", "Right so far");
    assert.deepEqual(await cards(), ["銀三枚 | 詠み人知らず"]);

    await page.goto(address + old("1/link.txt"));
    await page.waitForURL(address);
    await press("#tab-work");
    assert.deepEqual(await fields(...FIELDS), ["銀三枚 | 詠み人知らず", "", "3", SOLUTION]);
  },
  { prepare: stored(fill, { tab: old("1/checked.json"), latest: old("1/checked.json") }) },
);

scene(
  "a false mate that version 1 stored is not shown, and the works of its Undo are shelved",
  async ({ page, copied, cards }) => {
    assert.match(await copied("#copy-sfen"), /^9\/9\/9\/9\/9\/9\/4p4\/9\/4K4 w 2R2B4G/);
    assert.equal(await page.locator(".headline").count(), 0);
    assert.deepEqual(await cards(), ["Untitled", "銀三枚 | 詠み人知らず"]);
  },
  { prepare: stored(fill, { latest: old("1/false-mate.json") }) },
);

scene(
  "the tab, the shelf and a link of version 2 open whole, and only once",
  async ({ page, press, shows, fields, cards, reload, saved }) => {
    await shows(".headline", "Status: sound");
    await shows(".caption", "2. △S4ax5b");
    const kif = await saved("#save-kif");
    for (const part of ["発表誌：古典", "*一行目\r\n*二行目", "*主眼の一手", "*Status: sound [Kanju]"])
      assert.ok(kif.includes(part), part);
    await press("#tab-play");
    await shows("#message", "Right so far");
    await press("#undo", "#redo", "#tab-work");
    assert.deepEqual(await fields(...FIELDS), ["銀三枚", "詠み人知らず", "3", SOLUTION]);

    const own = ["銀三枚 | 詠み人知らず", "二歩", "壊れた手順", "対局", "third"];
    assert.deepEqual(await cards(), own);
    assert.ok(Number(/\d+/.exec(await page.textContent("#shelf summary"))) >= 2);
    const workNamed = (name) => press("#tab-shelf", `#shelf > .card > .small-diagram:has-text('${name}')`, "#tab-work");
    await workNamed("壊れた手順");
    assert.equal(await page.locator("#lines .unplayed").count(), 3);
    await workNamed("二歩");
    assert.deepEqual(await fields("solution"), ["▲G*5b"]);
    await workNamed("対局");
    assert.deepEqual([await fields("ply"), await page.getAttribute("#ply", "max")], [["6"], "8"]);
    await workNamed("third");
    assert.deepEqual(await fields("comments"), ["手を入れた"]);
    await press("#tab-shelf", "#shelf .delete >> nth=1");
    await reload();
    assert.deepEqual(await cards(), own.toSpliced(1, 1));
    await page.selectOption("#collection", "list.csv");
    assert.deepEqual(await cards(), ["first", "second"]);

    await page.goto(address + old("2/link.txt"));
    await page.waitForURL(address);
    await press("#tab-work");
    assert.deepEqual(await fields(...FIELDS, "comments"), ["銀三枚", "詠み人知らず", "3", SOLUTION, "一行目\n二行目"]);
    assert.ok(await page.isHidden(".warning"));
  },
  {
    prepare: stored(fill, {
      tab: old("2/tab.json"),
      latest: old("2/tab.json"),
      shelf: JSON.parse(old("2/shelf.json")),
    }),
  },
);

scene(
  "the state with which version 2 stayed blank opens, and what cannot be read can be saved",
  async ({ shows, fields, saved, reload, cards }) => {
    assert.match((await fields("solution"))[0], /^▲?B?.*S\*4/);
    await shows(".warning", "cannot be used");
    await reload();
    assert.deepEqual(
      [(await cards()).length, /no JSON[^]*no work|no work[^]*no JSON/.test(await saved("#save-unusable"))],
      [6, true],
    );
  },
  {
    prepare: stored(fill, {
      tab: old("2/tab.json").replaceAll('"S*4b"', '"S*4"').replace('"mode":"result"', '"mode":"work"'),
      latest: "no JSON",
      shelf: [{ id: "odd", work: "no work" }],
    }),
  },
);

scene("a link and an exported shelf of version 3 open whole", async ({ page, open, saved, press }) => {
  await open(BRANCHES);
  const kif = await saved("#save-kif");
  await press("#tab-shelf", "#shelf .delete");
  await page.goto(address + old("3/link.txt"));
  await page.waitForURL(address);
  assert.equal(await saved("#save-kif"), kif);
  await press("#tab-shelf", "#shelf .delete");
  await open(old("3/shelf.json"));
  await press("#shelf .small-diagram");
  assert.equal(await saved("#save-kif"), kif);
});

/** Ways to damage the text of what is stored. */
const DAMAGES = {
  "no entry": () => "7",
  "a work": (text) => text.replace(/"diagram":"[^"]*"/, '"diagram":"9/9"'),
  "a tree": (text) => text.replaceAll('"parent":1', '"parent":99'),
  "a sheet": (text) => text.replaceAll(/"(marked|changed)":\[/g, '"$1":7,"was":['),
  "an attempt": (text) => text.replace('"moves":["1f5b+"', '"moves":["9a9b"'),
};

for (const [name, damage] of Object.entries(DAMAGES)) {
  scene(`the page starts when the storage holds damage: ${name}`, async (tools) => {
    const { page, press, shows, open, idle, reload, saved } = tools;
    await open(BRANCHES);
    await press("#tab-play", "#cell-53", "#cell-13", "[id='choice-1f5b+']");
    await shows("#message", "Right so far");
    await press("#check");
    await idle();
    await page.evaluate(`(async () => {
      const damage = ${damage};
      sessionStorage.setItem("kanju-tab", damage(sessionStorage.getItem("kanju-tab")));
      const database = await new Promise((resolve) => (indexedDB.open("kanju-3").onsuccess = (it) => resolve(it.target.result)));
      const transaction = database.transaction("entries", "readwrite");
      transaction.objectStore("entries").openCursor().onsuccess = ({ target: { result: cursor } }) => {
        cursor?.update(JSON.parse(damage(JSON.stringify(cursor.value))));
        cursor?.continue();
      };
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    })()`);
    await reload();
    await shows(".warning", "cannot be used");
    assert.match(await saved(".save-unusable"), /"(state|result|attempt)\//);
    await open(MATE_IN_3);
    await press("#solve");
    await shows(".headline", "Mate in 3");
  });
}

for (const before of ["this release", "version 2"]) {
  let release = "old";
  const alter = (name, body) => {
    if (name === "/offline.js") {
      const files = /"[\d-]+ (index\.html[^"]*)"/.exec(body)[1];
      const source = release === "old" && before === "version 2" ? old("2/offline.js") : sample("web/offline.js");
      return source.replace('"FILES"', `"${release} ${files}"`);
    }
    return /^\/(page\/app|engine\/worker)\.js$/.test(name) ? `${body}\nself.release = "${release}";` : body;
  };
  scene(
    `a new release comes with a reload while another tab of ${before} is open`,
    async ({ page, press, shows, open, reload, tab, home, context, idle }) => {
      const releaseOf = async (own) => (await own.waitForFunction(() => self.release)).jsonValue();
      await page.evaluate(() => navigator.serviceWorker.ready);
      await open(BRANCHES);
      await reload();
      const other = await tab();
      release = "new";
      await page.goto(`${home}#v=3&later`);
      await shows(".warning", "newer Kanju");
      await other.shows(".warning", "A new release");
      await Promise.all([page.waitForEvent("load"), press(".reload")]);
      assert.deepEqual(
        [await releaseOf(page), await page.textContent("#title"), page.url()],
        ["new", "例", `${home}#v=3&later`],
      );
      assert.ok(await page.isHidden(".reload"));

      await other.press("#solve");
      await other.shows(".headline", "Mate in 3");
      assert.deepEqual(
        [await releaseOf(other.page), await other.page.workers()[0].evaluate(() => self.release)],
        ["old", "old"],
      );
      await context.setOffline(true);
      await page.goto(`${home}index.html`);
      await press("#check");
      await idle();
      await shows(".headline", "Status: sound");
    },
    {
      async prepare(_, t) {
        const site = await serve(undefined, alter);
        t.after(site.close);
        return site.address;
      },
    },
  );
}
