// The types that exist only in the viewer's script. Those of the library are in library.d.ts.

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
  work: ShownWork | null;
  nodes: ShownNode[];
  path: number[];
  ply: number;
}

/** The cells to highlight, by what they mean. */
type Marks = Partial<Record<"last" | "from" | "chosen" | "target" | "changed" | "flagged", number[]>>;
