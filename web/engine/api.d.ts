// Made from the library's types by `npm run types`.

/**
 * A line for `serve`, its answer, or a line that `--json` prints.
 */
export type Kanju = ServeLine | Response | WorkObject | GroupObject | Comparing | Reading | SameObject | RecordObject;
export type ServeLine =
  | (Request & {
      /**
       * Any value. It comes back with the answer.
       */
      id?: {
        [k: string]: unknown;
      };
    })
  | {
      /**
       * Any value. It comes back with the answer.
       */
      id?: {
        [k: string]: unknown;
      };
      command: "cancel" | "stop" | "quit";
    };
/**
 * A problem or a game, what is asked about it, and the settings. In JSON all the fields are side by side.
 */
export type Request = {
  /**
   * The problem or the game: an SFEN, or the text of a file in any format. Every command needs it but `make`.
   */
  sfen?: string;
  /**
   * The composer's solution, in place of the file's. It does not apply to `scan` or `make`.
   */
  solution?: Moves | null;
  /**
   * The stated length, in place of the file's. It does not apply to `scan` or `make`.
   */
  stated?: number | null;
  /**
   * Only the works that are proved to have all of these themes. It does not apply to `solve`, `check` or `grade`.
   */
  with?: ThemeNames | null;
  /**
   * Only the works that are proved to have none of these themes. It does not apply to `solve`, `check` or `grade`.
   */
  without?: ThemeNames | null;
  /**
   * The language of the messages. With one, the response also has its result in words.
   */
  lang?: Language | null;
  /**
   * Seconds for the problem; 60 by default, and 0 for no limit.
   */
  time?: Seconds | null;
  /**
   * Nodes for the problem; 0 for no limit.
   */
  nodes?: number | null;
  /**
   * The threads that search; by default one for each core.
   */
  threads?: number | null;
  /**
   * Megabytes of table.
   */
  hash?: number | null;
  /**
   * Which line is the solution.
   */
  convention?: Convention | null;
  /**
   * How hard to work for its length.
   */
  length?: Length | null;
  /**
   * What the defender holds.
   */
  defender_hand?: DefenderHand | null;
  /**
   * With two kings, let a side to move that is in check be the defender.
   */
  checked_side_defends?: boolean | null;
  /**
   * Take the position after this many recorded moves.
   */
  ply?: number | null;
  /**
   * Have the independent checker walk the whole proof or disproof.
   */
  verify?: boolean | null;
  /**
   * How moves are written for people.
   */
  notation?: Notation | null;
} & Request1;
/**
 * Moves in any notation.
 */
export type Moves = string | string[];
/**
 * The names of some themes, in either language.
 */
export type ThemeNames = string | string[];
/**
 * The language of all that is for people.
 */
export type Language = "en" | "ja";
/**
 * A limit of time in seconds, where 0 is none. Any other stays a limit, however small.
 */
export type Seconds = number;
/**
 * Which line counts as the solution. It never changes the verdict.
 */
export type Convention = "modern" | "classical" | "game";
/**
 * How hard to work for the right length, once a mate is proved.
 */
export type Length = "auto" | "exact" | "any";
/**
 * What the defender holds in a position with one king.
 */
export type DefenderHand = "auto" | "given" | "rest";
/**
 * A way to write moves.
 */
export type Notation = "japanese" | "western" | "numeric" | "usi";
export type Request1 =
  | (Solving & {
      command: "solve";
    })
  | (Checking & {
      command: "check";
    })
  | (Grading & {
      command: "grade";
    })
  | (Scanning & {
      command: "scan";
    })
  | (Repairing & {
      command: "repair";
    })
  | (Extending & {
      command: "extend";
    })
  | (Selecting & {
      command: "find";
    })
  | (Making & {
      command: "make";
    });
/**
 * Which other mates count as cooks.
 */
export type Cooks = "any" | "within-length";
/**
 * A number of plies by which a work can grow: even, from 2 to 100.
 */
export type EvenPlies = number;
/**
 * The length of a problem that is to be made: odd, from 1 to 25.
 */
export type OddPlies = number;
/**
 * What a request gets back. In JSON it is the object that it holds.
 */
export type Response =
  | CheckObject
  | SolveObject
  | GradeObject
  | FindObject
  | ScanObject
  | ComposedObject
  | PositionObject
  | MadeObject
  | ProblemSetObject
  | UnmadeObject
  | RefusalObject;
/**
 * The verdict of a problem, or that there is no problem.
 */
