// What a composer says about a diagram: its credits, its length, its solution and comments.

import { useState } from "preact/hooks";

import { Diagram } from "../viewer/diagram.jsx";
import { Button, Message } from "./controls.jsx";
import { Playing } from "./playing.jsx";
import { call, examine, read } from "./rules.js";
import { edit, legend, state, type, word } from "./store.js";

/**
 * Gives the work another solution. A move that stays keeps its comment.
 * @param {string[]} solution
 */
function setSolution(solution) {
  const { work } = state.now;
  const kept = work.solution.findIndex((move, at) => move !== solution[at]);
  edit({ solution, moveComments: kept < 0 ? work.moveComments : work.moveComments.slice(0, kept) });
}

/** Takes the main line of the last result as the solution. */
function takeLine() {
  const { result } = state.now;
  setSolution(result?.report?.en.line ?? []);
}

/** @param {{ sfen: string | undefined }} props */
function SolutionField({ sfen }) {
  const { work } = state.now;
  // What was typed stays in the field until it is understood, or the solution is changed in another way.
  const [typed, setTyped] = useState({
    over: work.solution,
    text: /** @type {string | null} */ (null),
    error: /** @type {Both<string> | null} */ (null),
  });
  const { text, error } = typed.over === work.solution ? typed : { text: null, error: null };
  const enter = (/** @type {string} */ value) => {
    if (text !== null && sfen) {
      const answer = call({ call: "solution", sfen, text: value });
      setTyped({ over: work.solution, text: answer.error ? value : null, error: answer.error ?? null });
      if (!answer.error) {
        setSolution(answer.solution);
      }
    }
  };
  const key = (/** @type {KeyboardEvent & { currentTarget: HTMLTextAreaElement }} */ event) => {
    if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      enter(event.currentTarget.value);
    }
  };
  return (
    <label class="field wide">
      {word("solution")}
      <textarea
        id="solution"
        rows={3}
        readOnly={!sfen}
        value={text ?? examine(work).line[state.language].join(" ")}
        onInput={({ currentTarget }) => setTyped({ over: work.solution, text: currentTarget.value, error })}
        onKeyDown={key}
        onBlur={({ currentTarget }) => enter(currentTarget.value)}
      />
      <span id="solution-note" class={error ? "note bad" : "note"}>
        {error?.[state.language] ?? word("solution-help")}
      </span>
    </label>
  );
}

/** @param {{ game: NonNullable<Work["game"]> }} props */
function PlyField({ game }) {
  const choose = (/** @type {number} */ wanted) => {
    const ply = Math.max(0, Math.min(game.plies, Math.round(wanted) || 0));
    const { works } = read(game.text, { exact: true, ply });
    if (works) {
      edit({ setup: works[0].setup, game: { ...game, ply } });
    }
  };
  return (
    <label class="field wide">
      {`${word("ply")} ${game.ply} / ${game.plies}`}
      <span class="row">
        <input
          type="range"
          id="ply"
          min={0}
          max={game.plies}
          value={game.ply}
          onInput={({ currentTarget }) => choose(currentTarget.valueAsNumber)}
        />
        <input
          type="number"
          id="ply-number"
          min={0}
          max={game.plies}
          value={game.ply}
          aria-label={word("ply")}
          onChange={({ currentTarget }) => choose(currentTarget.valueAsNumber)}
        />
      </span>
    </label>
  );
}

/** @param {{ field: "title" | "composer" }} props */
function Credit({ field }) {
  return (
    <label class="field">
      {word(field)}
      <input
        type="text"
        id={`${field}-field`}
        value={state.now.work[field]}
        onInput={({ currentTarget }) => type(field, currentTarget.value)}
      />
    </label>
  );
}

/** @returns {View} */
export function workView() {
  const { work, result } = state.now;
  const { sfen, frame, error, broken, line } = examine(work);
  const replayed = work.solution.slice(0, broken ? broken.ply - 1 : undefined);
  const message = (error ?? broken?.message)?.[state.language];
  const board = sfen ? (
    <Playing
      sfen={sfen}
      moves={replayed}
      play={(move) => setSolution([...replayed, move])}
      message={message}
      tone="fault-note"
    />
  ) : (
    <>
      <div class="figure">
        <Diagram legend={legend()} frame={frame} />
      </div>
      <Message text={message} tone="fault-note" />
    </>
  );
  const setStated = (/** @type {number} */ plies) =>
    edit({ stated: plies >= 1 && plies < 2 ** 16 ? Math.round(plies) : null });
  const remarks = work.moveComments.map(
    (text, at) => text && <p class="note">{`${at + 1}. ${line[state.language][at] ?? ""} ${text}`}</p>,
  );
  const panel = (
    <div class="fields">
      {work.game && <PlyField game={work.game} />}
      <Credit field="title" />
      <Credit field="composer" />
      <label class="field">
        {word("stated")}
        <input
          type="number"
          id="stated"
          min={1}
          value={work.stated ?? ""}
          onInput={({ currentTarget }) => setStated(currentTarget.valueAsNumber)}
        />
      </label>
      <SolutionField sfen={sfen} />
      <div class="row wide">
        <Button id="take-line" off={!result?.report?.en.line} act={takeLine} />
        <Button
          id="drop-move"
          off={!work.solution.length}
          act={() => setSolution(broken ? replayed : replayed.slice(0, -1))}
        />
        <Button id="drop-line" off={!work.solution.length} act={() => setSolution([])} />
      </div>
      <label class="field wide">
        {word("comments")}
        <textarea
          id="comments"
          rows={3}
          value={work.comments}
          onInput={({ currentTarget }) => type("comments", currentTarget.value)}
        />
      </label>
      <div class="wide">{remarks}</div>
    </div>
  );
  return { board, panel };
}
