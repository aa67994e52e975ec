// Made from the library's types by `npm run types`.

/**
 * A call from the page, or what the library gives a script.
 */
type Kanju = PageCall | PageOutput;
/**
 * One call from the page.
 */
type PageCall =
  | {
      call: "legend";
    }
  | {
      call: "blank";
    }
  | {
      call: "examine";
      work: UncheckedRecord;
    }
  | {
      call: "edit";
      work: UncheckedRecord;
      change: Edit;
    }
  | {
      call: "read";
    }
  | {
      call: "read-link";
      text: string;
    }
  | {
      call: "link";
      work: UncheckedRecord;
    }
  | {
      call: "kif";
      work: UncheckedRecord;
      result?: string | null;
    }
  | {
      call: "migrate";
      old: SecondWork;
    }
  | {
      call: "play";
      sfen: string;
      moves: Move[];
    }
  | {
      call: "foul";
      sfen: string;
      moves: Move[];
      gesture: Gesture;
    }
  | {
      call: "search";
      work: UncheckedRecord;
      command: PageCommand;
      seconds: number;
    }
  | {
      call: "grade";
      work: UncheckedRecord;
      moves: Move[];
      seconds: number;
    }
  | {
      call: "manuscript";
      work: UncheckedRecord;
      posting: TypedPosting;
      paragraphs: string[];
    }
  | {
      call: "themes";
    }
  | {
      call: "has-theme";
      work: UncheckedRecord;
      theme: Theme;
      nodes: number;
    };
type StoredSide = "black" | "white";
/**
 * A move in USI notation, such as `7g7f`, `8h2b+` or `G*5b`.
 */
type Move = string;
/**
 * One change. A `node` is an index into the work's nodes.
 */
type Edit =
  | {
      edit: "cells";
      cells: string;
    }
  | {
      edit: "held";
      white: boolean;
      kind: number;
      count: number;
    }
  | {
      edit: "turn";
      white: boolean;
    }
  | {
      edit: "rest";
      white?: boolean | null;
    }
  | {
      edit: "title";
      text: string;
    }
  | {
      edit: "composer";
      text: string;
    }
  | {
      edit: "header";
      index: number;
      text: string;
    }
  | {
      edit: "stated";
      plies?: number | null;
    }
  | {
      edit: "comment";
      node: number;
      text: string;
    }
  | {
      edit: "bookmarks";
      node: number;
      text: string;
    }
  | {
      edit: "typing";
      text: string;
    }
  | {
      edit: "solution";
      text: string;
    }
  | {
      edit: "line";
      moves: Move[];
    }
  | {
      edit: "fill-in";
      moves: Move[];
    }
  | {
      edit: "play";
      node: number;
      played: Move;
    }
  | {
      edit: "promote";
      node: number;
    }
  | {
      edit: "cut";
      node: number;
    }
  | {
      edit: "ply";
      ply: number;
    }
  | {
      edit: "leave-game";
    }
  | {
      edit: "take";
      sfen: string;
      solution: Move[];
      newPlies: number;
    }
  | {
      edit: "restore";
      version: UncheckedRecord;
    };
/**
 * The searches that the page has a button for. `full` is a check with the tries and the needless pieces.
 */
type PageCommand = "solve" | "check" | "full" | "manuscript" | "repair" | "extend";
/**
 * Something that happens in a work. `docs/rules.md` defines each one, with a position.
 *
 * It parses from its English name, its Japanese one, or that in Latin letters.
 *
 * ```
 * use kanju::themes::Theme;
 *
 * for name in ["double-check", "Double check", "両王手", "ryoute"] {
 *     assert_eq!(name.parse(), Ok(Theme::DoubleCheck));
 * }
 * assert_eq!("sacrifise".parse::<Theme>().unwrap_err().nearest, Some("sacrifice"));
 * ```
 */