export type VerdictName = "mate" | "nomate" | "not-within" | "unknown" | "invalid";
/**
 * A move in USI notation, such as `7g7f`, `8h2b+` or `G*5b`.
 */
export type Move = string;
/**
 * How much is proved about a mating line. Later variants say more.
 */
export type Extent = "unfinished" | "bare" | "bounded" | "best";
/**
 * Why a move is not best play.
 */
export type DepartureReason =
  "no-check" | "escapes" | "slower" | "keeps-fewer" | "shorter" | "leaves-more" | "futile" | "stops-short";
/**
 * Why there is no verdict.
 */
export type Limit = "time" | "nodes" | "cancelled" | "depth" | "unverified";
/**
 * Whether a problem is sound.
 */
export type Status = "sound" | "unsound" | "undecided";
/**
 * A kind of finding.
 */
export type FindingKind =
  | "futsumi"
  | "hayazume"
  | "yozume"
  | "koma-amari"
  | "bad-solution"
  | "final-move"
  | "dual"
  | "detour"
  | "hendou"
  | "henchou"
  | "mirror";
/**
 * How a cook belongs to another fault.
 */
export type Relation = "same-move" | "twin" | "leads-back";
/**
 * A name for a kind of block.
 */
export type Term = "aigoma" | "chuai" | "idoai" | "gentei-ai" | "mudaai" | "genkei-fukki";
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
export type Theme =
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
 * A part of a report that a limit can leave open, besides the alternatives on the main line.
 */
export type Part = "solution" | "unnamed" | "variations" | "tries" | "pieces";
/**
 * A square in USI notation, such as `7g`.
 */
export type Square = string;
/**
 * What becomes of a problem without a piece.
 */
export type EffectName = "invalid" | "nomate" | "shorter" | "other-line" | "cook" | "blemish" | "needless" | "open";
/**
 * How an answer fares.
 */
export type MarkName = "correct" | "partial" | "wrong" | "undecided" | "invalid";
/**
 * What is wrong with a move.
 */
export type Mistake =
  "illegal" | "no-check" | "escapes" | "not-longest-defence" | "slow-mate" | "repetition" | "not-mate";
/**
 * A kind of change.
 */
export type ChangeName = "remove" | "move" | "promote" | "replace" | "add" | "hand" | "shift";
/**
 * A fault that no change of a piece on the board mends.
 */
export type ObstacleName = "stated-length" | "ends-with-defence" | "spare-in-hand";
/**
 * What the works of a group have in common.
 */
export type Likeness = "position" | "solution" | "ending";
/**
 * What a table calls a problem.
 */
export type Id = string | number;
/**
 * How a work differs from the first of its group.
 */
export type Difference = "side" | "mirror" | "shift" | "defender-hand";

/**
 * The settings of `solve`.
 */
export interface Solving {
  /**
   * List this many levels of variations.
   */
  depth?: number | null;
  /**
   * Ask only for a mate of at most this many plies. If there is proved to be none, the verdict is `not-within`.
   */
  max_length?: number | null;
}
/**
 * The settings of `check`.
 */
export interface Checking {
  /**
   * List this many levels of variations.
   */
  depth?: number | null;
  /**
   * Which other mates count as cooks.
   */
  cooks?: Cooks | null;
  /**
   * Stop at the first fault.
   */
  first_cook?: boolean;
  /**
   * Also list the variations, the tries and the needless pieces.
   */
  full?: boolean;
  /**
   * Write all that up as it is sent to a magazine.
   */
  manuscript?: boolean;
  /**
   * The address and the name that the manuscript is sent from. Like the next two, it asks for the manuscript.
   */
  sender?: string | null;
  /**
   * The section of the magazine that it is sent to.
   */
  section?: string | null;
  /**
   * The aim of the work; by default the comment on its diagram.
   */
  aim?: string | null;
  /**
   * Examine only these checks, each written as `PLY:MOVE`. It conflicts with `full` and `manuscript`.
   */
  only?: string[];
}
/**
 * The settings of `grade`.
 */
export interface Grading {
  /**
   * Both sides' moves.
   */
  answer: Moves;
  /**
   * Whether the answer is meant to be whole, so that one which stops before mate is wrong.
   */
  whole?: boolean;
}
/**
 * The settings of `scan`. With any but `depth`, or with themes, the mates of the game are listed as puzzles.
 */
