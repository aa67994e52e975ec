// The text of a sheet: its lines, whose moves can be pressed, and its new works as small diagrams.

import { useState } from "preact/hooks";

import { cursorAt } from "./cursor.js";
import { Diagram } from "./diagram.jsx";

/** A longer section is folded on a screen. */
const MOST_ENTRIES = 12;

/**
 * @typedef {object} Reader
 * @property {Legend} legend
 * @property {ShownSheet} sheet
 * @property {(cursor: Cursor) => void} go
 * @property {(work: ShownWork) => void} [take] What a page does with a new work.
 */

/** @param {Reader & { entry: ShownEntry, isFolded: boolean }} props */
function Line({ sheet, go, entry, isFolded }) {
  const end = entry.moves.findLast((move) => move.node !== null)?.node ?? 0;
  const show = (/** @type {number | null | undefined} */ node) => node && go(cursorAt(sheet.nodes, node, end));
  return (
    <li class={`${entry.role}${isFolded ? " folded" : ""}`} style={{ marginLeft: `${Math.min(entry.depth, 6)}em` }}>
      <span class="label" onClick={() => show(entry.moves[0]?.node)}>
        {entry.label}
      </span>
      {entry.moves.map(({ node, text, letters }) => (
        <button type="button" class="move" data-node={node} disabled={node === null} onClick={() => show(node)}>
          {letters && <small>{letters}</small>}
          {text}
        </button>
      ))}
      <span class="ending">{entry.ending}</span>
    </li>
  );
}

/** @param {Reader & { entry: ShownEntry, work: ShownWork, isFolded: boolean }} props */
function Card({ legend, go, take, entry, work, isFolded }) {
  const moves = entry.moves.map((move) => move.text).join(" ");
  return (
    <li class={`card${isFolded ? " folded" : ""}`} data-sfen={work.sfen}>
      <button
        type="button"
        class="small-diagram"
        title={legend.words["view-show"]}
        onClick={() => go({ work: work.sfen, line: [], ply: 0 })}
      >
        <Diagram legend={legend} board={/** @type {ShownBoard} */ (work.nodes[0])} marks={{ changed: work.changed }} />
      </button>
      <strong>{`${entry.label} ${moves}`}</strong>
      <span class="ending">{entry.ending}</span>
      {take ? (
        <button type="button" class="take" onClick={() => take(work)}>
          {legend.words["view-take"]}
        </button>
      ) : (
        <code>{work.sfen}</code>
      )}
    </li>
  );
}

/** @param {Reader & { title: string, entries: ShownEntry[] }} props */
function Section({ title, entries, ...reader }) {
  const [isOpen, setOpen] = useState(false);
  const item = (/** @type {ShownEntry} */ entry, /** @type {number} */ at) => {
    const own = { ...reader, entry, isFolded: !isOpen && at >= MOST_ENTRIES };
    return entry.work ? (
      <Card key={entry.work.sfen + entry.work.solution} {...own} work={entry.work} />
    ) : (
      <Line {...own} />
    );
  };
  return (
    <section>
      {title && <h3>{title}</h3>}
      <ul class={entries.some((entry) => entry.work) ? "cards" : ""}>{entries.map(item)}</ul>
      {!isOpen && entries.length > MOST_ENTRIES && (
        <button
          type="button"
          class="more"
          onClick={() => setOpen(true)}
        >{`${reader.legend.words["view-more"]} (${entries.length})`}</button>
      )}
    </section>
  );
}

/** @param {Reader} reader */
export function SheetText(reader) {
  const { headline, tone, notes, sections, effort, manuscript, form } = reader.sheet;
  const text = (
    <div class="sheet">
      <h2 class={`headline ${tone}`}>{headline}</h2>
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      {sections.map(({ title, entries }, at) => (
        <Section key={title || at} {...reader} title={title} entries={entries} />
      ))}
      <p class="note">{effort}</p>
    </div>
  );
  // A sheet that the first release stored has no such field.
  if (!manuscript?.length) {
    return text;
  }
  return (
    <>
      <div class="form">
        {form?.heading.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      <div class="manuscript">
        {[...manuscript, ...(form ? [form.aim] : [])].map((paragraph) => (
          <p>{paragraph}</p>
        ))}
      </div>
      <div class="on-screen">
        <h3>{reader.legend.words["view-step-through"]}</h3>
        {text}
      </div>
    </>
  );
}
