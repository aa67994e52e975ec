// A tsume diagram as SVG. It carries its own style, so it can be saved as it is.

const SIDE = 40;
const [LEFT, TOP, WIDTH, HEIGHT] = [8, 48, 392, 444];
const NUMERALS = "一二三四五六七八九";
const MINCHO = '"Hiragino Mincho ProN", "Yu Mincho", "Noto Serif CJK JP", "Noto Serif JP", serif';
const INK = "#1d1a16";
const SHADES = { from: "#f7efd4", last: "#f3d98b", target: "#dcebd9", chosen: "#a9d1e8" };

/** How many kinds can be held. */
export const HELD = 7;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {SVGElement}
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.textContent = text;
  return made;
}

/**
 * The kind and the owner of what is on a cell, if anything is.
 * @param {string} cell
 * @returns {{ kind: number, white: boolean } | null}
 */
export function pieceOf(cell) {
  return cell === "." ? null : { kind: cell.toUpperCase().charCodeAt(0) - 65, white: cell >= "a" };
}

/**
 * @param {Legend} legend
 * @param {number[]} counts
 * @returns {string}
 */
function handText(legend, counts) {
  const numeral = (/** @type {number} */ count) =>
    legend.language !== "ja" || count > 19
      ? String(count)
      : (count > 9 ? "十" : "") + (NUMERALS[(count % 10) - 1] ?? "");
  const held = counts.map((count, kind) => (count ? legend.kinds[kind].sign + (count > 1 ? numeral(count) : "") : ""));
  return held.filter(Boolean).join(" ") || legend.words["view-no-pieces"];
}

/**
 * What a screen reader says for a cell.
 * @param {Legend} legend
 * @param {Frame} frame
 * @param {number} cell
 * @returns {string}
 */
export function describe(legend, frame, cell) {
  const piece = pieceOf(frame.cells[cell]);
  const what = piece ? `${legend.sides[+piece.white]} ${legend.kinds[piece.kind].name}` : legend.words["view-empty"];
  return `${legend.squares[cell]} ${what}`;
}

/**
 * @param {Legend} legend
 * @param {Frame} frame
 * @param {Marks} marks
 * @returns {SVGElement}
 */
export function diagram(legend, frame, marks) {
  const pieces = [...frame.cells].flatMap((cell, at) => (pieceOf(cell) ? [describe(legend, frame, at)] : []));
  const svg = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": `${legend.words["view-board"]}: ${pieces.join(", ")}`,
    "font-family": MINCHO,
    "text-anchor": "middle",
    fill: INK,
    lang: "ja",
  });
  const corner = (/** @type {number} */ cell) => ({
    x: LEFT + (cell % 9) * SIDE,
    y: TOP + Math.floor(cell / 9) * SIDE,
  });
  svg.append(shape("rect", { width: WIDTH, height: HEIGHT, fill: "#fffdf8" }));
  for (const [name, fill] of Object.entries(SHADES)) {
    for (const cell of marks[/** @type {keyof Marks} */ (name)] ?? []) {
      svg.append(shape("rect", { ...corner(cell), width: SIDE, height: SIDE, fill, class: name }));
    }
  }
  for (let line = 0; line < 9; line++) {
    const [x, y, end] = [LEFT + line * SIDE, TOP + line * SIDE, 9 * SIDE];
    const rank = legend.language === "ja" ? NUMERALS[line] : legend.squares[line * 9].slice(-1);
    svg.append(
      shape("path", { d: `M${x} ${TOP}v${end}M${LEFT} ${y}h${end}`, stroke: INK, "stroke-width": 0.7 }),
      shape("text", { x: x + SIDE / 2, y: TOP - 6, "font-size": 13 }, String(9 - line)),
      shape("text", { x: LEFT + end + 12, y: y + 25, "font-size": 13 }, rank),
    );
  }
  const edge = { x: LEFT, y: TOP, width: 9 * SIDE, height: 9 * SIDE };
  svg.append(shape("rect", { ...edge, fill: "none", stroke: INK, "stroke-width": 2 }));
  for (const cell of marks.flagged ?? []) {
    const { x, y } = corner(cell);
    const ring = { cx: x + SIDE / 2, cy: y + SIDE / 2, r: 18.5, fill: "#fbe3de", stroke: "#b3261e" };
    svg.append(shape("circle", { ...ring, "stroke-width": 1.5, class: "flagged" }));
  }
  [...frame.cells].forEach((cell, at) => {
    const [piece, { x, y }] = [pieceOf(cell), corner(at)];
    if (piece) {
      const transform = `translate(${x + SIDE / 2} ${y + SIDE / 2}) rotate(${piece.white ? 180 : 0})`;
      svg.append(
        shape("text", { transform, y: 11, "font-size": 30, "font-weight": 600 }, legend.kinds[piece.kind].sign),
      );
    }
  });
  const hand = (/** @type {string} */ mark, /** @type {number} */ first) =>
    `${mark}${legend.words["view-hand"]}  ${handText(legend, frame.hands.slice(first, first + HELD))}`;
  const start = { x: LEFT, "text-anchor": "start" };
  svg.append(
    shape("text", { ...start, y: 19, "font-size": 14, fill: "#6b645a" }, hand("△", HELD)),
    shape("text", { ...start, y: HEIGHT - 10, "font-size": 19, "font-weight": 600 }, hand("▲", 0)),
  );
  return svg;
}
