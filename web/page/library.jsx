// The panel of the shelf.

import { useState } from "preact/hooks";

import { Diagram } from "../viewer/diagram.jsx";
import { exportKifs, exportShelf, saveUnusable } from "./archive.js";
import { Button, Chooser } from "./controls.jsx";
import { entries, put } from "./database.js";
import { draw } from "./drawing.js";
import { example } from "./example.js";
import { Safety } from "./keeping.jsx";
import { deleteFromOldShelf } from "./migrate.js";
import { dismiss, tell } from "./notices.js";
import { both, examine } from "./rules.js";
import { collections, deleteUnusable, deleteWorks, isUsable, latest, newState, unusable, versions } from "./shelf.js";
import { edit, follow, legend, open, openBlank, seal, state, update, word } from "./store.js";
import { ThemeChoice, useTheme } from "./themes.jsx";

const MOVES_IN_OUTLINE = 9;
/** How many cards are shown at first. */
const PAGE = 24;

/**
 * A text without what should not matter to a search: width, case, spaces, and which kana.
 * @param {string} text
 * @returns {string}
 */
function plain(text) {
  const hiragana = (/** @type {string} */ kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s/g, "")
    .replace(/[ァ-ヶ]/g, hiragana);
}

/**
 * Whether each word that is sought is in one of a work's headers, or all of them together are.
 * @param {string} sought
 * @returns {(state: WorkState) => boolean}
 */
function matcher(sought) {
  const words = sought.split(/\s/).map(plain);
  return ({ work, file }) => {
    const text = plain([file, ...work.headers.map(([, value]) => value)].join("|"));
    return words.every((own) => text.includes(own));
  };
}

/**
 * @param {string} question
 * @param {WorkState[]} works
 */
function deleteIfSure(question, works) {
  if (confirm(word(question))) {
    const ids = works.map(({ id }) => id);
    void deleteWorks(ids);
    deleteFromOldShelf(ids);
    follow(ids.includes(state.desk.id));
    draw();
  }
}

/** @param {{ shelved: WorkState, title: string, act: () => void }} props */
function SmallDiagram({ shelved: { work, file, time }, title, act }) {
  const { board, name } = examine(work);
  const date = new Date(time);
  return (
    <button type="button" class="small-diagram" title={title} onClick={act}>
      <Diagram legend={legend()} board={board} />
      <span class="name">{name || file || word("untitled")}</span>
      <time dateTime={date.toISOString()}>
        {date.toLocaleString(state.language, { dateStyle: "medium", timeStyle: "short" })}
      </time>
    </button>
  );
}

/**
 * What tells versions with one diagram apart: the solution, the stated length, and how much else there is.
 * @param {UncheckedRecord} work
 * @returns {string[]}
 */
function outline(work) {
  const { nodes, main } = examine(work);
  const moves = main.slice(0, MOVES_IN_OUTLINE).map((node) => nodes[node].text?.[state.language]);
  const own = work.nodes.filter((node) => !node.added);
  const counts = {
    stated: work.stated,
    "variation-count": Math.max(0, own.length - 1) - new Set(own.slice(1).map((node) => node.parent)).size,
    "comment-count": work.nodes.filter((node) => node.comments?.length).length,
  };
  const counted = Object.entries(counts).filter(([, count]) => count);
  return [
    moves.join(" ") + (main.length > moves.length ? " …" : ""),
    ...counted.map(([name, count]) => `${word(name)}${word("label-gap")}${count}`),
  ];
}

/** @param {{ version: WorkState }} props */
function Version({ version }) {
  const restore = () => {
    open(latest(version.id) ?? version);
    edit([{ edit: "restore", version: version.work }], { replaces: true, view: { mode: "edit" } });
  };
  const openCopy = () => {
    const copy = newState(version.work, { file: version.file });
    void put([copy]);
    open(copy, { mode: "edit", collection: "" });
  };
  return (
    <div class="version">
      <SmallDiagram shelved={version} title={word("restore")} act={restore} />
      <p class="outline">{outline(version.work).join("\n").trim()}</p>
      <button type="button" class="restore" onClick={restore}>
        {word("restore")}
      </button>
      <button type="button" class="open-copy" onClick={openCopy}>
        {word("open-copy")}
      </button>
    </div>
  );
}

