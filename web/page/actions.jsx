// The buttons that start and stop a search. They keep their places whatever happens, so no press is lost.

import { judge, stopThinking } from "./attempt.jsx";
import { Button, Check } from "./controls.jsx";
import { draw } from "./drawing.js";
import { shownResult } from "./results.jsx";
import { progress, running, start } from "./searches.js";
import { LIMITS } from "./shapes.js";
import { examined, state, update, word } from "./store.js";

/** @type {PageCommand[]} */
const COMMANDS = ["solve", "check", "repair", "extend", "manuscript"];

function stop() {
  if (state.mode === "play" && judge.isBusy) {
    stopThinking();
  } else {
    (running() ?? judge).stop();
  }
  draw();
}

/** The part of the time limit that is used, which is the one measure that never runs backward. */
function Meter() {
  const { started, seconds, text } = progress;
  const used = Math.min((performance.now() - started) / 1000 / seconds, 0.99);
  return (
    <span class="meter">
      {seconds ? <progress key="timed" value={used} /> : <progress key="endless" />}
      <span class="note">{text?.[state.language]}</span>
    </span>
  );
}

function Limits() {
  const limit = (/** @type {number} */ seconds) => (
    <option value={seconds}>{seconds ? `${seconds} ${word("second")}` : word("unlimited")}</option>
  );
  return (
    <>
      <select
        id="seconds"
        title={word("seconds")}
        aria-label={word("seconds")}
        value={state.seconds}
        onChange={({ currentTarget }) => update({ seconds: Number(currentTarget.value) })}
      >
        {LIMITS.map(limit)}
      </select>
      <Check id="full" checked={state.full} set={(full) => update({ full })} />
    </>
  );
}

export function Actions() {
  const result = shownResult();
  const off = !examined().sfen;
  const isBusy = Boolean(running()) || judge.isBusy;
  const mayGoOn = !isBusy && result && !result.isComplete;
  return (
    <div class="actions">
      <div class="commands">
        {COMMANDS.map((command) => (
          <Button
            id={command}
            class="primary"
            off={off}
            act={() => start(command === "check" && state.full ? "full" : command)}
          />
        ))}
      </div>
      <div class="limits">
        <Button id="stop" off={!isBusy} act={stop} />
        {mayGoOn && <Button id="longer" act={() => start(result.command)} />}
        {running() ? <Meter /> : <Limits />}
      </div>
    </div>
  );
}
