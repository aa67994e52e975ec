// The small parts that every panel uses.

import { word } from "./store.js";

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
