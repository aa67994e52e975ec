// What the page tells its user. News goes with the next step, and a warning stays until it is closed.

import { draw } from "./drawing.js";

const NEWS = "news";

/** @type {Map<string, Notice>} */
export const notices = new Map();

/**
 * @param {Both<string>} text
 * @param {Notice["action"]} [action]
 */
export function tell(text, action) {
  notices.set(NEWS, { topic: NEWS, text, isWarning: false, action });
  draw();
}

/**
 * @param {string} topic
 * @param {Both<string>} text
 * @param {Notice["action"]} [action]
 */
export function warn(topic, text, action) {
  notices.set(topic, { topic, text, isWarning: true, action });
  draw();
}

/** @param {string} [topic] */
export function dismiss(topic = NEWS) {
  if (notices.delete(topic)) {
    draw();
  }
}
