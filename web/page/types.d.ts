/** Pieces as the editor has them; see src/page/board.rs. */
interface Setup extends Frame {
  white: boolean;
  rest: boolean;
}

/** A diagram and all that its composer says about it; see src/page/works.rs. */
interface Work {
  setup: Setup;
  solution: string[];
  stated: number | null;
  title: string;
  composer: string;
  comments: string;
  moveComments: string[];
  /** The other headers of its file. */
  headers: [string, string][];
  game: { text: string; plies: number; ply: number } | null;
}

interface Examined {
  frame: Frame;
  whiteAttacks: boolean;
  sfen?: string;
  error?: Both<string>;
  marked: number[];
  /** The solution for people, and the first ply of it that cannot be played. */
  line: Both<string[]>;
  broken?: { ply: number; message: Both<string> };
}

interface Choice {
  move: string;
  from: number | null;
  held: number | null;
  to: number;
  text: Both<string>;
}

interface Played {
  frame: Frame;
  white: boolean;
  last: number | null;
  played: Both<string[]>;
  choices: Choice[];
}

type Mode = "edit" | "work" | "result" | "play" | "shelf";
type Command = "solve" | "check" | "repair" | "extend" | "manuscript";

interface Result {
  command: Command;
  report: Both<Shown> | null;
  /** Whether the search came to its end by itself. Otherwise the report is what was known by then. */
  isComplete: boolean;
  cursor: Cursor;
}

/** The user's own attempt: the moves of both sides, and the judgement of the last, which is "" until it comes. */
interface Attempt {
  moves: string[];
  grade: string;
  message: Both<string> | null;
}

/** What Undo brings back. */
interface Draft {
  /** Its place on the shelf. */
  id: string;
  work: Work;
  result: Result | null;
  attempt: Attempt;
}

/** All that a reload keeps. A change to it needs a new version, and a step in migrate.js. */
interface State {
  version: 2;
  language: Language;
  mode: Mode;
  seconds: number;
  full: boolean;
  now: Draft;
  past: Draft[];
  future: Draft[];
}

/** A work on the shelf. It is stored as State is, under the same version. */
interface Shelved {
  version: 2;
  id: string;
  work: Work;
  attempt: Attempt;
  /** The file or folder that it came with, and its place there. */
  collection: string;
  order: number;
  time: number;
  /** The oldest first. */
  versions: { work: Work; time: number }[];
}

/** The saved state of version 1. */
interface FirstWork {
  setup: Setup;
  solution: string[];
  stated: number | null;
  headers: [string, string][];
  title: string;
}

interface FirstState extends Pick<State, "language" | "mode" | "seconds" | "full"> {
  version: 1;
  work: FirstWork;
  past: FirstWork[];
  future: FirstWork[];
  result: { report: Both<Shown> | null; isComplete: boolean; cursor: { node: number; end: number } | null } | null;
  attempt: Attempt;
}

/** What a mode shows: the board with what is under it, and the panel. */
interface View {
  board: import("preact").ComponentChildren;
  panel: import("preact").ComponentChildren;
}
