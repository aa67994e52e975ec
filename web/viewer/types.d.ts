// The data that the library gives the viewer; see src/report/view.rs.

/** A board: a character for each cell from the top left, and the counts in Black's and White's hands. */
interface Frame {
  cells: string;
  hands: number[];
}

interface Legend {
  language: string;
  words: Record<string, string>;
  kinds: { sign: string; name: string; key: string; promoted: number | null }[];
  squares: string[];
  sides: string[];
}

/** A position in the tree of a sheet's lines, as what its move changes. A root is a whole frame. */
interface Step {
  parent: number;
  from: number | null;
  to: number;
  piece: string;
  hands: number[];
}

interface Entry {
  role: string;
  label: string;
  moves: { node: number | null; text: string; letters: string }[];
  ending: string;
  depth: number;
  work?: NewWork | null;
}

/** A tree of positions. Its first node is a root. */
type Nodes = (Frame | Step)[];

/** A work that was made from the sheet's. Its nodes are its diagram and then its solution. */
interface NewWork {
  nodes: Nodes;
  line: string[];
  solution: string[];
  newPlies: number;
  changed: number[];
  sfen: string;
  status: string;
}

interface Sheet {
  credits: string[];
  notes: string[];
  headline: string;
  tone: string;
  sections: { title: string; entries: Entry[] }[];
  nodes: Nodes;
  marked: number[];
  effort: string;
  manuscript?: string[];
}

/** Where the viewer is. It names moves and not nodes, so it keeps its meaning while a sheet grows. */
interface Cursor {
  /** The SFEN of the new work that is shown, if one is. */
  work: string | null;
  /** The name of each node of the line, from its root on. It is empty for the main line. */
  line: string[];
  ply: number;
}

/** A cursor in one sheet: the nodes of its line, and how far along them it is. */
interface Place {
  work: NewWork | null;
  nodes: Nodes;
  path: number[];
  ply: number;
}

/** The cells to highlight, by what they mean. */
type Marks = Partial<Record<"last" | "from" | "chosen" | "target" | "changed" | "flagged", number[]>>;

interface IndexRow {
  path: string[] | null;
  title: string;
  headline: string;
  tone: string;
}
