// The frame of the page, and its start.

import { render } from "preact";

import { Diagram } from "../viewer/diagram.jsx";
import { isTyping } from "../viewer/viewer.jsx";
import { Actions } from "./actions.jsx";
import { attempt } from "./attempt.jsx";
import { Button, Notices } from "./controls.jsx";
import { entries, reject } from "./database.js";
import { draw, watchers } from "./drawing.js";
import { editor } from "./editor.jsx";
import { Exchange } from "./exchange.jsx";
import { Library } from "./library.jsx";
import { dismiss } from "./notices.js";
import { listen } from "./opening.js";
import { useResults } from "./results.jsx";
import { MODES } from "./shapes.js";
import { examined, legend, openBlank, seal, state, travel, update, word } from "./store.js";
import { watchForUpdates } from "./updates.js";
import { workView } from "./work.jsx";

/** @param {Mode} mode */
function changeMode(mode) {
  // What the user has seen on the shelf stays there.
  if (mode === "shelf") {
    seal();
  }
  dismiss();
  update({ mode });
}

function App() {
  const { sfen, board: diagram, name } = examined();
  const isOff = (/** @type {Mode} */ mode) => !sfen && (mode === "result" || mode === "play");
  const mode = isOff(state.mode) ? "edit" : state.mode;
  const results = useResults(mode === "result");
  const figure = (/** @type {string} */ kind) => (
    <div class={kind}>
      <Diagram legend={legend()} board={diagram} />
    </div>
  );
  /** @type {View} */
  const { board, panel } = {
    edit: editor,
    work: workView,
    result: () => results,
    play: () => attempt(sfen ?? ""),
    shelf: () => ({ board: figure("figure"), panel: <Library /> }),
  }[mode]();
  const tab = (/** @type {Mode} */ own) => (
    <Button id={`tab-${own}`} name={own} pressed={own === mode} off={isOff(own)} act={() => changeMode(own)} />
  );
  return (
    <>
      <main class={`desk ${mode}`}>
        <header>
          <h1>Kanju</h1>
          <span class="note">{word("tagline")}</span>
          <Button
            id="language"
            name="other-language"
            act={() => update({ language: state.language === "ja" ? "en" : "ja" })}
          />
        </header>
        <Actions />
        <div class="title-row">
          <h2 id="title">{name}</h2>
          <Button id="undo" off={!state.past.length} act={() => travel("undo")} />
          <Button id="redo" off={!state.future.length} act={() => travel("redo")} />
        </div>
        <div class="board">
          {board}
          {(mode === "work" || mode === "play") && figure("on-paper")}
        </div>
        <div class="side">
          <nav>{MODES.map(tab)}</nav>
          <div class="panel">{panel}</div>
          <Exchange />
        </div>
      </main>
      <Notices />
    </>
  );
}

/** @param {KeyboardEvent} event */
function undoKeys(event) {
  const key = (event.ctrlKey || event.metaKey) && !isTyping(event) && event.key.toLowerCase();
  if (key === "z" || key === "y") {
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}

/** When the control that has the focus goes away, the board gets it, or else the tab. */
function keepFocus() {
  /** @type {EventTarget | null} */
  let focused = null;
  document.addEventListener("focusin", ({ target }) => (focused = target));
  const rescue = () => {
    if (focused instanceof Element && !focused.isConnected && document.activeElement === document.body) {
      const heir = document.querySelector(".grid [tabindex='0']") ?? document.querySelector("nav [aria-pressed=true]");
      /** @type {HTMLElement | null} */ (heir)?.focus({ preventScroll: true });
    }
  };
  new MutationObserver(rescue).observe(document.body, { childList: true, subtree: true });
}

let root = document.createElement("div");

function drawPage() {
  const { name } = examined();
  document.documentElement.lang = state.language;
  document.title = name ? `${name} – Kanju` : "Kanju";
  render(<App />, root);
  if (!root.isConnected) {
    document.body.replaceChildren(root);
  }
}

/**
 * What is stored is checked as it is read, but damage may lie deeper than that. Then the page does without the
 * work's results and attempt or, failing that, without the work. They stay in the storage, and can be saved.
 * @param {unknown} error
 */
function recover(error) {
  const { desk } = state;
  const found = [...entries("result", desk.id), ...entries("attempt", desk.id)];
  if (!found.length && !entries("state", desk.id).length) {
    throw error;
  }
  console.warn(error);
  root = document.createElement("div");
  if (found.length) {
    found.forEach(reject);
    update({ mode: "edit" });
  } else {
    reject(desk);
    openBlank();
  }
}

watchers.push(() => {
  try {
    drawPage();
  } catch (error) {
    recover(error);
  }
});
document.addEventListener("keydown", undoKeys);
keepFocus();
watchForUpdates();
draw();
listen();
