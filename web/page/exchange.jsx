// The controls for the work going out, and for others coming in.

import { render } from "preact";

import { Diagram } from "../viewer/diagram.jsx";
import { Button, Chooser, CopyButton, isEnter } from "./controls.jsx";
import { download, fileName } from "./download.js";
import { published } from "./findings.js";
import { Safety } from "./keeping.jsx";
import { openText } from "./opening.js";
import { ask } from "./rules.js";
import { examined, legend, seal, state, update, word } from "./store.js";

/** @returns {string} */
function ownFileName() {
  return fileName(examined().title || state.desk.file.replace(/\.\w+$/, ""));
}

function saveKif() {
  const { work, result } = published();
  seal();
  download(`${ownFileName()}.kifu`, ask({ call: "kif", work, result: result?.report.words[state.language].kif }));
}

/** It is the work's diagram, whichever position is on the board. */
function saveDiagram() {
  const { board, name } = examined();
  const holder = document.createElement("div");
  render(<Diagram legend={legend()} board={board} title={name || legend().words["view-board"]} />, holder);
  download(`${ownFileName()}.svg`, new XMLSerializer().serializeToString(holder.children[0]), "image/svg+xml");
}

/**
 * The work goes after the `#`, which a browser sends to no server.
 * @returns {string}
 */
function link() {
  seal();
  return new URL(`#${ask({ call: "link", work: published().work })}`, location.href).href;
}

/** A phone can paste only into a field. Text that is no work stays there, to be mended. */
function PasteField() {
  const openOwn = () => {
    if (state.pasted.trim() && openText(state.pasted)) {
      update({ pasted: "" });
    }
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (isEnter(event) && !event.shiftKey) {
      event.preventDefault();
      openOwn();
    }
  };
  const input = (/** @type {InputEvent & { currentTarget: HTMLTextAreaElement }} */ { currentTarget, inputType }) => {
    update({ pasted: currentTarget.value });
    if (/^insertFrom(Paste|Drop)/.test(inputType ?? "")) {
      openOwn();
    }
  };
  return (
    <div class="row paste">
      <textarea
        id="paste"
        rows={2}
        value={state.pasted}
        placeholder={word("paste")}
        aria-label={word("paste")}
        enterkeyhint="go"
        onKeyDown={key}
        onInput={input}
      />
      <Button id="open" act={openOwn} />
    </div>
  );
}

export function Exchange() {
  const { sfen } = examined();
  return (
    <footer>
      <div class="row">
        <Button id="save-kif" act={saveKif} />
        <Button id="save-svg" act={saveDiagram} />
        <CopyButton id="copy-sfen" off={!sfen} text={() => sfen ?? ""} />
        <CopyButton id="share" text={link} />
      </div>
      <div class="row">
        <Chooser id="file" name="open-files" />
        <Chooser id="folder" name="open-folder" isFolder />
      </div>
      <PasteField />
      <details id="help">
        <summary>{word("help")}</summary>
        <p>{word("help-mouse")}</p>
        <p>{word("help-keys")}</p>
      </details>
      <p>
        <a href="THIRD-PARTY-NOTICES.txt" target="_blank">
          {word("licences")}
        </a>
      </p>
      {state.mode !== "shelf" && <Safety isInView={false} />}
    </footer>
  );
}
