// What a tab keeps over a reload, and what a new tab starts from.

import { TAB_FIELDS } from "./shapes.js";
import { setAside } from "./shelf.js";
import { getText, parsed, setText } from "./storage.js";

const TAB = "kanju-tab";
const SETTINGS = "kanju-settings";
const LAST_WORK = "kanju-last-work";
/** So many steps of Undo outlive a reload. The tab's storage is small. */
const KEPT_STEPS = 50;

/**
 * The fields of a tab's state that `stored` has in their proper shape.
 * @param {any} stored
 * @returns {Partial<TabState>}
 */
export function soundFields(stored) {
  const tests = Object.entries(TAB_FIELDS).filter(([name, test]) => test(stored?.[name]));
  return Object.fromEntries(tests.map(([name]) => [name, stored[name]]));
}

/**
 * What this tab had before a reload. If any of it cannot be used, all its text is set aside.
 * @returns {Partial<TabState>}
 */
export function restoreTab() {
  const text = getText("sessionStorage", TAB);
  const fields = soundFields(parsed(text));
  if (text !== null && Object.keys(fields).length < Object.keys(TAB_FIELDS).length) {
    void setAside(text);
  }
  return fields.version ? fields : {};
}

/** @param {TabState} state */
export function saveTab(state) {
  const keeping = (/** @type {number} */ steps) => {
    const last = (/** @type {WorkState[]} */ states) => states.slice(Math.max(0, states.length - steps));
    return setText(
      "sessionStorage",
      TAB,
      JSON.stringify({ ...state, past: last(state.past), future: last(state.future) }),
    );
  };
  // An outdated state would bring back another work, where none brings back the last.
  void (keeping(KEPT_STEPS) || keeping(0) || setText("sessionStorage", TAB, null));
}

/** @returns {Partial<Settings>} */
export function restoreSettings() {
  const { language, seconds, full } = parsed(getText("localStorage", SETTINGS)) ?? {};
  return soundFields({ language, seconds, full });
}

/** @param {Settings} settings */
export function saveSettings({ language, seconds, full }) {
  setText("localStorage", SETTINGS, JSON.stringify({ language, seconds, full }));
}

/**
 * The id of the work that was last opened or changed, in any tab.
 * @returns {string | null}
 */
export function lastWork() {
  return getText("localStorage", LAST_WORK);
}

/** @param {string} id */
export function saveLastWork(id) {
  setText("localStorage", LAST_WORK, id);
}
