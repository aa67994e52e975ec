// The frame of the page, and its start.

import { render } from "preact";

import { Diagram } from "../viewer/diagram.jsx";
import { isTyping } from "../viewer/viewer.jsx";
import { Actions } from "./actions.jsx";
import { attempt } from "./attempt.jsx";
import { Button } from "./controls.jsx";
import { editor } from "./editor.jsx";
import { Exchange } from "./exchange.jsx";
import { Library, credits } from "./library.jsx";
import { listen } from "./opening.js";
import { useResults } from "./results.jsx";
import { examine } from "./rules.js";
import { draw, legend, state, travel, update, watchers, word } from "./store.js";
import { workView } from "./work.jsx";

/** @type {Mode[]} */
const MODES = ["edit", "work", "result", "play", "shelf"];

function App() {
  const { work } = state.now;
  const { sfen, frame } = examine(work);
  const isOff = (/** @type {Mode} */ mode) => !sfen && (mode === "result" || mode === "play");
  const mode = isOff(state.mode) ? "edit" : state.mode;
  const results = useResults(mode === "result");
  const shelf = () => ({
    board: (
      <div class="figure">
        <Diagram legend={legend()} frame={frame} isProblem />
      </div>
    ),
    panel: <Library />,
  });
  /** @type {View} */
  const { board, panel } = {
    edit: editor,
    work: workView,
    result: () => results,
    play: () => attempt(sfen ?? ""),
    shelf,
  }[mode]();
  const tab = (/** @type {Mode} */ own) => (
    <Button id={`tab-${own}`} name={own} pressed={own === mode} off={isOff(own)} act={() => update({ mode: own })} />
  );
  return (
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
        <h2 id="title">{credits(work)}</h2>
        <Button id="undo" off={!state.past.length} act={() => travel("undo")} />
        <Button id="redo" off={!state.future.length} act={() => travel("redo")} />
      </div>
      <div class="board">{board}</div>
      <div class="side">
        <nav>{MODES.map(tab)}</nav>
        <div class="panel">{panel}</div>
        <Exchange frame={results.frame ?? frame} />
      </div>
    </main>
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

const root = document.createElement("div");
document.body.replaceChildren(root);
watchers.push(() => {
  const name = credits(state.now.work);
  document.documentElement.lang = state.language;
  document.title = name ? `${name} – Kanju` : "Kanju";
  render(<App />, root);
});
document.addEventListener("keydown", undoKeys);
keepFocus();
draw();
listen();
navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(console.warn);