export interface Scanning {
  /**
   * List this many levels of variations under each missed mate.
   */
  depth?: number | null;
  /**
   * Only the mates that are proved to take at least this many plies.
   */
  min_length?: number | null;
  /**
   * Only the mates that take at most this many plies.
   */
  max_length?: number | null;
  /**
   * Only the mates with no second mate along the line.
   */
  unique?: boolean;
  /**
   * Make a sound problem of each mating attack. It conflicts with `unique` and `depth`.
   */
  compose?: boolean;
}
/**
 * The settings of `repair`.
 */
export interface Repairing {
  /**
   * Also list the positions that a limit left undecided.
   */
  undecided?: boolean;
  /**
   * The squares that must stay as they are.
   */
  keep?: string[];
  /**
   * List every hand of up to so many pieces with which the diagram is sound. No solution is needed or kept.
   */
  hands?: number | null;
}
/**
 * The settings of `extend`.
 */
export interface Extending {
  /**
   * Also list the positions that a limit left undecided.
   */
  undecided?: boolean;
  /**
   * How many plies to add; 2 by default.
   */
  plies?: EvenPlies | null;
}
/**
 * The settings of `find`. The themes are the request's `with` and `without`.
 */
export interface Selecting {
  /**
   * Only the works of this many plies. It conflicts with `min_length` and `max_length`.
   */
  plies?: number | null;
  /**
   * Only the works of at least this many plies.
   */
  min_length?: number | null;
  /**
   * Only the works of at most this many plies.
   */
  max_length?: number | null;
  /**
   * In each work that matches, also search for the themes that were not asked for.
   */
  full?: boolean;
  /**
   * In a list of works, also show those that a limit left undecided.
   */
  undecided?: boolean;
}
/**
 * The settings of `make`. The themes are the request's `with` and `without`.
 */
export interface Making {
  /**
   * The length of each problem; 7 by default.
   */
  plies?: OddPlies | null;
  /**
   * How many problems to make; 1 by default.
   */
  count?: number | null;
  /**
   * On one thread, the same seed and settings give the same problems. By default it is random.
   */
  seed?: number | null;
  /**
   * The most pieces on the board, with the king.
   */
  pieces?: number | null;
  /**
   * The files and the ranks from the corner at 1a that the diagram and its solution keep to, as in `5x5`.
   */
  frame?: string | null;
  /**
   * The works that no problem may be like: each an SFEN, or the text of a file or a list in any format.
   */
  against?: string[];
}
/**
 * Whether a problem is sound.
 */
export interface CheckObject {
  /**
   * Where the problem came from.
   */
  source: string;
  /**
   * The position as it was solved.
   */
  sfen: string | null;
  /**
   * Mate or not.
   */
  verdict: VerdictName;
  /**
   * The plies of `line`, if it reaches mate.
   */
  length: number | null;
  /**
   * The mating line.
   */
  line: Move[];
  /**
   * Whether the length is proved.
   */
  proved: boolean;
  /**
   * How much is proved about `line`.
   */
  extent: Extent | null;
  /**
   * It is proved that no mate is shorter.
   */
  at_least: number | null;
  /**
   * It is proved that no defence lasts longer.
   */
  at_most: number | null;
  /**
   * The attacker's hand at mate, in SFEN letters.
   */
  leftover: string | null;
  /**
   * If pieces are left over, a line two plies shorter that leaves none.
   */
  shorter: Move[];
  /**
   * Where the recorded solution leaves best play.
   */
  departure: DepartureObject | null;
  /**
   * Why the verdict is unknown.
   */
  limit: Limit | null;
  /**
   * Whether the independent checker confirmed the verdict.
   */
  verified: boolean;
  /**
   * The title that the file gives.
   */
  title: string | null;
  /**
   * The composer that the file gives.
   */
  composer: string | null;
  /**
   * The stated length.
   */
  stated: number | null;
  /**
   * The recorded solution.
   */
  recorded: Move[];
  /**
   * Remarks for people.
   */
  notes: string[];
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Only with a recorded solution and no verdict: how far that is proved.
   */
  confirmed?: ConfirmedObject | null;
  /**
   * As the table has it.
   */
  expect?: string;
  /**
   * Whether the result is that, if this is proved.
   */
  met?: boolean | null;
  /**
   * Only if they were asked for: the other defences.
   */
  variations?: VariationObject[] | null;
  /**
   * Why there is no result.
   */
  error: string | null;
  /**
   * Only if a language was named: the result or the error, as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named: the moves as people write them.
   */
  written?: WrittenLines | null;
  /**
   * Sound or not, unless there is an error.
   */
  status: Status | null;
  /**
   * What is proved.
   */
  findings: FindingObject[];
  /**
   * What was seen but is not proved.
   */
  suspicions: FindingObject[];
  /**
   * The alternatives that are not settled: first the checks, the likeliest to mate first.
   */
  open: OpenObject[];
  /**
   * If the status is undecided, there is no cook within so many plies from the start.
   */
  no_cook_within: number | null;
  /**
   * The blocks on the main line, and the futile ones that it passes over.
   */
  blocks: BlockObject[];
  /**
   * The themes that are proved, each with its plies.
   */
  themes: Occurrence[];
  /**
   * Those that are neither proved nor ruled out, each with the plies in question. Without a line they have none.
   */
  open_themes: Occurrence[];
  /**
   * What else a limit left open.
   */
  left_open: Part[];
  /**
   * Only with `only`: the named checks that are no cook.
   */
  refuted?: MoveAtPly[] | null;
  /**
   * Only with `manuscript`: its paragraphs.
   */
  manuscript?: string[] | null;
  /**
   * The other checks on the main line, the hardest to refute first.
   */
  tries?: TryObject[];
  /**
   * The squares of the needless pieces.
   */
  needless?: Square[];
  /**
   * What each piece is needed for.
   */
  pieces?: PieceObject[];
}
/**
 * The first move of a recorded solution that is not best play.
 */
