// A diagram whose cells can be pressed, by mouse, touch or keyboard.

import { describe, diagram } from "../viewer/diagram.js";
import { button, element } from "../viewer/dom.js";

/** The one cell that Tab stops at. The arrows move it. */
let focused = 40;

/**
 * @param {Legend} legend
 * @param {Frame} frame
 * @param {Marks} marks
 * @param {(cell: number) => void} press
 * @param {(cell: number, event: KeyboardEvent) => void} [type]
 * @returns {HTMLElement}
 */
export function grid(legend, frame, marks, press, type = () => {}) {
  const cells = [...frame.cells].map((_, cell) =>
    button("", () => press(cell), {
      id: `cell-${cell}`,
      ariaLabel: describe(legend, frame, cell),
      tabIndex: cell === focused ? 0 : -1,
      onfocus: () => {
        cells[focused].tabIndex = -1;
        [focused, cells[cell].tabIndex] = [cell, 0];
      },
      onkeydown: (event) => {
        const [column, ways] = [cell % 9, { ArrowUp: -9, ArrowDown: 9, ArrowLeft: -1, ArrowRight: 1 }];
        const way = ways[/** @type {keyof typeof ways} */ (event.key)];
        if (!way) {
          return type(cell, event);
        }
        event.preventDefault();
        cells[(way === -1 && column === 0) || (way === 1 && column === 8) ? cell : cell + way]?.focus();
      },
    }),
  );
  return element(
    "div",
    { className: "figure" },
    diagram(legend, frame, marks),
    element("div", { className: "grid" }, ...cells),
  );
}
