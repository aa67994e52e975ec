// The page: its state, its searches, and the frame around the three panels.

import { compile, instantiate, spawn } from "../engine/module.js";
import { diagram } from "../viewer/diagram.js";
import { button, element } from "../viewer/dom.js";
import { Viewer } from "../viewer/viewer.js";
import { attempt, noAttempt } from "./attempt.js";
import { editor } from "./editor.js";
import { acceptTransfers, exchange, followLink } from "./exchange.js";
import { restore, save } from "./saved.js";

/** Shōgi Zukō no. 5. */
const EXAMPLE = "n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1";
const MOST_UNDOS = 200;
const LIMITS = [10, 60, 600, 0];

const module = await compile(new URL("../engine/kanju.wasm", import.meta.url));
// This instance only applies the rules, which takes no time. Searches go to a worker.
const call = await instantiate(module);
/** @type {Both<Legend>} */
const legends = call({ call: "legend" });

/** @type {Runner | undefined} */
let runner;
/** Hears the search that is running. @type {((message: Message) => void) | undefined} */
let listener;
/** @type {Viewer | undefined} */
let viewer;
/** @type {Both<string[]> | string} */
let notice = "";
const [meter, effort] = [element("progress", {}), element("span", { className: "note" })];

/**
 * @param {Language} language
 * @returns {Work}
 */
function example(language) {
  const { work } = call({ call: "read", exact: true }, new TextEncoder().encode(EXAMPLE));
  return { ...work, title: legends[language].words["page-example-title"] };
}

/** @returns {State} */
function firstState() {
  const language = navigator.language.startsWith("ja") ? "ja" : "en";
  const settings = { seconds: 60, full: false };
  return {
    version: 1,
    language,
    mode: "result",
    work: example(language),
    past: [],
    future: [],
    ...settings,
    result: null,
    attempt: noAttempt(),
  };
}

const saved = restore();
const state = saved && saved !== "newer" ? saved : firstState();

/** @type {Page} */
const page = {
  state,
  call,
  legend: () => legends[state.language],
  word: (name) => page.legend().words[`page-${name}`],
  examined: () => call({ call: "examine", setup: state.work.setup }),
  isSearching: () => Boolean(listener),
  change(work) {
    [state.past, state.future] = [[...state.past, state.work].slice(-MOST_UNDOS), []];
    show(work);
  },
  update() {
    keep();
    draw();
  },
  search(request, hear) {
    page.stop();
    const { solution, stated, headers } = state.work;
    runner ??= spawn(module, (message) => {
      const heard = listener;
      if (message.failure) {
        page.stop();
        tell(`${page.word("failed")} ${message.failure}`);
      } else {
        listener = "result" in message ? undefined : listener;
        heard?.(message);
      }
    });
    listener = hear;
    meter.removeAttribute("value");
    effort.textContent = "";
    runner.send({
      call: "search",
      headers,
      request: { sfen: page.examined().sfen, solution, stated, time: state.seconds, ...request },
    });
  },
  stop() {
    if (listener) {
      runner?.end();
      [runner, listener] = [undefined, undefined];
    }
  },
};

function keep() {
  // What a later release saved is not ours to replace.
  if (saved !== "newer" && !save(state)) {
    notice = page.word("not-saved");
  }
}

/** @param {Both<string[]> | string} text */
function tell(text) {
  notice = text;
  draw();
}

/**
 * Every change of position comes through here, so nothing said about the old one stays.
 * @param {Work} work
 */
function show(work) {
  page.stop();
  Object.assign(state, { work, result: null, attempt: noAttempt() });
  notice = "";
  page.update();
}

/**
 * Undoes or redoes a change.
 * @param {Work[]} from
 * @param {Work[]} to
 */
function travel(from, to) {
  const work = from.pop();
  if (work) {
    to.push(state.work);
    show(work);
  }
}

/** @param {"solve" | "check"} command */
function start(command) {
  /** @type {NonNullable<State["result"]>} */
  const result = { report: null, isComplete: false, cursor: null };
  page.search({ command, full: state.full }, (message) => {
    effort.textContent = message.progress?.[state.language] ?? "";
    if (message.settled?.[1]) {
      meter.value = message.settled[0] / message.settled[1];
    }
    const [report, error] = [message.report ?? message.result?.report, message.result?.error];
    if (report || error) {
      Object.assign(result, { report, isComplete: "result" in message, cursor: null });
      notice = error ? { en: [error.en], ja: [error.ja] } : notice;
      page.update();
    }
  });
  [state.mode, state.result, notice] = ["result", result, ""];
  page.update();
}

