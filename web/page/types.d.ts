/** Pieces as the editor has them; see src/bin/kanju/wasm/editor.rs. */
interface Setup extends Frame {
  white: boolean;
  rest: boolean;
}

/** A position, and what its file or link said about it. */
interface Work {
  setup: Setup;
  solution: string[];
  stated: number | null;
  headers: [string, string][];
  title: string;
}

interface Examined {
  frame: Frame;
  sfen?: string;
  error?: Both<string>;
  marked: number[];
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
  last: number | null;
  played: Both<string[]>;
  choices: Choice[];
}

type Mode = "edit" | "result" | "play";

/** All that a reload keeps. A change to it needs a new version and a migration. */
interface State {
  version: 1;
  language: Language;
  mode: Mode;
  work: Work;
  past: Work[];
  future: Work[];
  seconds: number;
  full: boolean;
  /** The last result for `work`. Unless it is complete, it is what was known when the search was stopped. */
  result: { report: Message["report"]; isComplete: boolean; cursor: Cursor | null } | null;
  /** The user's own attempt: the moves of both sides, and the judgement of the last. */
  attempt: { moves: string[]; grade: string; message: Both<string> | null };
}

/** What the panels need of the page. */
interface Page {
  state: State;
  call: Call;
  legend(): Legend;
  word(name: string): string;
  examined(): Examined;
  /** Replaces the work, as one step that can be undone. */
  change(work: Work): void;
  /** Saves the state and draws it. */
  update(): void;
  /** Runs a request about the work in the worker. `hear` gets its messages until it ends or is stopped. */
  search(request: object, hear: (message: Message) => void): void;
  stop(): void;
  isSearching(): boolean;
}
