// A sheet beside a board that steps through its lines. The page and the saved reports both use it.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { START, boardAt, locator } from "./cursor.js";
import { Diagram } from "./diagram.jsx";
import { SheetText } from "./sheet.jsx";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const BUTTONS = /** @type {const} */ ([
  ["|◁", "first", -Infinity],
  ["◁", "back", -1],
  ["▷", "forward", 1],
  ["▷|", "last", Infinity],
]);

/**
 * Whether a key goes into a field.
 * @param {Event} event
 * @returns {boolean}
 */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
}

/**
 * The board and the text of `sheet`, which may be missing.
 * @param {Legend} legend
 * @param {ShownSheet | undefined} sheet
 * @param {Cursor} cursor
 * @param {(cursor: Cursor) => void} onMove
 * @param {(work: ShownWork) => void} [take]
 * @returns {{ board: import("preact").VNode, text: import("preact").VNode } | null}
 */
export function useViewer(legend, sheet, cursor, onMove, take) {
  const locate = useMemo(() => sheet && locator(sheet), [sheet]);
  const moves = useMemo(() => sheet?.sections.flatMap((it) => it.entries.flatMap((entry) => entry.moves)), [sheet]);
  const place = locate?.(cursor);
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  // A long sheet is drawn once, so what its buttons call must not go stale.
  const latest = useRef({ onMove, hasStepped: false });
  latest.current.onMove = onMove;
  const text = useMemo(
    () => sheet && <SheetText legend={legend} sheet={sheet} go={(to) => latest.current.onMove(to)} take={take} />,
    [legend, sheet],
  );

  const step = (/** @type {number} */ by) => {
    if (place) {
      const ply = Math.max(0, Math.min(place.path.length - 1, place.ply + by));
      latest.current.hasStepped = true;
      onMove(by === -Infinity && !place.work ? START : { ...cursor, ply });
    }
  };
  useLayoutEffect(() => {
    const press = (/** @type {KeyboardEvent} */ event) => {
      if (place && KEYS[event.key] && !isTyping(event) && !event.altKey && !event.metaKey) {
        event.preventDefault();
        step(KEYS[event.key]);
      }
    };
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
  const node = place && !place.work ? place.path[place.ply] : -1;
  useLayoutEffect(() => {
    holder.current?.querySelectorAll("[aria-current]").forEach((move) => move.removeAttribute("aria-current"));
    const current = [...(holder.current?.querySelectorAll(`[data-node="${node}"]`) ?? [])];
    current.forEach((move) => move.setAttribute("aria-current", "step"));
    if (latest.current.hasStepped) {
      latest.current.hasStepped = false;
      current.find((move) => move.getClientRects().length)?.scrollIntoView({ block: "nearest" });
    }
  });
  if (!sheet || !place) {
    return null;
  }

  const { board: shown, marks } = boardAt(place, sheet.marked);
  const written = place.work ? place.work.line[place.ply - 1] : moves?.find((move) => move.node === node)?.text;
  const button = (/** @type {(typeof BUTTONS)[number]} */ [sign, name, by]) => {
    const isAtEnd = place.ply === (by < 0 ? 0 : place.path.length - 1);
    const title = legend.words[`view-${name}`];
    return (
      <button
        type="button"
        name={name}
        title={title}
        aria-label={title}
        aria-disabled={isAtEnd}
        onClick={() => step(by)}
      >
        {sign}
      </button>
    );
  };
  const board = (
    <>
      <div class="figure">
        <Diagram legend={legend} board={shown} marks={marks} />
      </div>
      {shown !== sheet.nodes[0] && (
        <div class="on-paper">
          <Diagram legend={legend} board={/** @type {ShownBoard} */ (sheet.nodes[0])} />
        </div>
      )}
      <div class="steps">
        {BUTTONS.slice(0, 2).map(button)}
        <output class="caption">{place.ply ? `${place.ply}. ${written ?? ""}` : legend.words["view-start"]}</output>
        {BUTTONS.slice(2).map(button)}
      </div>
    </>
  );
  return { board, text: <div ref={holder}>{text}</div> };
}
