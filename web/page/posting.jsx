// The fields of a manuscript's form, and the buttons that send it out.

import { useMemo } from "preact/hooks";

import { Button, CopyButton } from "./controls.jsx";
import { draw } from "./drawing.js";
import { ask } from "./rules.js";
import { getText, setText } from "./storage.js";
import { state, word } from "./store.js";
import { CommentField } from "./work.jsx";

/**
 * They are the same for every work, and stay in this browser. A file, a link or an export that is passed on must not
 * hold its sender's address.
 * @type {TypedPosting}
 */
const posting = {
  sender: getText("localStorage", "kanju-sender") ?? "",
  section: getText("localStorage", "kanju-section") ?? "",
};

/**
 * A sheet with its form filled in, and its whole text, if it is a manuscript.
 * @param {ShownSheet | undefined} sheet
 * @returns {{ sheet: ShownSheet | undefined, text?: string }}
 */
export function useForm(sheet) {
  const { language, desk } = state;
  return useMemo(() => {
    if (!sheet?.manuscript?.length) {
      return { sheet };
    }
    const { form, text } = ask({ call: "manuscript", work: desk.work, posting, paragraphs: sheet.manuscript })[
      language
    ];
    return { sheet: { ...sheet, form }, text };
  }, [sheet, desk.work, posting.sender, posting.section]);
}

/** @param {{ name: keyof TypedPosting }} props */
function PostingField({ name }) {
  const type = (/** @type {string} */ text) => {
    posting[name] = text;
    setText("localStorage", `kanju-${name}`, text || null);
    draw();
  };
  return (
    <label class="field wide">
      {word(name)}
      <input type="text" id={name} value={posting[name]} onInput={({ currentTarget }) => type(currentTarget.value)} />
    </label>
  );
}

/** @param {{ text: string }} props */
export function Posting({ text }) {
  return (
    <>
      <details id="posting">
        <summary>{word("posting")}</summary>
        <div class="fields">
          <PostingField name="sender" />
          <PostingField name="section" />
          <CommentField label={word("aim")} />
        </div>
      </details>
      <div class="row">
        <CopyButton id="copy-text" text={() => text} />
        <Button id="print" act={print} />
      </div>
    </>
  );
}