export interface DepartureObject {
  /**
   * Its ply.
   */
  ply: number;
  /**
   * What is wrong with it.
   */
  reason: DepartureReason;
}
/**
 * How far a recorded solution is proved.
 */
export interface ConfirmedObject {
  /**
   * So many plies at its end are proved.
   */
  plies: number;
  /**
   * Its plies in all.
   */
  of: number;
  /**
   * The defence before those that looks hardest to mate.
   */
  open: MoveAtPly | null;
}
/**
 * A move in place of a ply of the main line.
 */
export interface MoveAtPly {
  /**
   * The ply.
   */
  ply: number;
  /**
   * The move.
   */
  move: Move;
}
/**
 * Another defence, and the mate that follows it.
 */
export interface VariationObject {
  /**
   * The ply of the defence.
   */
  ply: number;
  /**
   * The defence.
   */
  move: Move;
  /**
   * The defence and what follows.
   */
  line: Move[];
  /**
   * The plies from the start of the problem to the mate.
   */
  length: number | null;
  /**
   * The attacker's hand at mate, in SFEN letters.
   */
  leftover: string | null;
  /**
   * How much is proved about the line.
   */
  extent: Extent | null;
  /**
   * Whether a limit left it, or one of its own variations, unproved.
   */
  open: boolean;
  /**
   * The defences that branch from it.
   */
  variations: VariationObject[];
}
/**
 * The moves of the fields with these names.
 */
export interface WrittenLines {
  /**
   * For `solve`, `check` and `find`.
   */
  line?: string[] | null;
  /**
   * For `check`.
   */
  findings?: WrittenFinding[] | null;
  /**
   * For `check`.
   */
  suspicions?: WrittenFinding[] | null;
  /**
   * For `check` and `find`: each theme that is proved, with its plies.
   */
  themes?: string[] | null;
}
/**
 * A finding for people.
 */
export interface WrittenFinding {
  /**
   * Its ply and its kind.
   */
  kind: string;
  /**
   * Its moves.
   */
  line: string[];
  /**
   * What is said after them.
   */
  note: string;
}
/**
 * Something that a composer should know.
 */
export interface FindingObject {
  /**
   * What it is.
   */
  kind: FindingKind;
  /**
   * The ply of the main line that it concerns.
   */
  ply: number;
  /**
   * The first move of `line`.
   */
  move: Move | null;
  /**
   * What is played in place of that ply.
   */
  line: Move[];
  /**
   * How much is proved about that line, if it mates.
   */
  extent: Extent | null;
  /**
   * Whether it proves the work unsound.
   */
  unsound: boolean;
  /**
   * What more there is to say, in English. It may be empty.
   */
  note: string;
  /**
   * For a cook that is the same fault as another finding, which one.
   */
  under: UnderObject | null;
  /**
   * Only for a recorded solution that is no mate: its first move that is proved to be wrong.
   */
  wrong?: WrongMove | null;
}
/**
 * The finding that a cook belongs to.
 */
export interface UnderObject {
  /**
   * Its index in `findings`.
   */
  finding: number;
  /**
   * How they belong together.
   */
  relation: Relation;
}
/**
 * The first move of a recorded solution that is proved to be wrong.
 */
