// Works coming in: files, folders, text and links.

import { isTyping } from "../viewer/viewer.jsx";
import { newDraft } from "./drafts.js";
import { examine, read } from "./rules.js";
import { readLink } from "./saved.js";
import { shelveAll } from "./shelf.js";
import { both, open, state, stored, tell } from "./store.js";

/** One byte past the library's limit is enough for it to refuse a file. */
const MOST_BYTES = (16 << 20) + 1;

/**
 * @param {(language: Language) => string[]} sentences
 * @returns {Both<string>}
 */
function inBoth(sentences) {
  return { en: sentences("en").join(" "), ja: sentences("ja").join(" ") };
}

/**
 * Puts works on the shelf, and the first on the desk. The one that was there stays on the shelf, with its attempt.
 * @param {Work[]} works
 * @param {string} collection
 * @param {(language: Language) => string[]} notes
 */
function accept(works, collection, notes) {
  const drafts = works.map(newDraft);
  stored(shelveAll(drafts, works.length > 1 ? collection : ""));
  open(drafts[0], works.length > 1 ? "shelf" : works[0].game ? "work" : "edit");
  const opened = (/** @type {Language} */ language) =>
    works.length > 1 ? `${both("shelved")[language]} ${works.length}` : both("opened")[language];
  tell(inBoth((language) => [opened(language), ...notes(language)]));
}

/**
 * Tells whether the text held a work.
 * @param {string} text
 * @returns {boolean}
 */
export function openText(text) {
  if (/^\S*#v=\S*$/.test(text.trim())) {
    return openLink(text.trim().replace(/^[^#]*/, ""));
  }
  const { works, notes, error } = read(text);
  if (error) {
    tell(error, true);
  } else {
    accept(works, new Date().toLocaleString(state.language), (language) => notes[language]);
  }
  return !error;
}

/** @param {File[]} files */
export async function openFiles(files) {
  const path = (/** @type {File} */ file) => file.webkitRelativePath || file.name;
  const wanted = files.filter((file) => files.length === 1 || !/(^|\/)\./.test(path(file)));
  wanted.sort((one, other) => path(one).localeCompare(path(other), undefined, { numeric: true }));
  /** @type {Work[]} */
  const works = [];
  /** @type {Both<string[]>} */
  const said = { en: [], ja: [] };
  for (const file of wanted) {
    const found = read(new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    const isNamed = wanted.length > 1 && found.works?.length === 1;
    works.push(...(found.works ?? []).map((work) => (isNamed && !work.title ? { ...work, title: file.name } : work)));
    for (const language of /** @type {Language[]} */ (["en", "ja"])) {
      const own = found.error ? [`${path(file)}: ${found.error[language]}`] : found.notes[language];
      said[language].push(...(found.error || wanted.length === 1 ? own : []));
    }
  }
  if (works.length) {
    accept(works, path(wanted[0]).split("/")[0], (language) => said[language]);
  } else if (wanted.length) {
    tell(
      inBoth((language) => said[language]),
      true,
    );
  }
}

/**
 * Tells whether the link held a work. One to the work on the desk changes nothing, and so keeps its attempt.
 * @param {string} hash
 * @returns {boolean}
 */
function openLink(hash) {
  const linked = readLink(hash);
  if (!linked || linked === "newer") {
    tell(linked ? both("newer") : (read(hash).error ?? null), true);
    return false;
  }
  const { sfen, ...claims } = linked;
  const { works, error } = read(sfen, { exact: true });
  if (error) {
    tell(error, true);
    return false;
  }
  const own = state.now.work;
  const work = { ...works[0], ...claims };
  const isKnown = (/** @type {[string, unknown]} */ [field, value]) =>
    !String(value ?? "") || String(value) === String(own[/** @type {keyof Work} */ (field)]);
  if (examine(work).sfen !== examine(own).sfen || !Object.entries(claims).every(isKnown)) {
    accept([work], "", () => []);
  }
  return true;
}

/** Opens the link in the address, if there is one, and takes files or text that are pasted or dropped anywhere. */
export function listen() {
  const follow = () => {
    if (readLink(location.hash) && openLink(location.hash)) {
      // Left in the address, it would undo later edits at a reload.
      history.replaceState(null, "", location.pathname + location.search);
    }
  };
  const receive = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
    const text = data?.getData("text");
    if (data?.files.length) {
      event.preventDefault();
      openFiles([...data.files]).catch((error) =>
        tell(
          inBoth(() => [String(error)]),
          true,
        ),
      );
    } else if (text && !isTyping(event)) {
      event.preventDefault();
      openText(text);
    }
  };
  addEventListener("hashchange", follow);
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  follow();
}
