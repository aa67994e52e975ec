// The page's main jobs, run from inside a browser so that any browser will do. It posts what came of each.

import { converse } from "./conversation.js";

const COOKED = "5R3/7gk/8p/9/6N2/9/9/9/9 b 2S 1 moves S*2a 2b2a S*2c 1b1a 4a2a+ 1a2a G*2b";
const data = async (name) => (await fetch(`/tests/data/${name}`)).text();
const frame = Object.assign(document.createElement("iframe"), { src: "/", width: 1100, height: 800 });
document.body.append(frame);

async function shown(selector, text = "") {
  const deadline = Date.now() + 60_000;
  for (;;) {
    const found = [...frame.contentDocument.querySelectorAll(selector)].find((it) => it.textContent.includes(text));
    if (found) return found;
    const page = frame.contentDocument.querySelector(".side")?.innerText.slice(0, 300);
    if (Date.now() > deadline) throw new Error(`no ${selector} ${text}: ${page}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function press(...selectors) {
  for (const selector of selectors) {
    (await shown(selector)).click();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

async function open(text) {
  const field = await shown("#paste");
  field.value = text;
  field.dispatchEvent(new Event("input"));
  await press("#open");
  await shown("#notices", "Opened");
}

const JOBS = {
  async solve() {
    if ((await shown("#language")).textContent === "English") await press("#language");
    await press("#solve");
    await shown(".headline", "Mate in 21");
    await press("[name=forward]");
    await shown(".caption", "1. ▲B*6c");
  },
  async "check, repair, write up and extend"() {
    await open(COOKED);
    await press("#check");
    await shown(".headline", "Status: unsound");
    await press("#repair");
    await shown(".card .take");
    await press("#stop");
    await shown(".headline", "sound repair");
    await press(".card .take", "#manuscript");
    await shown(".manuscript p", "(mate in 7)");
    await open("8k/9/7GP/9/9/9/9/9/9 b G 1 moves G*1b");
    await press("#extend");
    await shown(".card .ending", "mate in 3");
    await press("#stop");
  },
  async "play, and find it on the shelf after a reload"() {
    await open("8k/9/7GP/9/9/9/9/9/9 b G");
    await press("#tab-play", "#held-2", "#cell-17");
    await shown("#message.good", "Correct");
    await new Promise((resolve) => {
      frame.onload = resolve;
      frame.contentWindow.location.reload();
    });
    await shown("#message.good", "Correct");
    await press("#tab-shelf");
    await shown("#shelf .card:nth-child(3)");
  },
  async "a mate in 611"() {
    await open((await data("edo.tsv")).split("\nzukou-100\t")[1].split("\t")[0]);
    await press("#solve");
    await shown(".main .move:nth-of-type(611)");
    await press("#stop");
    await shown("#stop[aria-disabled=true]");
    await shown(".headline.good", "Mate in");
    await shown(".main .move:nth-of-type(611)");
  },
  async "the USI conversation"() {
    const engine = await (await import("/engine/kanju.js")).default();
    await converse(engine, await data("exchanges.usi"));
    engine.terminate();
  },
};

const BLOCKED_JOBS = {
  async "work without storage"() {
    await JOBS.solve();
    await open(COOKED);
    await shown("#notices .warning", "does not store");
    await press("#tab-shelf");
    await shown("#shelf .card");
  },
};

const THREADED_JOBS = {
  async "search on two threads"() {
    const { check, close } = await import("/engine/index.js");
    const work = (await data("edo.tsv")).split("\nzukou-005\t")[1].split("\t")[0];
    const nodes = async (threads) => (await check(work, { threads })).nodes;
    // Without the module with threads, both would be the same search.
    if ((await nodes(1)) === (await nodes(2))) throw new Error("the second thread took no part");
    await close();
  },
  solve: JOBS.solve,
  compose: JOBS["check, repair, write up and extend"],
  "a mate in 611": JOBS["a mate in 611"],
};

const outcomes = {};
const jobs = { "#blocked": BLOCKED_JOBS, "#threads": THREADED_JOBS }[location.hash] ?? JOBS;
for (const [name, job] of Object.entries(jobs)) {
  outcomes[name] = await job().then(() => "done", String);
}
await fetch("/", { method: "POST", body: JSON.stringify(outcomes) });
