// The browser's two small stores of text. Where storage is blocked, even naming one throws.

/** @typedef {"sessionStorage" | "localStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 * @returns {string | null}
 */
export function getText(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/**
 * Stores a text, or with `null` removes it. Tells whether that worked.
 * @param {Area} area
 * @param {string} key
 * @param {string | null} text
 * @returns {boolean}
 */
export function setText(area, key, text) {
  try {
    if (text === null) {
      window[area].removeItem(key);
    } else {
      window[area].setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string | null} text
 * @returns {any} `undefined` if it is no JSON
 */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
