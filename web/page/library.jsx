// The panel of the shelf.

import { useEffect, useState } from "preact/hooks";

import { Diagram } from "../viewer/diagram.jsx";
import { Button } from "./controls.jsx";
import { BLANK, NO_ATTEMPT, newDraft } from "./drafts.js";
import { examine } from "./rules.js";
import { keepVersion, shelve, shelved, unshelve } from "./shelf.js";
import { example, legend, open, state, stored, word } from "./store.js";

const PAGE = 24;

/**
 * @param {Work} work
 * @returns {string}
 */
export function credits({ title, composer }) {
  return [title, composer].filter(Boolean).join(" | ");
}

/** @param {{ work: Work, label: string, act: () => void }} props */
function SmallDiagram({ work, label, act }) {
  return (
    <button type="button" class="small-diagram" title={word("open")} onClick={act}>
      <Diagram legend={legend()} frame={examine(work).frame} isProblem />
      {label}
    </button>
  );
}

/** @param {{ item: Shelved, refresh: (change: Promise<void>) => void }} props */
function Item({ item, refresh }) {
  const { id, work, attempt, versions } = item;
  const [isUnfolded, setUnfolded] = useState(false);
  const goBack = async (/** @type {Work} */ old) => {
    const draft = { id, work: old, result: null, attempt: NO_ATTEMPT };
    await stored(keepVersion({ ...draft, work }).then(() => shelve(draft, work)));
    open(draft, "edit");
  };
  const version = (/** @type {Shelved["versions"][0]} */ it) => (
    <SmallDiagram work={it.work} label={new Date(it.time).toLocaleString(state.language)} act={() => goBack(it.work)} />
  );
  const mode = attempt.moves.length ? "play" : "edit";
  return (
    <li class="card" aria-current={state.now.id === id}>
      <SmallDiagram
        work={work}
        label={credits(work) || word("untitled")}
        act={() => open({ id, work, result: null, attempt }, mode)}
      />
      {versions.length > 0 && (
        <details onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}>
          <summary>{`${word("versions")} (${versions.length})`}</summary>
          {isUnfolded && versions.toReversed().map(version)}
        </details>
      )}
      <button type="button" class="take delete" onClick={() => confirm(word("sure")) && refresh(unshelve(id))}>
        {word("delete")}
      </button>
    </li>
  );
}

export function Library() {
  const [all, setAll] = useState(/** @type {Shelved[] | null} */ (null));
  const [collection, setCollection] = useState("");
  const [sought, setSought] = useState("");
  const [shown, setShown] = useState(PAGE);
  const refresh = (/** @type {Promise<void>} */ change) => void stored(change.then(shelved).then(setAll));
  useEffect(() => refresh(Promise.resolve()), [state.now.work]);
  const collections = [...new Set(all?.map((item) => item.collection))].filter(Boolean);
  const fits = (/** @type {Shelved} */ item) =>
    (!collection || item.collection === collection) && credits(item.work).toLowerCase().includes(sought.toLowerCase());
  const items = all?.filter(fits) ?? [];
  if (collection) {
    items.sort((one, other) => one.order - other.order);
  }
  return (
    <div class="sheet">
      <div class="row">
        <Button id="new" act={() => open(newDraft(BLANK), "edit")} />
        <Button id="example" act={() => open(example(state.language), "edit")} />
        <Button id="keep-version" act={() => refresh(keepVersion(state.now))} />
      </div>
      <div class="row">
        <select
          id="collection"
          aria-label={word("shelf")}
          value={collection}
          onChange={({ currentTarget }) => setCollection(currentTarget.value)}
        >
          <option value="">{word("all")}</option>
          {collections.map((name) => (
            <option value={name}>{name}</option>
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
      </div>
      {all?.length === 0 && <p class="note">{word("empty-shelf")}</p>}
      <ul class="cards" id="shelf">
        {items.slice(0, shown).map((item) => (
          <Item key={item.id} item={item} refresh={refresh} />
        ))}
      </ul>
      {items.length > shown && (
        <button
          type="button"
          class="more"
          onClick={() => setShown(shown + 4 * PAGE)}
        >{`${word("more")} (${items.length - shown})`}</button>
      )}
    </div>
  );
}
