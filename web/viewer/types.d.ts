// The data that the library gives the viewer; see src/bin/kanju/report/view.rs.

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
}

interface Sheet {
  credits: string[];
  notes: string[];
  headline: string;
  tone: string;
  sections: { title: string; entries: Entry[] }[];
  nodes: (Frame | Step)[];
  marked: number[];
  effort: string;
}

/** Where the viewer is: at `node`, on the line that ends at `end`. */
interface Cursor {
  node: number;
  end: number;
}

/** The cells to highlight, by what they mean. */
type Marks = Partial<Record<"last" | "from" | "chosen" | "target" | "flagged", number[]>>;

interface IndexRow {
  path: string[] | null;
  title: string;
  headline: string;
  tone: string;
}