export interface WrongMove {
  /**
   * Its ply in that solution, from 1.
   */
  ply: number;
  /**
   * The move, unless it was written in a way that fits no legal one.
   */
  move: Move | null;
  /**
   * If it is a check that lets the mate go, a defence that escapes.
   */
  escape: Move | null;
}
/**
 * A move on the main line that is neither proved nor refuted.
 */
export interface OpenObject {
  /**
   * The ply that it replaces.
   */
  ply: number;
  /**
   * A check or a defence.
   */
  move: Move;
  /**
   * For a check, no mate by it ends before this ply.
   */
  at_least: number | null;
  /**
   * For a check, an estimate of the best reply.
   */
  defence: Move | null;
}
/**
 * A block, and what it is called.
 */
export interface BlockObject {
  /**
   * The ply at which it is played, or could be.
   */
  ply: number;
  /**
   * The block.
   */
  move: Move;
  /**
   * The terms that apply.
   */
  terms: Term[];
}
/**
 * A theme, and where on the line it is.
 */
export interface Occurrence {
  /**
   * The theme.
   */
  theme: Theme;
  /**
   * Its plies, from 1. A theme of the diagram has none.
   */
  plies: number[];
}
/**
 * Another check on the main line, which is not known to mate.
 */
export interface TryObject {
  /**
   * The ply that it replaces.
   */
  ply: number;
  /**
   * The check.
   */
  move: Move;
  /**
   * The first of `refutations`.
   */
  refutation: Move | null;
  /**
   * The check, that refutation, and the longest chase from there.
   */
  line: Move[];
  /**
   * Every defence that is proved to refute it.
   */
  refutations: Move[];
  /**
   * Whether there is only one, if that is proved.
   */
  unique: boolean | null;
  /**
   * The positions in which the defender must then find an escape, up to 500.
   */
  difficulty: number;
  /**
   * Whether no refutation is proved yet.
   */
  open: boolean;
}
/**
 * What happens without one piece.
 */
export interface PieceObject {
  /**
   * Where it stands.
   */
  square: Square;
  /**
   * What becomes of the problem.
   */
  effect: EffectName;
  /**
   * The ply from which `line` is played.
   */
  ply: number;
  /**
   * The line that shows it. It may be empty.
   */
  line: Move[];
  /**
   * Only for a blemish: which.
   */
  finding?: FindingObject | null;
}
/**
 * The verdict and the main line.
 */
export interface SolveObject {
  /**
   * Where the problem came from.
   */
  source: string;
  /**
   * The position as it was solved.
   */
  sfen: string | null;
  /**
   * Mate or not.
   */
  verdict: VerdictName;
  /**
   * The plies of `line`, if it reaches mate.
   */
  length: number | null;
  /**
   * The mating line.
   */
  line: Move[];
  /**
   * Whether the length is proved.
   */
  proved: boolean;
  /**
   * How much is proved about `line`.
   */
  extent: Extent | null;
  /**
   * It is proved that no mate is shorter.
   */
  at_least: number | null;
  /**
   * It is proved that no defence lasts longer.
   */
  at_most: number | null;
  /**
   * The attacker's hand at mate, in SFEN letters.
   */
  leftover: string | null;
  /**
   * If pieces are left over, a line two plies shorter that leaves none.
   */
  shorter: Move[];
  /**
   * Where the recorded solution leaves best play.
   */
  departure: DepartureObject | null;
  /**
   * Why the verdict is unknown.
   */
  limit: Limit | null;
  /**
   * Whether the independent checker confirmed the verdict.
   */
  verified: boolean;
  /**
   * The title that the file gives.
   */
  title: string | null;
  /**
   * The composer that the file gives.
   */
  composer: string | null;
  /**
   * The stated length.
   */
  stated: number | null;
  /**
   * The recorded solution.
   */
  recorded: Move[];
  /**
   * Remarks for people.
   */
  notes: string[];
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Only with a recorded solution and no verdict: how far that is proved.
   */
  confirmed?: ConfirmedObject | null;
  /**
   * As the table has it.
   */
  expect?: string;
  /**
   * Whether the result is that, if this is proved.
   */
  met?: boolean | null;
  /**
   * Only if they were asked for: the other defences.
   */
  variations?: VariationObject[] | null;
  /**
   * Why there is no result.
   */
  error: string | null;
  /**
   * Only if a language was named: the result or the error, as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named: the moves as people write them.
   */
  written?: WrittenLines | null;
}
/**
 * The judgement of an answer.
 */
