// A tsume diagram as SVG. It carries its own colours, so it can be saved as it is; a style sheet may darken them.

const SIDE = 40;
const BOARD = 9 * SIDE;
const LEFT = 8;
const TOP = 48;
const WIDTH = 392;
const HEIGHT = 444;
const LINES = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const NUMERALS = "一二三四五六七八九";
const MINCHO = '"Hiragino Mincho ProN", "Yu Mincho", "Noto Serif CJK JP", "Noto Serif JP", serif';
const INK = "#1d1a16";
const SHADES = { from: "#f7efd4", last: "#f3d98b", target: "#dcebd9", changed: "#b9e0b4", chosen: "#a9d1e8" };

/** How many kinds can be held. The king comes next. */
export const HELD = 7;

/**
 * The kind and the owner of what is on a cell, if anything is.
 * @param {string} cell
 * @returns {{ kind: number, white: boolean } | null}
 */
export function pieceOf(cell) {
  return cell === "." ? null : { kind: cell.toUpperCase().charCodeAt(0) - 65, white: cell >= "a" };
}

/**
 * @param {number} kind
 * @param {boolean} white
 * @returns {string}
 */
export function cellOf(kind, white) {
  return String.fromCharCode((white ? 97 : 65) + kind);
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
 * @param {ShownBoard} board
 * @param {number} cell
 * @returns {string}
 */
export function describe(legend, board, cell) {
  const piece = pieceOf(board.cells[cell]);
  const what = piece ? `${legend.sides[+piece.white]} ${legend.kinds[piece.kind].name}` : legend.words["view-empty"];
  return `${legend.squares[cell]} ${what}`;
}

/**
 * @param {number} cell
 * @returns {{ x: number, y: number }}
 */
function corner(cell) {
  return { x: LEFT + (cell % 9) * SIDE, y: TOP + Math.floor(cell / 9) * SIDE };
}

/**
 * With a `title` it is a file of its own, on white.
 * @param {{ legend: Legend, board: ShownBoard, marks?: Marks, title?: string }} props
 */
export function Diagram({ legend, board, marks = {}, title }) {
  const pieces = [...board.cells].flatMap((cell, at) => {
    const piece = pieceOf(cell);
    return piece ? [{ ...piece, ...corner(at), at }] : [];
  });
  const shades = Object.entries(SHADES).flatMap(([name, fill]) =>
    (marks[/** @type {keyof Marks} */ (name)] ?? []).map((cell) => ({ ...corner(cell), fill, class: name })),
  );
  const grid = LINES.map((line) => `M${LEFT + line * SIDE} ${TOP}v${BOARD}M${LEFT} ${TOP + line * SIDE}h${BOARD}`);
  const [black, white] = [0, 1].map((side) =>
    board.rest === side
      ? legend.words["view-rest"]
      : handText(legend, board.hands.slice(side * HELD, (side + 1) * HELD)),
  );
  const label = `${legend.words["view-board"]}: ${pieces.map(({ at }) => describe(legend, board, at)).join(", ")}`;
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      width={WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={label}
      font-family={MINCHO}
      text-anchor="middle"
      fill={INK}
      lang="ja"
    >
      {title && <title>{title}</title>}
      <rect class="paper" width={WIDTH} height={HEIGHT} fill="#ffffff" />
      {shades.map((shade) => (
        <rect {...shade} width={SIDE} height={SIDE} />
      ))}
      <path class="rule" d={grid.join("")} stroke={INK} stroke-width="0.7" />
      <rect class="rule" x={LEFT} y={TOP} width={BOARD} height={BOARD} fill="none" stroke={INK} stroke-width="2" />
      {LINES.map((line) => (
        <g font-size="13">
          <text x={LEFT + (line + 0.5) * SIDE} y={TOP - 6}>
            {9 - line}
          </text>
          <text x={LEFT + BOARD + 12} y={TOP + line * SIDE + 25}>
            {legend.language === "ja" ? NUMERALS[line] : legend.squares[line * 9].slice(-1)}
          </text>
        </g>
      ))}
      {marks.flagged?.map(corner).map(({ x, y }) => (
        <circle
          class="flagged"
          cx={x + SIDE / 2}
          cy={y + SIDE / 2}
          r="18.5"
          fill="#fbe3de"
          stroke="#b3261e"
          stroke-width="1.5"
        />
      ))}
      {pieces.map(({ kind, white, x, y }) => (
        <text
          transform={`translate(${x + SIDE / 2} ${y + SIDE / 2}) rotate(${white ? 180 : 0})`}
          y="11"
          font-size="30"
          font-weight="600"
        >
          {legend.kinds[kind].sign}
        </text>
      ))}
      <text x={LEFT} y="19" text-anchor="start" font-size="14">{`△${legend.words["view-hand"]} ${white}`}</text>
      <text x={LEFT} y={HEIGHT - 10} text-anchor="start" font-size="19" font-weight="600">
        {`▲${legend.words["view-hand"]} ${black}`}
      </text>
    </svg>
  );
}