/** @returns {[HTMLElement, HTMLElement]} */
function results() {
  const [{ result, language }, legend] = [state, page.legend()];
  const sheet = result?.report?.[language].sheet;
  const status = !result ? "no-result" : page.isSearching() ? "searching" : result.isComplete ? "" : "stopped";
  const note = element("p", { id: "status", role: "status" }, status ? page.word(status) : "");
  if (!result || !sheet) {
    const figure = element("div", { className: "figure" }, diagram(legend, page.examined().frame, {}));
    return [element("div", { className: "board" }, figure), note];
  }
  if (viewer?.sheet !== sheet) {
    viewer = new Viewer(legend, sheet, (cursor) => (result.cursor = cursor));
    viewer.go(result.cursor ?? viewer.cursor);
  }
  return [viewer.board, element("div", {}, note, viewer.text)];
}

/**
 * @param {boolean} isValid
 * @returns {HTMLElement}
 */
function actions(isValid) {
  const run = (/** @type {"solve" | "check"} */ id) =>
    button(page.word(id), () => start(id), { id, className: "primary", disabled: !isValid });
  const stop = () => {
    page.stop();
    page.update();
  };
  const limit = (/** @type {number} */ seconds) =>
    new Option(
      seconds ? `${seconds} ${page.word("second")}` : page.word("unlimited"),
      String(seconds),
      false,
      seconds === state.seconds,
    );
  const seconds = element(
    "select",
    { id: "seconds", onchange: () => (state.seconds = +seconds.value) },
    ...LIMITS.map(limit),
  );
  const full = element("input", {
    type: "checkbox",
    id: "full",
    checked: state.full,
    onchange: () => (state.full = full.checked),
  });
  const idle = [element("label", {}, page.word("seconds"), seconds), element("label", {}, full, page.word("full"))];
  const busy = [button(page.word("stop"), stop, { id: "stop" }), meter, effort];
  return element(
    "div",
    { className: "row actions" },
    run("solve"),
    run("check"),
    ...(page.isSearching() ? busy : idle),
  );
}

/**
 * @param {Mode} mode
 * @param {boolean} isValid
 * @returns {HTMLElement}
 */
function tabs(mode, isValid) {
  const tab = (/** @type {Mode} */ own) => {
    const choose = () => {
      if (own !== mode && [own, mode].includes("play")) {
        page.stop();
      }
      state.mode = own;
      page.update();
    };
    return button(page.word(own), choose, {
      id: `tab-${own}`,
      ariaPressed: String(own === mode),
      disabled: !isValid && own !== "edit",
    });
  };
  return element("nav", {}, tab("edit"), tab("result"), tab("play"));
}

/** @returns {HTMLElement} */
function revisions() {
  const { past, future, language } = state;
  return element(
    "div",
    { className: "row" },
    button(page.word("undo"), () => travel(past, future), { id: "undo", disabled: past.length === 0 }),
    button(page.word("redo"), () => travel(future, past), { id: "redo", disabled: future.length === 0 }),
    button(page.word("example"), () => page.change(example(language)), { id: "example" }),
  );
}

function draw() {
  const [{ sfen, frame }, { work, language }, focused] = [page.examined(), state, document.activeElement?.id];
  const mode = sfen ? state.mode : "edit";
  const [board, panel] = mode === "edit" ? editor(page) : mode === "play" ? attempt(page, sfen ?? "") : results();
  const translate = () => {
    state.language = language === "ja" ? "en" : "ja";
    page.update();
  };
  const notes = [typeof notice === "string" ? notice : notice[language].join(" ")];
  const recorded =
    mode === "edit" && work.solution.length ? [element("p", { className: "note" }, page.word("recorded"))] : [];
  const figure = () => (mode === "result" && board.querySelector("svg")) || diagram(page.legend(), frame, {});
  const side = [...(mode === "edit" ? [revisions()] : []), panel, ...recorded, exchange(page, tell, figure)];
  document.documentElement.lang = language;
  document.title = work.title ? `${work.title} – Kanju` : "Kanju";
  document.body.replaceChildren(
    element(
      "header",
      { className: "row" },
      element("h1", {}, "Kanju"),
      element("span", { className: "note" }, page.word("tagline")),
      button(page.word("other-language"), translate, { id: "language" }),
    ),
    actions(Boolean(sfen)),
    element("h2", { id: "title" }, work.title),
    element("main", { className: mode }, board, element("div", {}, tabs(mode, Boolean(sfen)), ...side)),
    element("p", { id: "notice", role: "alert", onclick: () => getSelection()?.isCollapsed && tell("") }, ...notes),
  );
  document.getElementById(focused ?? "")?.focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && state.mode === "edit";
  if (isUndo) {
    event.preventDefault();
    travel(event.shiftKey ? state.future : state.past, event.shiftKey ? state.past : state.future);
  } else if (viewer?.board.isConnected) {
    viewer.press(event);
  }
});
// Stepping and the settings change the state without an update.
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
addEventListener("hashchange", () => followLink(page, tell));
acceptTransfers(page, tell);
tell(saved === "newer" ? page.word("newer") : "");
followLink(page, tell);
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(console.warn);