/** @param {{ shelved: WorkState }} props */
function Card({ shelved }) {
  const { id, work } = shelved;
  const [unfolded, setUnfolded] = useState(0);
  const earlier = versions(id);
  const isAttempted = entries("attempt", id).some(({ sfen, moves }) => sfen === examine(work).sfen && moves.length);
  const mode = isAttempted ? "play" : typeof work.ply === "number" ? "work" : "edit";
  return (
    <li class="card" aria-current={state.desk.id === id}>
      <SmallDiagram shelved={shelved} title={word("open")} act={() => open(shelved, { mode })} />
      {earlier.length > 0 && (
        <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open ? PAGE : 0)}>
          <summary>{`${word("versions")} (${earlier.length})`}</summary>
          {earlier
            .slice(0, unfolded)
            .filter(isUsable)
            .map((version) => (
              <Version key={version.key} version={version} />
            ))}
          <More left={unfolded && earlier.length - unfolded} act={() => setUnfolded(unfolded + PAGE)} />
        </details>
      )}
      <button type="button" class="take delete" onClick={() => deleteIfSure("sure", [shelved])}>
        {word("delete")}
      </button>
    </li>
  );
}

/** @param {{ left: number, act: () => void }} props */
function More({ left, act }) {
  return left > 0 && <button type="button" class="more" onClick={act}>{`${word("more")} (${left})`}</button>;
}

function Unusable() {
  const { length } = unusable();
  const remove = () => {
    if (confirm(word("sure-unusable"))) {
      void deleteUnusable();
      dismiss("unusable");
      draw();
    }
  };
  return (
    length > 0 && (
      <div class="row caution">
        {both("unusable-count", length)[state.language]}
        <Button id="save-unusable" act={saveUnusable} />
        <Button id="delete-unusable" name="delete" act={remove} />
      </div>
    )
  );
}

export function Library() {
  const [sought, setSought] = useState("");
  const [shown, setShown] = useState(PAGE);
  const all = collections();
  const chosen = all.has(state.collection) ? state.collection : "";
  const own = all.get(chosen) ?? [];
  // A search goes through the whole shelf.
  const named = sought.trim() ? [...new Set([own, ...all.values()])].flat().filter(matcher(sought)) : own;
  const { matching: found, note } = useTheme(named);
  const keepVersion = () => {
    seal();
    tell(both("version-kept"));
  };
  const names = ["", ...[...all.keys()].filter(Boolean).sort()];
  return (
    <div class="sheet">
      <div class="row">
        <Button id="new" act={openBlank} />
        <Button id="example" act={() => open(example(state.language), { mode: "edit" })} />
        <Button id="keep-version" off={!latest(state.desk.id)} act={keepVersion} />
      </div>
      <div class="row">
        <Button id="export" off={!all.size} act={exportShelf} />
        <Button id="export-kifs" off={!all.size} act={exportKifs} />
        <Chooser id="shelf-file" name="import" />
      </div>
      <Safety isInView />
      <Unusable />
      <div class="row">
        <select
          id="collection"
          aria-label={word("shelf")}
          value={chosen}
          onChange={({ currentTarget }) => update({ collection: currentTarget.value })}
        >
          {names.map((name) => (
            <option key={name} value={name}>{`${name || word("own")} (${all.get(name)?.length ?? 0})`}</option>
          ))}
        </select>
        <input
          type="search"
          id="find"
          placeholder={word("find")}
          aria-label={word("find")}
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
        <ThemeChoice />
        {chosen && <Button id="delete-collection" act={() => deleteIfSure("sure-collection", own)} />}
      </div>
      {note && (
        <p id="theme-note" class="note">
          {note}
        </p>
      )}
      {!found.length && !note && (
        <p class="note">{word(sought.trim() || named.length ? "none-found" : "empty-shelf")}</p>
      )}
      <ul class="cards" id="shelf">
        {found
          .slice(0, shown)
          .flatMap(({ id }) => latest(id) ?? [])
          .map((shelved) => (
            <Card key={shelved.id} shelved={shelved} />
          ))}
      </ul>
      <More left={found.length - shown} act={() => setShown(shown + 4 * PAGE)} />
    </div>
  );
}
