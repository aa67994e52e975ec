// What a composer says about a diagram: its credits, its length, its solution and comments.

import { useState } from "preact/hooks";

import { Button, isEnter } from "./controls.jsx";
import { foundLine } from "./findings.js";
import { LineBoard, Lines, shownNode } from "./lines.jsx";
import { enterSolution, takeLine, typingFault } from "./solution.js";
import { edit, endTyping, examined, state, word } from "./store.js";
import { WorkThemes } from "./themes.jsx";

/** What stands for a solution's field that has been emptied, since an empty text means that nothing is being typed. */
const EMPTIED = " ";

/**
 * A field whose every key goes into the work at once.
 * @param {{ id: string, label: string, value: string, change: (text: string) => Edit, rows?: number, wide?: boolean }} props
 */
function Field({ id, label, value, change, rows, wide = Boolean(rows) }) {
  const own = {
    id,
    value,
    onInput: (/** @type {{ currentTarget: { value: string } }} */ { currentTarget }) =>
      edit([change(currentTarget.value)], { field: id, replaces: value !== "" }),
    onBlur: endTyping,
  };
  return (
    <label class={wide ? "field wide" : "field"}>
      {label}
      {rows ? <textarea rows={rows} {...own} /> : <input type="text" {...own} />}
    </label>
  );
}

/** @param {{ label: string }} props */
export function CommentField({ label }) {
  const value = state.desk.work.nodes[0].comments?.join("\n") ?? "";
  return (
    <Field id="comments" label={label} rows={3} value={value} change={(text) => ({ edit: "comment", node: 0, text })} />
  );
}

/** @param {{ index: number, label: string }} props */
export function HeaderField({ index, label }) {
  const [, value] = state.desk.work.headers[index];
  return (
    <Field
      id={`header-${index}`}
      label={label}
      value={value}
      change={(text) => ({ edit: "header", index, text })}
      wide
    />
  );
}

function SolutionField() {
  const { typedSolution, main, nodes } = examined();
  const [isTyping, setTyping] = useState(false);
  const written = main.map((node) => nodes[node].text?.[state.language]).join(" ");
  const type = (/** @type {string} */ value) => {
    setTyping(true);
    const text = value === written ? "" : value.replaceAll("\n", " ") || EMPTIED;
    edit([{ edit: "typing", text }], { field: "solution", replaces: Boolean(written || typedSolution) });
  };
  const enter = () => {
    setTyping(false);
    enterSolution();
    endTyping();
  };
  const key = (/** @type {KeyboardEvent} */ event) => {
    if (isEnter(event)) {
      event.preventDefault();
      enter();
    }
  };
  const fault = typedSolution && !isTyping ? typingFault() : undefined;
  return (
    <label class="field wide">
      {word("solution")}
      <textarea
        id="solution"
        rows={3}
        value={typedSolution === EMPTIED ? "" : typedSolution || written}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={key}
        // Going to another window, or to another tab of the browser, is no sign that the text is finished.
        onBlur={() => document.hasFocus() && enter()}
      />
      <span id="solution-note" class={fault ? "note bad" : "note"}>
        {fault?.[state.language] ?? word("solution-help")}
      </span>
    </label>
  );
}

/** @param {{ ply: number }} props */
function PlyField({ ply }) {
  const { replayed } = examined();
  const choose = (/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) => {
    const wanted = Math.max(0, Math.min(replayed, Math.round(currentTarget.valueAsNumber) || 0));
    edit([{ edit: "ply", ply: wanted }], { field: "ply", view: { node: null } });
  };
  return (
    <label class="field wide">
      {`${word("ply")} ${ply} / ${replayed}`}
      <span class="row">
        <input type="range" id="ply" min={0} max={replayed} value={ply} onInput={choose} />
        <input
          type="number"
          id="ply-number"
          min={0}
          max={replayed}
          value={ply}
          aria-label={word("ply")}
          onChange={choose}
        />
      </span>
    </label>
  );
}

function StatedField() {
  const set = (/** @type {number} */ plies) =>
    edit([{ edit: "stated", plies: plies >= 1 && plies < 2 ** 16 - 1 ? Math.round(plies) : null }], {
      field: "stated",
    });
  return (
    <label class="field">
      {word("stated")}
      <input
        type="number"
        id="stated"
        min={1}
        value={state.desk.work.stated ?? ""}
        onInput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
        onBlur={endTyping}
      />
    </label>
  );
}

/** What is said about the move that is shown. */
function MoveFields() {
  const node = shownNode();
  const { comments = [], bookmarks = [], clock } = state.desk.work.nodes[node];
  const { text, ply } = examined().nodes[node];
  const time = clock ? ` ${word("clock")} ${clock}` : "";
  return (
    <>
      {text && (
        <Field
          id="move-comment"
          label={`${word("move-comment")}${word("label-gap")}${ply}. ${text[state.language]}${time}`}
          rows={2}
          value={comments.join("\n")}
          change={(own) => ({ edit: "comment", node, text: own })}
        />
      )}
      {(text || bookmarks.length > 0) && (
        <Field
          id="bookmarks"
          label={word("bookmarks")}
          rows={Math.max(1, bookmarks.length)}
          value={bookmarks.join("\n")}
          change={(own) => ({ edit: "bookmarks", node, text: own })}
        />
      )}
    </>
  );
}

/** Those on the whole work, and those on the move that is shown. */
function Remarks() {
  const { nodes } = state.desk.work;
  const remarks = [...new Set([shownNode(), 0])].flatMap((node) => nodes[node].remarks ?? []);
  return (
    remarks.length > 0 && (
      <div class="wide" id="remarks">
        <h3>{word("remarks")}</h3>
        {remarks.map((remark) => (
          <p class="note">{remark}</p>
        ))}
      </div>
    )
  );
}

/** @returns {View} */
export function workView() {
  const { ply, headers } = state.desk.work;
  const { title, composer, otherHeaders } = examined();
  const isGame = typeof ply === "number";
  const panel = (
    <div class="fields">
      {isGame && <PlyField ply={ply} />}
      <Field id="title-field" label={word("title")} value={title} change={(text) => ({ edit: "title", text })} />
      <Field
        id="composer-field"
        label={word("composer")}
        value={composer}
        change={(text) => ({ edit: "composer", text })}
      />
      {!isGame && <StatedField />}
      {!isGame && <SolutionField />}
      <div class="row wide">
        {isGame && <Button id="leave-game" act={() => edit([{ edit: "leave-game" }])} />}
        <Button id="take-line" off={!foundLine()} act={takeLine} />
      </div>
      <Lines />
      <MoveFields />
      <CommentField label={word("comments")} />
      {otherHeaders.map((index) => (
        <HeaderField key={index} index={index} label={headers[index][0]} />
      ))}
      <WorkThemes />
      <Remarks />
    </div>
  );
  return { board: <LineBoard />, panel };
}
