// Telling the parts of the page that something has changed.

/** Called in turn after every change. @type {(() => void)[]} */
export const watchers = [];
let isDrawing = false;
let isDue = false;

/** A change that drawing itself causes, as when a field loses the focus, is drawn afterwards. */
export function draw() {
  isDue = true;
  if (isDrawing) {
    return;
  }
  isDrawing = true;
  try {
    while (isDue) {
      isDue = false;
      watchers.forEach((watch) => watch());
    }
  } finally {
    isDrawing = false;
  }
}
