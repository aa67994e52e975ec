// The fields of a manuscript's form, and the buttons that send it out.

import { useMemo } from "preact/hooks";

import { Button, CopyButton } from "./controls.jsx";
import { draw } from "./drawing.js";
import { posting, setPosting } from "./posting.js";
import { ask } from "./rules.js";
import { state, word } from "./store.js";
import { CommentField, HeaderField } from "./work.jsx";

/** The headers that a manuscript takes its aim from, before the comment on the work. */
const AIM = ["狙い", "ねらい"];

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
    setPosting(name, text);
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
  const { headers } = state.desk.work;
  const places = AIM.map((wanted) => headers.findIndex(([name]) => name === wanted)).filter((at) => at >= 0);
  const aim = places.find((at) => headers[at][1]) ?? places.at(0);
  return (
    <>
      <details id="posting">
        <summary>{word("posting")}</summary>
        <div class="fields">
          <PostingField name="sender" />
          <PostingField name="section" />
          {aim === undefined ? <CommentField label={word("aim")} /> : <HeaderField index={aim} label={word("aim")} />}
        </div>
      </details>
      <div class="row">
        <CopyButton id="copy-text" text={() => text} />
        <Button id="print" act={print} />
      </div>
    </>
  );
}
