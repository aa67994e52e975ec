// The controls for works going in and out, and the notice beside them.

import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Diagram } from "../viewer/diagram.jsx";
import { Button } from "./controls.jsx";
import { credits } from "./library.jsx";
import { openFiles, openText } from "./opening.js";
import { call, examine } from "./rules.js";
import { link } from "./saved.js";
import { both, legend, notice, state, tell, word } from "./store.js";

/** How long a button says that it has copied, in milliseconds. */
const COPIED = 1500;

/**
 * @param {string} extension
 * @param {string} type
 * @param {string} text
 */
function download(extension, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  const name =
    state.now.work.title
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .trim()
      .slice(0, 60) || "kanju";
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function saveKif() {
  const { work, result } = state.now;
  const text = call({ call: "kif", work, result: result?.report?.[state.language].kif });
  if (text.error) {
    tell(text.error, true);
  } else {
    download("kifu", "application/octet-stream", text);
  }
}

/** @param {Frame} frame */
function saveDiagram(frame) {
  const holder = document.createElement("div");
  const title = credits(state.now.work) || legend().words["view-board"];
  render(<Diagram legend={legend()} frame={frame} title={title} isProblem />, holder);
  download("svg", "image/svg+xml", new XMLSerializer().serializeToString(holder.children[0]));
}

/**
 * A work without a solution gets Kanju's, if there is one.
 * @returns {string}
 */
function ownLink() {
  const { work, result } = state.now;
  const solution = work.solution.length ? work.solution : (result?.report?.en.line ?? []);
  return link({ ...work, solution }, examine(work).sfen ?? "");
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
      const { en, ja } = both("copy-by-hand");
      tell({ en: `${en} ${own}`, ja: `${ja} ${own}` }, true);
    }
  };
  return (
    <button type="button" id={id} class="copy" aria-disabled={off} onClick={() => off || copy()}>
      <span aria-hidden={hasCopied}>{word(id)}</span>
      <span aria-hidden={!hasCopied}>{word("copied")}</span>
    </button>
  );
}

/** @param {{ id: string, name: string, isFolder?: boolean }} props */
function Chooser({ id, name, isFolder = false }) {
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

/** A phone can paste only into a field. Text that is no work stays there, to be mended. */
function PasteField() {
  const field = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const openOwn = () => {
    if (field.current?.value.trim() && openText(field.current.value)) {
      field.current.value = "";
    }
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      openOwn();
    }
  };
  const input = (/** @type {InputEvent} */ { inputType }) =>
    /^insertFrom(Paste|Drop)/.test(inputType ?? "") && openOwn();
  return (
    <div class="row paste">
      <textarea
        id="paste"
        ref={field}
        rows={2}
        placeholder={word("paste")}
        aria-label={word("paste")}
        enterkeyhint="go"
        onKeyDown={key}
        onInput={input}
        onChange={openOwn}
      />
      <Button id="open" act={openOwn} />
    </div>
  );
}

function Notice() {
  const own = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { text, isError } = notice;
  useEffect(() => void (text && isError && own.current?.scrollIntoView({ block: "nearest" })), [text]);
  return (
    <div id="notice" ref={own} role="alert" class={text ? (isError ? "notice fault-note" : "notice") : ""}>
      {text && <span>{text[state.language]}</span>}
      {text && <Button id="dismiss" act={() => tell(null)} />}
    </div>
  );
}

/** @param {{ frame: Frame }} props The position that is on the board. */
export function Exchange({ frame }) {
  const off = !examine(state.now.work).sfen;
  return (
    <footer>
      <div class="row">
        <Button id="save-kif" off={off} act={saveKif} />
        <Button id="save-svg" act={() => saveDiagram(frame)} />
        <CopyButton id="copy-sfen" off={off} text={() => examine(state.now.work).sfen ?? ""} />
        <CopyButton id="share" off={off} text={ownLink} />
      </div>
      <div class="row">
        <Chooser id="file" name="open-files" />
        <Chooser id="folder" name="open-folder" isFolder />
      </div>
      <PasteField />
      <Notice />
      <details id="help">
        <summary>{word("help")}</summary>
        <p>{word("help-mouse")}</p>
        <p>{word("help-keys")}</p>
      </details>
    </footer>
  );
}
