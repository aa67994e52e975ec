// Dragging a piece with a mouse, a pen or a finger.
//
// A finger that moves at once scrolls the page, and two fingers zoom it. One that first rests on a piece drags that.

/** A pointer that moves fewer pixels than this only presses. */
const SLACK = 6;
/** How long a finger rests on a piece before it drags, in milliseconds. */
const HOLD = 350;

/** Whether a finger is dragging, so that the browser must not scroll. */
let isHeld = false;

// A browser decides as a touch begins whether a page may keep it from scrolling, so this listens all the time.
document.addEventListener("touchmove", (event) => isHeld && event.cancelable && event.preventDefault(), {
  passive: false,
});

/**
 * Follows the pointer that went down in `event`. If it drags, `drop` gets the cell that it ends on, or `null`
 * off the board. Escape cancels, and so does a second finger.
 * @param {PointerEvent} event
 * @param {{ sign: string, white: boolean }} piece
 * @param {(cell: number | null) => void} drop
 */
export function drag(event, { sign, white }, drop) {
  if (event.button !== 0 || !event.isPrimary) {
    return;
  }
  const ghost = Object.assign(document.createElement("div"), { className: "ghost piece", textContent: sign });
  ghost.classList.toggle("upside-down", white);
  const watch = new AbortController();
  const options = { signal: watch.signal, capture: true };
  const isMouse = event.pointerType === "mouse";
  let isDragging = false;
  let isCancelled = false;

  const showAt = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(ghost);
  };
  const lifting = isMouse ? undefined : setTimeout(() => showAt(event), HOLD);
  const cancel = () => {
    clearTimeout(lifting);
    ghost.remove();
    [isCancelled, isDragging, isHeld] = [true, false, false];
  };
  const move = (/** @type {PointerEvent} */ now) => {
    if (isCancelled) {
      return;
    }
    isHeld = !isMouse && now.timeStamp - event.timeStamp >= HOLD;
    if (isDragging || Math.hypot(now.clientX - event.clientX, now.clientY - event.clientY) > SLACK) {
      isDragging = true;
      void (isMouse || isHeld ? showAt(now) : cancel());
    }
  };
  const end = (/** @type {PointerEvent} */ { clientX, clientY, type }) => {
    const under = document.elementFromPoint(clientX, clientY);
    const isDrop = isDragging && type === "pointerup" && under !== event.target;
    if (isDrop || (isCancelled && isMouse)) {
      // The press that a browser may send next belongs to the drag.
      addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
    }
    cancel();
    watch.abort();
    if (isDrop) {
      const cell = under?.getAttribute("data-cell");
      drop(cell ? Number(cell) : null);
    }
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
  addEventListener("pointerdown", cancel, options);
  addEventListener("contextmenu", (menu) => isMouse || menu.preventDefault(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
}