type Theme =
  | "sacrifice"
  | "capture"
  | "narazu"
  | "attacker-narazu"
  | "defender-narazu"
  | "uchifuzume"
  | "aigoma"
  | "chuai"
  | "idoai"
  | "gentei-ai"
  | "double-check"
  | "discovered-check"
  | "jamagoma"
  | "gentei-uchi"
  | "switchback"
  | "seiryo"
  | "miyako"
  | "smoke"
  | "bare-king"
  | "undefended"
  | "two-kings";
/**
 * The language of all that is for people.
 */
type Language = "en" | "ja";
/**
 * Whether the headline is good news.
 */
type Tone = "good" | "bad" | "open";
type Role = "main" | "fault" | "finding" | "branch" | "remark";
/**
 * A root has a whole board, and any other node what its move changes.
 */
type ShownNode =
  | ShownBoard
  | {
      parent: number;
      from: number | null;
      to: number;
      piece: string;
      hands: number[];
    };

/**
 * A work or a game, with all that its author says about it. It need not be valid.
 */
interface UncheckedRecord {
  /**
   * The pieces, the turn and the hands, as an SFEN.
   */
  diagram: string;
  /**
   * The side that holds all the remaining pieces in place of its hand in `diagram`.
   */
  rest?: StoredSide | null;
  headers: [string, string][];
  stated?: number | null;
  /**
   * In a game, how many moves lead to the chosen position.
   */
  ply?: number | null;
  /**
   * The start, and then each move before those that follow it, and before its later alternatives.
   */
  nodes: StoredNode[];
  summary?: string | null;
  /**
   * The other ways to read a solution that was typed loosely.
   */
  readings?: Move[][];
}
/**
 * A move or an ending, and what is said about it.
 */
interface StoredNode {
  /**
   * The index of the node before it. The start has 0.
   */
  parent: number;
  /**
   * As a KIF writes it. The start has none.
   */
  text: string;
  clock?: string | null;
  comments?: string[];
  bookmarks?: string[];
  /**
   * Kanju's own comments.
   */
  remarks?: string[];
  /**
   * Whether it begins a line that Kanju added.
   */
  added?: boolean;
}
/**
 * A work of version 2, which had one line of moves and no variations.
 */
interface SecondWork {
  setup: SecondSetup;
  /**
   * In USI. Not all need be legal.
   */
  solution: string[];
  stated?: number | null;
  title: string;
  composer: string;
  comments: string;
  moveComments: string[];
  headers: [string, string][];
  game?: SecondGame | null;
}
interface SecondSetup {
  cells: string;
  hands: number[];
  white: boolean;
  /**
   * Whether the defender holds all the remaining pieces, whatever `hands` says.
   */
  rest: boolean;
}
interface SecondGame {
  /**
   * Its start and its moves, in USI.
   */
  text: string;
  ply: number;
}
/**
 * A piece on a cell or a kind in hand, and the cell that it was brought to.
 */
interface Gesture {
  from?: number | null;
  held?: number | null;
  to: number;
}
/**
 * What the user has typed for the form alone. An empty text leaves the place to the work's headers.
 */
interface TypedPosting {
  sender: string;
  section: string;
}
/**
 * The type of the answer to each call, and of all else that a script gets. It serves to generate the script's types.
 */
interface PageOutput {
  legend: {
    en: Legend;
    ja: Legend;
  };
  blank: UncheckedRecord;
  examine: Examined;
  edit: Edited;
  read: OpenedWorks;
  "read-link": OpenedWorks;
  link: string;
  kif: string;
  migrate: UncheckedRecord;
  play: AfterMoves;
  foul: {
    en: string;
    ja: string;
  } | null;
  search: SearchEnd;
  grade: GradedAttempt;
  manuscript: {
    en: FilledForm;
    ja: FilledForm;
  };
  themes: NamedTheme[];
  "has-theme": boolean | null;
  refusal: RefusedCall;
  news: SearchNews;
  "saved-page": SavedPage;
}
/**
 * What the viewer needs in order to draw and to name things, in one language.
 */
