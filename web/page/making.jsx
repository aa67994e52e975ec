// A new problem for "Solve it yourself", made from nothing.

import { useEffect, useState } from "preact/hooks";

import { close, make } from "../engine/index.js";
import { Button } from "./controls.jsx";
import { dismiss, warn } from "./notices.js";
import { ask, both, read } from "./rules.js";
import { shelveCollection } from "./shelf.js";
import { getText, setText } from "./storage.js";
import { open, state, word } from "./store.js";

const LENGTHS = [3, 5, 7, 9, 11];
/** The problems are short, and a phone has the page's other tables to hold too. */
const HASH_MB = 32;
let plies = LENGTHS.find((length) => String(length) === getText("localStorage", "kanju-plies")) ?? 5;

/**
 * @param {number} length
 * @returns {string}
 */
function mateIn(length) {
  return word("mate-in").replace("#", String(length));
}

/**
 * Puts a problem into the collection of those that were made, and opens it to be solved.
 * @param {{ sfen: string, line: string[] }} problem
 */
function present({ sfen, line }) {
  const [bare] = read(`${sfen} moves ${line.join(" ")}`).works;
  const { work } = ask({ call: "edit", work: bare, change: { edit: "title", text: mateIn(line.length) } });
  const [shelved] = shelveCollection([{ work, file: "" }], word("made-collection"));
  open(shelved, { mode: "play" });
}

/** @param {string} length */
function choose(length) {
  plies = Number(length);
  setText("localStorage", "kanju-plies", length);
}

export function NewProblem() {
  const [making, setMaking] = useState(/** @type {AbortController | null} */ (null));
  // A problem that came after the user has turned to something else would take that off the desk.
  useEffect(() => () => making?.abort(), [making, state.desk.id]);
  // The package would keep its worker's memory for the next call.
  useEffect(() => () => void close(), []);
  const start = async () => {
    const own = new AbortController();
    setMaking(own);
    dismiss("making");
    try {
      const [problem] = (await make({ plies, count: 1, hash: HASH_MB, time: state.seconds, signal: own.signal }))
        .results;
      void (problem ? present(problem) : warn("making", both("none-made")));
    } catch (error) {
      void (own.signal.aborted || warn("making", both("failed", String(error))));
    }
    setMaking((current) => (current === own ? null : current));
  };
  return (
    <div class="row">
      <Button
        id="new-problem"
        name={making ? "stop-making" : "new-problem"}
        act={() => (making ? making.abort() : start())}
      />
      <select
        id="new-plies"
        aria-label={word("new-plies")}
        value={plies}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {LENGTHS.map((length) => (
          <option value={length}>{mateIn(length)}</option>
        ))}
      </select>
      {making && <progress aria-label={word("searching")} />}
    </div>
  );
}