export interface GradeObject {
  /**
   * Where the problem came from.
   */
  source: string;
  /**
   * The position.
   */
  sfen: string | null;
  /**
   * Right or wrong.
   */
  result: MarkName;
  /**
   * The first ply that is wrong or undecided.
   */
  ply: number | null;
  /**
   * What is wrong with it.
   */
  reason: Mistake | null;
  /**
   * The judgement as a sentence.
   */
  message: string;
  /**
   * The answer as it was read.
   */
  moves: Move[];
  /**
   * The defence that refutes the move, or the best reply to a partial answer.
   */
  reply: Move | null;
  /**
   * After a check that does not mate, the line by which the king escapes, from `reply` on.
   */
  escape: Move[];
  /**
   * For a check that could not be judged, how far it is refuted.
   */
  open: OpenObject | null;
  /**
   * After a wrong defence or a slow mate, the right line from `ply` on.
   */
  better: Move[];
  /**
   * The accepted departures from the main line.
   */
  remarks: FindingObject[];
  /**
   * Whether the result is decided, and the replies that Kanju chose are proved to be the best.
   */
  proved: boolean;
  /**
   * Whether the independent checker confirmed what the result rests on.
   */
  verified: boolean;
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Why there is no result.
   */
  error: string | null;
  /**
   * Only if a language was named: the moves as people write them.
   */
  written?: WrittenGrade | null;
}
/**
 * The moves of a grade.
 */
export interface WrittenGrade {
  /**
   * The answer.
   */
  moves: string[];
  /**
   * The refutation, or the best reply.
   */
  reply: string | null;
  /**
   * The line by which the king escapes.
   */
  escape: string[];
  /**
   * The right line.
   */
  better: string[];
  /**
   * A sentence for each accepted departure from the main line.
   */
  remarks: string[];
}
/**
 * Whether a work has the length and the themes that are wanted.
 */
export interface FindObject {
  /**
   * Where the work came from.
   */
  source: string;
  /**
   * Its diagram.
   */
  sfen: string | null;
  /**
   * Whether it has them, if that is proved.
   */
  matches: boolean | null;
  /**
   * The plies of `line`, if there is one.
   */
  length: number | null;
  /**
   * The line that the themes were read from. It is empty if that was not needed, or is not proved.
   */
  line: Move[];
  /**
   * Whether that is the recorded solution, which is not checked.
   */
  is_recorded: boolean;
  /**
   * The themes that are proved, each with its plies.
   */
  themes: Occurrence[];
  /**
   * Those that are neither proved nor ruled out, each with the plies in question. Without a line they have none.
   */
  open_themes: Occurrence[];
  /**
   * The title that the file gives.
   */
  title: string | null;
  /**
   * The composer that the file gives.
   */
  composer: string | null;
  /**
   * Remarks for people.
   */
  notes: string[];
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Why there is no result.
   */
  error: string | null;
  /**
   * Only if a language was named: the result or the error, as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named: the moves and the themes as people write them.
   */
  written?: WrittenLines | null;
}
/**
 * The mates in a game.
 */
export interface ScanObject {
  /**
   * Each position that has a mate or is left undecided, or else the puzzles that were asked for.
   */
  positions: PositionObject[];
  /**
   * Only if a language was named: the result as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named, and then empty.
   */
  written?: WrittenLines | null;
}
/**
 * One position of a game. A game that cannot be scanned gets one with an `error` and no other values.
 */
export interface PositionObject {
  /**
   * Where the game came from.
   */
  source: string;
  /**
   * The ply to be played.
   */
  ply: number | null;
  /**
   * The position.
   */
  sfen: string | null;
  /**
   * Mate or not.
   */
  verdict: VerdictName;
  /**
   * The plies of `line`, if it reaches mate.
   */
  length: number | null;
  /**
   * The mating line.
   */
  line: Move[];
  /**
   * Whether the length is proved.
   */
  proved: boolean;
  /**
   * How much is proved about `line`.
   */
  extent: Extent | null;
  /**
   * The move that was played, unless the record ends here.
   */
  played: Move | null;
  /**
   * Whether that move let a mate go, if this is decided.
   */
  missed: boolean | null;
  /**
   * Whether the independent checker confirmed the verdict.
   */
  verified: boolean;
  /**
   * Only if they were asked for, and there are any: the other defences.
   */
  variations?: VariationObject[] | null;
  /**
   * The themes that are proved, each with its plies.
   */
  themes?: Occurrence[];
  /**
   * Those that are neither proved nor ruled out, each with the plies in question. Without a line they have none.
   */
  open_themes?: Occurrence[];
  /**
   * Why the game was not scanned.
   */
  error: string | null;
  /**
   * Only if a language was named: the error again.
   */
  message?: string | null;
}
/**
 * The problems that were made of a game.
 */