interface Legend {
  language: Language;
  /**
   * Messages, by their ids.
   */
  words: {
    [k: string]: string;
  };
  kinds: LegendKind[];
  /**
   * The name of each cell.
   */
  squares: string[];
  /**
   * The names of Black and White.
   */
  sides: string[];
}
/**
 * A kind of piece.
 */
interface LegendKind {
  /**
   * How a diagram shows it.
   */
  sign: string;
  name: string;
  /**
   * Its SFEN, which is also its key in the editor.
   */
  key: string;
  /**
   * The index of the kind that it promotes to.
   */
  promoted: number | null;
}
/**
 * What follows from a work by the rules alone.
 */
interface Examined {
  /**
   * The diagram.
   */
  board: ShownBoard;
  whiteMoves: boolean;
  whiteAttacks: boolean;
  /**
   * The diagram, if it is a problem.
   */
  sfen: string | null;
  /**
   * The position that the moves are played from, if it is one. In a game, that is not the diagram.
   */
  start: string | null;
  /**
   * What a search depends on. A result belongs to a work only while this is the same.
   */
  subject: string;
  /**
   * Why the diagram is no problem, or the solution stops early, or a hand is odd.
   */
  fault: {
    en: string;
    ja: string;
  } | null;
  /**
   * The cells to blame.
   */
  marked: number[];
  title: string;
  composer: string;
  /**
   * What to call it: its title or its number, and its composer.
   */
  name: string;
  typedSolution: string;
  /**
   * Those that are proved with no search, each with its plies.
   */
  themes: {
    en: string[];
    ja: string[];
  };
  /**
   * The indices of the headers that are none of the above.
   */
  otherHeaders: number[];
  /**
   * One for each of the work's nodes.
   */
  nodes: ExaminedNode[];
  /**
   * The nodes of the main line's moves.
   */
  main: number[];
  /**
   * How many of those can be played. In a problem, the attacker must also give check.
   */
  replayed: number;
}
/**
 * A whole board.
 */
interface ShownBoard {
  /**
   * A character for each cell, from the top left. An empty one is a full stop.
   */
  cells: string;
  /**
   * Black's counts, and then White's.
   */
  hands: number[];
  /**
   * The side whose hand is written as "all the rest": 0 for Black, and 1 for White.
   */
  rest?: number | null;
}
/**
 * A move or an ending of a work.
 */
interface ExaminedNode {
  ply: number;
  /**
   * The move, if it is legal.
   */
  move: Move | null;
  /**
   * For people. The start has none.
   */
  text: {
    en: string;
    ja: string;
  } | null;
  children: number[];
}
/**
 * A work after a change.
 */
interface Edited {
  work: UncheckedRecord;
  /**
   * The node to show, after a change to the lines.
   */
  node: number | null;
}
/**
 * What a file or a link held.
 */
interface OpenedWorks {
  works: UncheckedRecord[];
  /**
   * What was assumed.
   */
  notes: {
    en: string[];
    ja: string[];
  };
  /**
   * What could not be used.
   */
  warnings: {
    en: string[];
    ja: string[];
  };
}
/**
 * The position after some moves.
 */
interface AfterMoves {
  board: ShownBoard;
  whiteMoves: boolean;
  /**
   * The cell that the last move went to.
   */
  last: number | null;
  /**
   * The moves, for people.
   */
  played: {
    en: string[];
    ja: string[];
  };
  legal: LegalMove[];
}
/**
 * A move that can be made, from a cell or with a kind in hand.
 */
interface LegalMove {
  move: Move;
  from: number | null;
  held: number | null;
  to: number;
  text: {
    en: string;
    ja: string;
  };
}
/**
 * How a search ended.
 */
interface SearchEnd {
  report: PageReport | null;
  /**
   * Whether it ran out of time or was stopped.
   */
  isLimited: boolean;
}
/**
 * A result, or what is known of one so far.
 */
interface PageReport {
  words: {
    en: WrittenReport;
    ja: WrittenReport;
  };
  /**
   * The main line, if it reaches the mate.
   */
  line: Move[] | null;
  proved: ProvedFacts;
}
/**
 * A result in one language.
 */
