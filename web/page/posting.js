// The sender and the section of a manuscript. They are the same for every work, and stay in this browser, since a
// KIF or a link that is passed on must not hold its sender's address.

import { getText, setText } from "./storage.js";

/** The header in which a manuscript that is read back has its sender's address. */
const ADDRESS = "住所氏名";

/** @type {TypedPosting} */
export const posting = {
  sender: getText("localStorage", "kanju-sender") ?? "",
  section: getText("localStorage", "kanju-section") ?? "",
};

/**
 * @param {keyof TypedPosting} name
 * @param {string} text
 */
export function setPosting(name, text) {
  posting[name] = text;
  setText("localStorage", `kanju-${name}`, text || null);
}

/**
 * The work as it may be passed on.
 * @param {UncheckedRecord} work
 * @returns {UncheckedRecord}
 */
export function withoutAddress(work) {
  return { ...work, headers: work.headers.filter(([name]) => name !== ADDRESS) };
}

/**
 * The work as it goes on the shelf. The user's own manuscript comes back with the address that is kept here.
 * @param {UncheckedRecord} work
 * @returns {UncheckedRecord}
 */
export function withoutOwnAddress(work) {
  const letters = (/** @type {string} */ text) => text.normalize("NFKC").replace(/\s/g, "");
  const isOwn = work.headers.some(([name, value]) => name === ADDRESS && letters(value) === letters(posting.sender));
  return isOwn ? withoutAddress(work) : work;
}
