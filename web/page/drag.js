// Dragging a piece with a mouse, a pen or a finger.

/** A pointer that moves fewer pixels than this only presses. */
const SLACK = 6;

/**
 * Follows the pointer that went down in `event`. If it drags, `drop` gets the cell that it ends on, or `null`
 * off the board. Escape cancels.
 * @param {PointerEvent} event
 * @param {{ sign: string, white: boolean }} piece
 * @param {(cell: number | null) => void} drop
 */
export function drag(event, { sign, white }, drop) {
  if (event.button !== 0) {
    return;
  }
  const ghost = Object.assign(document.createElement("div"), { className: "ghost piece", textContent: sign });
  ghost.classList.toggle("upside-down", white);
  const watch = new AbortController();
  const options = { signal: watch.signal, capture: true };
  let isCancelled = false;

  const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    if (!isCancelled && (ghost.isConnected || Math.hypot(clientX - event.clientX, clientY - event.clientY) > SLACK)) {
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
      document.body.append(ghost);
    }
  };
  const cancel = () => {
    isCancelled = true;
    ghost.remove();
  };
  const end = (/** @type {PointerEvent} */ { clientX, clientY, type }) => {
    const under = document.elementFromPoint(clientX, clientY);
    const isDrop = ghost.isConnected && type === "pointerup" && under !== event.target;
    ghost.remove();
    watch.abort();
    if (isDrop) {
      const cell = under?.getAttribute("data-cell");
      drop(cell ? Number(cell) : null);
    }
    if (isDrop || isCancelled) {
      // The press that a browser may send next belongs to the drag.
      addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    }
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
}
