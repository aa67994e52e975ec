// The small parts that every panel uses.

import { useEffect, useRef, useState } from "preact/hooks";

import { dismiss, notices, warn } from "./notices.js";
import { openFiles } from "./opening.js";
import { both } from "./rules.js";
import { state, word } from "./store.js";

/** How long a button says that it has copied, in milliseconds. */
const COPIED = 1500;
/** The code of a key that an input method has taken. */
const IME_KEY = 229;

/**
 * Whether a key is Enter, and does not merely confirm an input method's text. Safari ends the composition
 * before it sends that key, so there only the code tells.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isEnter(event) {
  return event.key === "Enter" && !event.isComposing && event.keyCode !== IME_KEY;
}

/**
 * A button named by a word of the page. One that is `off` can still hold the focus, which would otherwise be lost.
 * @param {{ id: string, act: () => void, off?: boolean, name?: string, class?: string, pressed?: boolean }} props
 */
export function Button({ id, act, off = false, name = id, pressed, class: own }) {
  return (
    <button type="button" id={id} class={own} aria-disabled={off} aria-pressed={pressed} onClick={() => off || act()}>
      {word(name)}
    </button>
  );
}

/**
 * It says for a moment that it has copied, in its own place, so that nothing is covered or moved.
 * @param {{ id: string, text: () => string, off?: boolean }} props
 */
export function CopyButton({ id, text, off = false }) {
  const [hasCopied, setCopied] = useState(false);
  const copy = async () => {
    const own = text();
    try {
      await navigator.clipboard.writeText(own);
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED);
    } catch {
      warn("copy", both("copy-by-hand", own));
    }
  };
  return (
    <button type="button" id={id} class="copy" aria-disabled={off} onClick={() => off || copy()}>
      <span aria-hidden={hasCopied}>{word(id)}</span>
      <span aria-hidden={!hasCopied}>{word("copied")}</span>
    </button>
  );
}

/**
 * A button that opens files.
 * @param {{ id: string, name: string, isFolder?: boolean }} props
 */
export function Chooser({ id, name, isFolder = false }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useEffect(() => void input.current?.toggleAttribute("webkitdirectory", isFolder), []);
  const choose = (/** @type {HTMLInputElement} */ chooser) => {
    const files = [...(chooser.files ?? [])];
    // The same file may be chosen again after it has changed.
    openFiles(files).finally(() => (chooser.value = ""));
  };
  return (
    <>
      <Button id={name} act={() => input.current?.click()} />
      <input type="file" id={id} ref={input} multiple hidden onChange={({ currentTarget }) => choose(currentTarget)} />
    </>
  );
}

/** @param {{ id: string, name?: string, checked: boolean, set: (checked: boolean) => void }} props */
export function Check({ id, name = id, checked, set }) {
  return (
    <label>
      <input type="checkbox" id={id} checked={checked} onChange={(event) => set(event.currentTarget.checked)} />
      {word(name)}
    </label>
  );
}

/**
 * The words under the board. Their room is always there, so nothing below jumps.
 * @param {{ text: string | undefined, tone?: string }} props
 */
export function Message({ text, tone = "" }) {
  return (
    <p id="message" class={text ? tone : ""} role="status">
      {text}
    </p>
  );
}

/** They stay at the foot of the screen, wherever the page is scrolled to. */
export function Notices() {
  const item = (/** @type {Notice} */ { topic, text, isWarning, action }) => (
    <div key={topic} class={isWarning ? "notice warning fault-note" : "notice news"}>
      <span>{text[state.language]}</span>
      {action && (
        <button type="button" class={action.id} onClick={action.act}>
          {word(action.name ?? action.id)}
        </button>
      )}
      <button type="button" class="dismiss" onClick={() => dismiss(topic)}>
        {word("dismiss")}
      </button>
    </div>
  );
  const warningsFirst = [...notices.values()].reverse().sort((one, other) => +other.isWarning - +one.isWarning);
  return (
    <div id="notices" role="alert">
      {warningsFirst.map(item)}
    </div>
  );
}
