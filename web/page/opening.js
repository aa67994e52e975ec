// Works coming in: files, folders, text and links.

import { isTyping } from "../viewer/viewer.jsx";
import { importShelf, isShelf } from "./archive.js";
import { download } from "./download.js";
import { dismiss, tell, warn } from "./notices.js";
import { withoutOwnAddress } from "./posting.js";
import { ask, both, inBoth, read, reason } from "./rules.js";
import { latest, shelveCollection, shelveWork } from "./shelf.js";
import { follow, open, state, update, word } from "./store.js";
import { lookForUpdate } from "./updates.js";

/** One byte past the library's limit is enough for it to refuse a file. */
const MOST_BYTES = (16 << 20) + 1;
const LINK_VERSION = 2;

/**
 * @param {Both<string[]>[]} parts
 * @returns {Both<string>}
 */
function joined(parts) {
  return inBoth((language) => [...new Set(parts.flatMap((part) => part[language]))].join("\n"));
}

/**
 * @param {Both<string>} text
 * @returns {Both<string[]>}
 */
function sentence({ en, ja }) {
  return { en: [en], ja: [ja] };
}

/**
 * Puts works on the shelf, and the first on the desk. Several become the collection `name`.
 * @param {{ work: UncheckedRecord, file: string }[]} found
 * @param {string} name
 * @param {Both<string[]>[]} notes
 */
function accept(found, name, notes) {
  const opened = found.map(({ work, file }) => ({ work: withoutOwnAddress(work), file }));
  if (opened.length > 1) {
    const [first] = shelveCollection(opened, name);
    open(latest(first.id) ?? first, { mode: "shelf", collection: first.collection?.name ?? "" });
    tell(joined([sentence(both("shelved", opened.length)), ...notes]));
  } else {
    const { work, file } = opened[0];
    const shelved = shelveWork(work, file);
    // A link to the work on the desk changes nothing, and so leaves an attempt in view.
    const mode = shelved.id === state.desk.id ? state.mode : typeof work.ply === "number" ? "work" : "edit";
    open(shelved, { mode, collection: "" });
    tell(joined([sentence(both("opened")), ...notes]));
  }
}

/**
 * Opens as much as a link holds. Tells whether that was anything.
 * @param {string} text
 * @returns {boolean}
 */
function openLink(text) {
  const action = { id: "save-unusable", act: () => download("kanju-link.txt", text, "text/plain") };
  if (isNewer(text)) {
    lookForUpdate();
    warn("link", both("newer"), action);
    return false;
  }
  try {
    const { works, warnings } = ask({ call: "read-link", text });
    dismiss("link");
    accept([{ work: works[0], file: "" }], "", []);
    if (warnings.en.length) {
      warn("link", joined([warnings]), action);
    }
    return true;
  } catch (error) {
    warn("link", joined([sentence(both("bad-link")), sentence(reason(error))]), action);
    return false;
  }
}

/**
 * @param {string} link
 * @returns {boolean}
 */
function isNewer(link) {
  return Number(/#v=(\d+)/.exec(link)?.[1]) > LINK_VERSION;
}

/**
 * Tells whether the text held a work.
 * @param {string} text
 * @returns {boolean}
 */
export function openText(text) {
  dismiss("text");
  const links = text.match(/#v=\S*/g) ?? [];
  if (links.length === 1 && !text.trim().includes("\n")) {
    return openLink(links[0]);
  }
  try {
    const { works, notes, warnings } = read(text);
    const name = `${word("pasted")} ${new Date().toLocaleString(state.language)}`;
    accept(
      works.map((work) => ({ work, file: "" })),
      name,
      [notes],
    );
    if (warnings.en.length) {
      warn(name, joined([warnings]), {
        id: "save-unusable",
        act: () => download("kanju-text.txt", text, "text/plain"),
      });
    }
    return true;
  } catch (error) {
    warn("text", reason(error));
    return false;
  }
}

/** @param {File[]} files */
export async function openFiles(files) {
  const path = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
  const wanted = files.filter((file) => files.length === 1 || !/(^|\/)\./.test(path(file)));
  wanted.sort((one, other) => path(one).localeCompare(path(other), undefined, { numeric: true }));
  /** @type {{ work: UncheckedRecord, file: string }[]} */
  const opened = [];
  /** @type {Both<string[]>[]} */
  const notes = [];
  /** @type {Both<string[]>[]} */
  const warnings = [];
  for (const file of wanted) {
    const named = (/** @type {Both<string[]>} */ { en, ja }) => {
      const prefixed = (/** @type {string[]} */ lines) => lines.map((line) => `${path(file)}: ${line}`);
      return { en: prefixed(en), ja: prefixed(ja) };
    };
    try {
      if (await isShelf(file)) {
        notes.push(sentence(both("imported", importShelf(await file.text()))));
        continue;
      }
      const found = read(new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
      opened.push(...found.works.map((work) => ({ work, file: found.works.length === 1 ? file.name : "" })));
      notes.push(found.notes);
      warnings.push(named(found.warnings));
    } catch (error) {
      warnings.push(named(sentence(reason(error))));
    }
  }
  const [folder, inside] = wanted.length ? path(wanted[0]).split("/") : [""];
  const name = inside || wanted.length === 1 ? folder : `${folder} …`;
  follow();
  if (opened.length) {
    accept(opened, name, notes);
  } else if (notes.length) {
    update({ mode: "shelf", collection: "" });
    tell(joined(notes));
  }
  const skipped = joined(warnings);
  if (skipped.en) {
    warn(`file ${name}`, skipped);
  }
}

/** Opens the link in the address, if there is one, and takes files or text that are pasted or dropped anywhere. */
export function listen() {
  const openAddress = () => {
    const { hash, pathname, search } = location;
    if (hash.startsWith("#v=")) {
      openLink(location.href);
      // Left in the address, it would come back at each reload. But the next release may be able to read it.
      if (!isNewer(hash)) {
        history.replaceState(null, "", pathname + search);
      }
    }
  };
  const receive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const text = data?.getData("text");
    if (data?.files.length) {
      event.preventDefault();
      void openFiles([...data.files]);
    } else if (text && !isTyping(event)) {
      event.preventDefault();
      openText(text);
    }
  };
  addEventListener("hashchange", openAddress);
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  openAddress();
}
