// Themes: those of the work on the desk, and choosing the shelf's works by one.

import { useEffect } from "preact/hooks";

import { Solver } from "../engine/solver.js";
import { draw } from "./drawing.js";
import { ask } from "./rules.js";
import { getText, setText } from "./storage.js";
import { examined, state, word } from "./store.js";

const THEMES = ask({ call: "themes" });
/** The nodes for a work in each pass over the shelf, so that a hard one does not hold up the rest. */
const PASSES = [2_000, 100_000, 3_000_000];
/** The shelf is drawn again after so many milliseconds. */
const PAUSE = 300;

/** The theme that this tab's shelf is filtered by. */
let chosen = THEMES.find(({ theme }) => theme === getText("sessionStorage", "kanju-theme"))?.theme;

/**
 * Whether a work has a theme, or `null` while that is open, and how many passes it has had.
 * @typedef {{ has: boolean | null, passes: number }} Judged
 * @type {WeakMap<UncheckedRecord, Partial<Record<Theme, Judged>>>}
 */
const known = new WeakMap();

/**
 * @param {UncheckedRecord} work
 * @param {Theme} theme
 * @returns {Judged}
 */
function judged(work, theme) {
  const own = known.get(work) ?? {};
  known.set(work, own);
  return (own[theme] ??= { has: null, passes: 0 });
}

/**
 * Judges the works that are open, in a worker of its own.
 * @param {UncheckedRecord[]} works
 * @param {Theme} theme
 * @param {AbortSignal} signal
 */
async function judgeAll(works, theme, signal) {
  const solver = new Solver({ threads: false });
  const drawing = setInterval(draw, PAUSE);
  for (const [pass, nodes] of PASSES.entries()) {
    for (const work of works) {
      const own = judged(work, theme);
      if (own.has === null && own.passes === pass && !signal.aborted) {
        // A work that the engine fails on stays undecided.
        own.has = await solver.call({ call: "has-theme", work, theme, nodes }, { signal }).catch(() => null);
        own.passes += Number(!signal.aborted);
      }
    }
  }
  solver.end();
  clearInterval(drawing);
  draw();
}

/**
 * The works that are proved to have the chosen theme, or all if there is none, and what to say about the undecided ones.
 * @param {WorkState[]} states
 * @returns {{ matching: WorkState[], note: string }}
 */
export function useTheme(states) {
  const theme = chosen;
  useEffect(() => {
    const leaving = new AbortController();
    const works = states.map(({ work }) => work);
    void (theme && judgeAll(works, theme, leaving.signal));
    return () => leaving.abort();
  }, [theme, theme && states.map(({ key, time }) => key + time).join()]);
  if (!theme) {
    return { matching: states, note: "" };
  }
  const open = states.map(({ work }) => judged(work, theme)).filter(({ has }) => has === null);
  const name = open.some(({ passes }) => passes < PASSES.length) ? "theme-judging" : "theme-undecided";
  return {
    matching: states.filter(({ work }) => judged(work, theme).has),
    note: open.length ? `${word(name)}${word("label-gap")}${open.length}` : "",
  };
}

export function ThemeChoice() {
  const choose = (/** @type {string} */ name) => {
    chosen = THEMES.find(({ theme }) => theme === name)?.theme;
    setText("sessionStorage", "kanju-theme", chosen ?? null);
    draw();
  };
  return (
    <select
      id="theme"
      aria-label={word("themes")}
      value={chosen ?? ""}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      <option value="">{word("any-theme")}</option>
      {THEMES.map(({ theme: own, name }) => (
        <option key={own} value={own}>
          {name[state.language]}
        </option>
      ))}
    </select>
  );
}

/** What the diagram and the solution show with no search. Check proves the rest. */
export function WorkThemes() {
  const themes = examined().themes[state.language];
  return (
    themes.length > 0 && (
      <div class="wide" id="themes">
        <h3>{word("themes")}</h3>
        {themes.map((theme) => (
          <p>{theme}</p>
        ))}
        <p class="note">{word("themes-help")}</p>
      </div>
    )
  );
}