interface WrittenReport {
  sheet: ShownSheet;
  /**
   * The diagram and the solution, with nothing but Kanju's remarks and branches.
   */
  kif: string;
}
/**
 * A sheet as the viewer takes it. Its JSON is no promise.
 */
interface ShownSheet {
  credits: string[];
  notes: string[];
  headline: string;
  tone: Tone;
  sections: ShownSection[];
  /**
   * Every position of its lines, as a tree. The first is the diagram.
   */
  nodes: ShownNode[];
  /**
   * The cells of the needless pieces.
   */
  marked: number[];
  effort: string;
  manuscript: string[];
  form?: ManuscriptForm | null;
}
interface ShownSection {
  title: string;
  entries: ShownEntry[];
}
interface ShownEntry {
  role: Role;
  label: string;
  moves: ShownMove[];
  ending: string;
  depth: number;
  work: ShownWork | null;
}
interface ShownMove {
  /**
   * The position after it, if it can be shown.
   */
  node: number | null;
  text: string;
  /**
   * The letters of the notes that stand before it.
   */
  letters: string;
}
/**
 * A new work. It has a diagram of its own, and so nodes of its own.
 */
interface ShownWork {
  nodes: ShownNode[];
  /**
   * Its solution, for people and in USI.
   */
  line: string[];
  solution: Move[];
  newPlies: number;
  /**
   * The cells that differ from the given work's.
   */
  changed: number[];
  sfen: string;
}
/**
 * The lines that stand round the paragraphs of a manuscript. A place that is not filled in keeps its label,
 * so that the composer sees what is still to write.
 */
interface ManuscriptForm {
  /**
   * The sender, the section, the title, the composer and the piece list.
   */
  heading: string[];
  /**
   * The last line.
   */
  aim: string;
}
/**
 * A number for each fact that is proved, where more is better. The fact `verdict` is the answer to what was asked.
 */
interface ProvedFacts {
  [k: string]: number;
}
/**
 * Kanju's judgement of an attempt.
 */
interface GradedAttempt {
  grade: string;
  /**
   * The defence, if the attempt goes on.
   */
  reply: Move | null;
  message: {
    en: string;
    ja: string;
  };
}
/**
 * A manuscript as it is sent.
 */
interface FilledForm {
  form: ManuscriptForm;
  /**
   * The form with the paragraphs in it.
   */
  text: string;
}
/**
 * A theme that can be chosen.
 */
interface NamedTheme {
  theme: Theme;
  name: {
    en: string;
    ja: string;
  };
}
/**
 * The answer to a call that cannot be made.
 */
interface RefusedCall {
  error: {
    en: string;
    ja: string;
  };
}
/**
 * What a search sends while it runs.
 */
interface SearchNews {
  progress: {
    en: string;
    ja: string;
  };
  /**
   * All that is known, whenever that has grown.
   */
  report: PageReport | null;
}
/**
 * The data in a saved report, or in the index of a batch of them.
 */
interface SavedPage {
  /**
   * Its language's names for things.
   */
  legend: Legend;
  /**
   * It may be empty.
   */
  title: string;
  /**
   * The report.
   */
  sheet?: ShownSheet | null;
  /**
   * The index.
   */
  index?: SavedIndex | null;
  /**
   * Whether the report is a set of problems, whose answers go at the back.
   */
  isBooklet: boolean;
}
/**
 * The index of a batch of reports. A later run reads it again, and adds to it.
 */
interface SavedIndex {
  /**
   * One for each input.
   */
  rows: IndexRow[];
}
/**
 * What an index says about one input.
 */
interface IndexRow {
  /**
   * The parts of its page's path from the index, if it has a page.
   */
  path: string[] | null;
  /**
   * The input's name and credits.
   */
  title: string;
  /**
   * The result in one sentence.
   */
  headline: string;
  /**
   * Whether that is good news.
   */
  tone: Tone;
}
