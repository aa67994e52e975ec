// The types that exist only in the page's script. Those of the library are in ../viewer/library.d.ts.

type Both<T> = Record<Language, T>;

type Mode = "edit" | "work" | "result" | "play" | "shelf";

/** What the browser's database holds. A change to these types needs a new version, and a step in migrate.js. */
interface Entries {
  state: WorkState;
  result: KeptResult;
  attempt: KeptAttempt;
  /** Something that could not be read, and that would otherwise have been overwritten. */
  unusable: Entry & { data: unknown };
  /** Which state of each record of the shelf of version 2 has been taken over. */
  migrated: Entry & { marks: Record<string, string> };
}

interface Entry {
  /** Its kind, `id` and a name of its own, with a slash between them. */
  key: string;
  /** The work that it belongs to. */
  id: string;
  time: number;
}

/** A work as it was at some time. The latest state is the work, and the others are its versions. */
interface WorkState extends Entry {
  work: UncheckedRecord;
  /** The file or folder of many works that it came with, and its place there. The user's own works have none. */
  collection: { name: string; order: number } | null;
  /** The name of its own file, if it came from one. */
  file: string;
}

interface KeptResult extends Entry {
  /** The work's subject and stated length when it was found. */
  subject: string;
  stated: number | null;
  command: PageCommand;
  report: PageReport;
  /** Whether the search came to its end by itself. Otherwise the report is what was known by then. */
  isComplete: boolean;
}

/** The user's own attempt: the moves of both sides, and the judgement of the last, which is "" until it comes. */
interface Attempt {
  moves: string[];
  grade: string;
  message: Both<string> | null;
}

interface KeptAttempt extends Entry, Attempt {
  /** The diagram that it is an attempt at. */
  sfen: string;
}

interface Settings {
  language: Language;
  seconds: number;
  full: boolean;
}

/** What a tab keeps over a reload. */
interface TabState extends Settings {
  version: 3;
  mode: Mode;
  desk: WorkState;
  past: WorkState[];
  future: WorkState[];
  /** The key of the result that is shown, and the place in it. */
  shown: string | null;
  cursor: Cursor;
  /** The node of the work that is shown. `null` is the last move that can be played. */
  node: number | null;
  /** The collection that the shelf shows. The empty name is the user's own works. */
  collection: string;
  /** The text in the field for pasting. */
  pasted: string;
}

interface Notice {
  /** A notice replaces only one of the same topic. */
  topic: string;
  text: Both<string>;
  isWarning: boolean;
  action?: { id: string; name?: string; act: () => void };
}

/** A work with its result and attempt, as a tab of version 2 had it. */
interface SecondDraft {
  id: string;
  work: SecondWork;
  result: {
    command: PageCommand;
    report: Both<WrittenReport & { line?: string[] | null }> | null;
    isComplete: boolean;
    cursor: Cursor;
  } | null;
  attempt: Attempt;
}

interface SecondState extends Settings {
  version: 2;
  mode: Mode;
  now: SecondDraft;
  past: SecondDraft[];
  future: SecondDraft[];
}

interface SecondShelved {
  version: 2;
  id: string;
  work: SecondWork;
  attempt: Attempt;
  collection: string;
  order: number;
  time: number;
  versions: { work: SecondWork; time: number }[];
}

interface FirstWork extends Pick<SecondWork, "setup" | "solution" | "stated" | "headers" | "title"> {}

interface FirstState extends Settings {
  version: 1;
  mode: Mode;
  work: FirstWork;
  past: FirstWork[];
  future: FirstWork[];
  result: {
    report: Both<WrittenReport> | null;
    isComplete: boolean;
    cursor: { node: number; end: number } | null;
  } | null;
  attempt: Attempt;
}

/** What a mode shows: the board with what is under it, and the panel. */
interface View {
  board: import("preact").ComponentChildren;
  panel: import("preact").ComponentChildren;
}