export interface ComposedObject {
  /**
   * One for each mating attack that gave one.
   */
  positions: WorkObject[];
  /**
   * Only if a language was named: the result as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named, and then empty.
   */
  written?: WrittenLines | null;
}
/**
 * A work that was made.
 */
export interface WorkObject {
  /**
   * Where the given work or the game came from.
   */
  source: string;
  /**
   * Only for `scan`: where the attack had its longest mate.
   */
  ply?: number | null;
  /**
   * Its diagram.
   */
  sfen: string;
  /**
   * Its solution.
   */
  line: Move[];
  /**
   * The plies of that.
   */
  length: number;
  /**
   * What `check` would say.
   */
  status: Status;
  /**
   * The pieces that were changed.
   */
  changes: ChangeObject[];
  /**
   * How many plies at the start of `line` are new.
   */
  new_plies: number;
  /**
   * The new blemishes that were seen, or the cook.
   */
  findings: FindingObject[];
  /**
   * The blemishes of the given work that are gone.
   */
  mended: FindingObject[];
  /**
   * The checks that give up a piece and take none: in the new plies, or for `scan` and `make` in the whole line.
   */
  sacrifices: number;
  /**
   * The checks that take a piece.
   */
  captures: number;
  /**
   * The tempting tries.
   */
  tries: number;
  /**
   * The sum of its features, each times its weight. More is better. The weights may change in any release.
   */
  score?: number;
  /**
   * How many times it has each feature. These too may change in any release.
   */
  features?: {
    [k: string]: number;
  };
  /**
   * The themes that are proved, each with its plies.
   */
  themes?: Occurrence[];
  /**
   * Those that are neither proved nor ruled out, each with the plies in question. Without a line they have none.
   */
  open_themes?: Occurrence[];
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * The idea that a sound work belongs to, from 1.
   */
  row?: number | null;
  /**
   * How many positions were left undecided.
   */
  undecided?: number;
  /**
   * Whether the independent checker confirmed the mates.
   */
  verified?: boolean;
  /**
   * Always `null`.
   */
  error: string | null;
}
/**
 * A change of one piece, of the hand, or of where the diagram stands.
 */
export interface ChangeObject {
  /**
   * What happens.
   */
  kind: ChangeName;
  /**
   * The square of the piece that goes.
   */
  from: Square | null;
  /**
   * That piece, in SFEN letters.
   */
  old: string | null;
  /**
   * The square of the piece that comes.
   */
  to: Square | null;
  /**
   * That piece, in SFEN letters.
   */
  new: string | null;
}
/**
 * All that `repair` or `extend` found.
 */
export interface MadeObject {
  /**
   * The sound works in their order, then the cooked ones, and the undecided ones if they were asked for.
   */
  results: WorkObject[];
  /**
   * The status of the given work.
   */
  given: Status;
  /**
   * Only if no change of a piece on the board mends it: why.
   */
  obstacle?: ObstacleName | null;
  /**
   * What became of the positions that were made.
   */
  counts: Counts;
  /**
   * Always `null`.
   */
  error: string | null;
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Only if a language was named: the result as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named, and then empty.
   */
  written?: WrittenLines | null;
}
/**
 * What became of the changed positions.
 */
export interface Counts {
  /**
   * The legal positions that were made.
   */
  made: number;
  /**
   * Those on which the line can be played, and leaves nothing over. The rest are counted among these.
   */
  playable: number;
  /**
   * Those that are proved sound.
   */
  sound: number;
  /**
   * Those that are proved faulty.
   */
  faulty: number;
  /**
   * Those that would gain nothing if they were sound.
   */
  passed_over: number;
  /**
   * Those that a limit left open.
   */
  undecided: number;
}
/**
 * The problems of `make`.
 */
