// Positions in and out: files, pasted text, links, and what can be saved or copied.

import { button, element } from "../viewer/dom.js";
import { link, readLink } from "./saved.js";

/** One byte past the library's limit is enough for it to refuse a file. */
const MOST_BYTES = (16 << 20) + 1;

/** @typedef {(text: Both<string[]> | string) => void} Tell */

/**
 * Makes the problem in `bytes` the work, or tells why not.
 * @param {Page} page
 * @param {Uint8Array} bytes
 * @param {Tell} tell
 * @param {Partial<Work>} [linked] What a link says besides the position.
 */
function open(page, bytes, tell, linked) {
  /** @type {{ work: Work, notes: Both<string[]>, error?: Both<string> }} */
  const { work, notes, error } = page.call({ call: "read", exact: Boolean(linked) }, bytes.subarray(0, MOST_BYTES));
  if (!error) {
    page.state.mode = "edit";
    page.change({ ...work, ...linked });
  }
  tell(error ? { en: [error.en], ja: [error.ja] } : notes);
}

/**
 * @param {Page} page
 * @param {Tell} tell
 */
export function followLink(page, tell) {
  const linked = readLink(location.hash);
  if (linked === "newer") {
    tell(page.word("newer"));
  } else if (linked) {
    const { sfen, ...claims } = linked;
    // Left in the address, it would undo later edits at a reload.
    history.replaceState(null, "", location.pathname + location.search);
    open(page, new TextEncoder().encode(sfen), tell, {
      ...claims,
      headers: claims.title ? [["作品名", claims.title]] : [],
    });
  }
}

/**
 * @param {Page} page
 * @param {Tell} tell
 * @param {Blob} file
 */
async function openFile(page, tell, file) {
  open(page, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()), tell);
}

/**
 * Takes a file or text that is pasted or dropped anywhere.
 * @param {Page} page
 * @param {Tell} tell
 */
export function acceptTransfers(page, tell) {
  const accept = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const file = data?.files[0] ?? new Blob([data?.getData("text") ?? ""]);
    event.preventDefault();
    openFile(page, tell, file).catch((error) => tell(String(error)));
  };
  document.addEventListener("paste", (event) => accept(event, event.clipboardData));
  document.addEventListener("drop", (event) => accept(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Page} page
 * @param {Tell} tell
 * @param {() => SVGElement} figure The diagram to save.
 * @returns {HTMLElement}
 */
export function exchange(page, tell, figure) {
  const [{ sfen = "" }, { work, result, language }] = [page.examined(), page.state];
  const copy = async (/** @type {string} */ text) => {
    try {
      await navigator.clipboard.writeText(text);
      tell(page.word("copied"));
    } catch {
      tell(`${page.word("copy-by-hand")} ${text}`);
    }
  };
  const kif = () =>
    result?.report?.[language].kif ??
    page.call({
      call: "kif",
      headers: work.headers,
      request: { command: "solve", sfen, solution: work.solution, stated: work.stated },
    });
  const action = (/** @type {string} */ id, /** @type {() => void} */ act) =>
    button(page.word(id), act, { id, disabled: !sfen });
  const chooser = element("input", { type: "file", id: "file", hidden: true });
  chooser.onchange = () => chooser.files?.[0] && openFile(page, tell, chooser.files[0]);
  // A phone can paste only into a field.
  const field = element("textarea", {
    id: "paste",
    rows: 2,
    placeholder: page.word("paste"),
    ariaLabel: page.word("paste"),
  });
  field.onchange = () => openFile(page, tell, new Blob([field.value]));
  return element(
    "footer",
    {},
    element(
      "div",
      { className: "row" },
      button(page.word("open"), () => chooser.click()),
      chooser,
      field,
    ),
    element(
      "div",
      { className: "row" },
      action("save-kif", () => download("kanju.kifu", "application/octet-stream", kif())),
      action("save-svg", () => download("kanju.svg", "image/svg+xml", new XMLSerializer().serializeToString(figure()))),
      action("copy-sfen", () => copy(sfen)),
      action("share", () => copy(link(work, sfen))),
    ),
  );
}