export interface ProblemSetObject {
  /**
   * The best first.
   */
  results: WorkObject[];
  /**
   * How many were asked for. There are fewer if a limit came first.
   */
  wanted: number;
  /**
   * The seed that they come from.
   */
  seed: number;
  /**
   * Always `null`.
   */
  error: string | null;
  /**
   * The positions that it visited.
   */
  nodes: number;
  /**
   * Its time.
   */
  seconds: number;
  /**
   * Only if a language was named: the result as a sentence.
   */
  message?: string | null;
  /**
   * Only if a language was named and there is a problem, and then empty.
   */
  written?: WrittenLines | null;
}
/**
 * What `repair`, `extend` and `make` give when there is an error. It has the first fields of a work, with no values.
 */
export interface UnmadeObject {
  /**
   * Where the input came from.
   */
  source: string;
  /**
   * Always `null`.
   */
  sfen: null;
  /**
   * Always empty.
   */
  line: Move[];
  /**
   * Always `null`.
   */
  status: null;
  /**
   * Always empty.
   */
  changes: ChangeObject[];
  /**
   * The cause.
   */
  error: string;
  /**
   * Only if a language was named: the cause again.
   */
  message?: string | null;
}
/**
 * What is no request at all gets only an error.
 */
export interface RefusalObject {
  /**
   * The cause.
   */
  error: string;
}
/**
 * Works that are the same.
 */
export interface GroupObject {
  /**
   * What they have in common.
   */
  kind: Likeness;
  /**
   * The works.
   */
  works: MemberObject[];
}
/**
 * One work of a group.
 */
export interface MemberObject {
  /**
   * Where it came from.
   */
  source: string;
  /**
   * What its table calls it.
   */
  id: Id | null;
  /**
   * The title that the file gives.
   */
  title: string | null;
  /**
   * The composer that the file gives.
   */
  composer: string | null;
  /**
   * Its diagram.
   */
  sfen: string;
  /**
   * How far into its solution it has the ending, and otherwise 0.
   */
  ply: number;
  /**
   * How it differs from the first work.
   */
  differences: Difference[];
}
/**
 * The settings of `same`, which finds the works that are alike.
 */
export interface Comparing {
  /**
   * Seconds for solving each work that comes without a solution; 60 by default, and 0 for no limit.
   */
  time?: Seconds | null;
  /**
   * Nodes for that; 100,000 by default, and 0 for no limit.
   */
  nodes?: number | null;
  /**
   * The threads that search; by default one for each core.
   */
  threads?: number | null;
  /**
   * The language of the message and the errors.
   */
  lang?: Language | null;
}
/**
 * The settings of `read`, which gives the works of a file.
 */
export interface Reading {
  /**
   * What the defender holds.
   */
  defender_hand?: DefenderHand | null;
  /**
   * The language of the notes and the errors.
   */
  lang?: Language | null;
}
/**
 * What a comparison of works found.
 */
export interface SameObject {
  /**
   * The works that are alike.
   */
  groups: GroupObject[];
  /**
   * How many works were compared.
   */
  compared: number;
  /**
   * How many of those have no proved solution, and were compared by their diagram alone.
   */
  unsolved: number;
  /**
   * The inputs that could not be compared.
   */
  left_out: LeftOutObject[];
  /**
   * The result as a sentence.
   */
  message: string;
}
/**
 * An input that could not be compared.
 */
export interface LeftOutObject {
  /**
   * Where it came from.
   */
  source: string;
  /**
   * What its table calls it.
   */
  id: Id | null;
  /**
   * The cause.
   */
  error: string;
}
/**
 * A problem or a game as its file gives it. Nothing in it is checked by a search.
 */
export interface RecordObject {
  /**
   * Where it came from.
   */
  source: string;
  /**
   * What its table calls it.
   */
  id: Id | null;
  /**
   * The diagram, or the last position of a game.
   */
  sfen: string | null;
  /**
   * The moves of a game that lead to `sfen`.
   */
  moves: Move[];
  /**
   * The recorded solution, as far as it is legal.
   */
  solution: Move[];
  /**
   * The stated length.
   */
  stated: number | null;
  /**
   * The title that the file gives.
   */
  title: string | null;
  /**
   * The composer that the file gives.
   */
  composer: string | null;
  /**
   * The answer that its table expects.
   */
  expect: string | null;
  /**
   * All its headers, under the names that KIF uses.
   */
  headers: {
    [k: string]: string;
  };
  /**
   * Remarks for people.
   */
  notes: string[];
  /**
   * The whole of it as a text that every command reads as this work. It is a KIF, or a link where a KIF
   * cannot say as much.
   */
  text: string | null;
  /**
   * Why it cannot be used.
   */
  error: string | null;
}
