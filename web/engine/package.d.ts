// The types of the npm package. Those of its options and its results are generated, in api.d.ts.

import type {
  CheckObject,
  Checking,
  Comparing,
  ComposedObject,
  Extending,
  FindObject,
  GradeObject,
  Grading,
  Id,
  MadeObject,
  Making,
  Move,
  Moves,
  PositionObject,
  ProblemSetObject,
  Reading,
  RecordObject,
  Repairing,
  Request,
  SameObject,
  Scanning,
  ScanObject,
  Selecting,
  SolveObject,
  Solving,
  UnmadeObject,
} from "./api.js";

export type * from "./api.js";

/**
 * A problem or a game: a text in any format, the bytes of a file in any encoding, a work that `read` gave, or a row.
 */
export type Problem = string | Uint8Array | ArrayBuffer | Blob | RecordObject | Row;

/** Any object with an `sfen`. Its `id` and its `source` come back in the result, and other fields are passed over. */
export interface Row {
  readonly sfen: string | null;
  readonly id?: Id | null;
  readonly source?: string;
  /** The composer's solution, in any notation. */
  readonly solution?: Moves | null;
  readonly stated?: number | null;
  /** The answer that is expected, such as `"mate 3"`. The result says whether it is `met`. */
  readonly expect?: string | null;
  readonly title?: string | null;
  readonly composer?: string | null;
}

/** Several problems, or one file that holds them. */
export type Problems = Problem | Iterable<Problem> | AsyncIterable<Problem>;

export interface Signals {
  /** Drops the search, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the search as a limit would, and the call gives what is proved by then. */
  stop?: AbortSignal;
}

/** The options of every command that takes a problem. */
export type CommonOptions = Omit<Request, "command" | "sfen" | keyof ThemeOptions> & Signals;
/** The options of the commands that make or list works. */
export type ThemeOptions = Pick<Request, "with" | "without">;

export type SolveOptions = CommonOptions & Solving;
export type CheckOptions = CommonOptions & Checking;
export type GradeOptions = CommonOptions & Omit<Grading, "answer">;
export type ScanOptions = Omit<CommonOptions, "solution" | "stated"> & ThemeOptions & Scanning;
export type RepairOptions = CommonOptions & ThemeOptions & Repairing;
export type ExtendOptions = CommonOptions & ThemeOptions & Extending;
export type FindOptions = Omit<CommonOptions, "solution" | "stated"> & ThemeOptions & Omit<Selecting, "undecided">;
export type MakeOptions = Omit<CommonOptions, "solution" | "stated"> &
  ThemeOptions &
  Omit<Making, "against"> & {
    /** The works that no new problem may be alike to. */
    against?: Problems;
  };

/** A result, with the `id` of its problem if that has one. */
export type Result<T> = T & { id?: Id };

export type Stream<T> = AsyncGenerator<Result<T>, void, undefined>;

/** What `find` gives. Each list is in the order of the works. */
export interface Found {
  /** Those that are proved to match. */
  works: Result<FindObject>[];
  /** Those that a limit left undecided. */
  undecided: Result<FindObject>[];
  /** Those that cannot be used, each with its `error`. */
  left_out: Result<FindObject>[];
}

/** A problem, a file or an option cannot be used. The message names the cause. */
export class InputError extends Error {}

/** Finds the verdict and the main line. */
export function solve(problem: Problem, options?: SolveOptions): Promise<Result<SolveObject>>;

/** Checks whether a problem is sound. */
export function check(problem: Problem, options?: CheckOptions): Promise<Result<CheckObject>>;

/** Judges an answer, which has both sides' moves in any notation. One that is right so far gets the defender's reply. */
export function grade(problem: Problem, answer: Moves, options?: GradeOptions): Promise<Result<GradeObject>>;

/** Makes a sound problem of each mating attack in a game. */
export function scan(game: Problem, options: ScanOptions & { compose: true }): Promise<Result<ComposedObject>>;
/** Finds the mates in a game. */
export function scan(game: Problem, options?: ScanOptions & { compose?: false }): Promise<Result<ScanObject>>;
export function scan(game: Problem, options?: ScanOptions): Promise<Result<ScanObject | ComposedObject>>;

/** Finds the changes that make a work sound. */
export function repair(work: Problem, options?: RepairOptions): Promise<Result<MadeObject>>;

/** Finds the sound works that lead into this one. */
export function extend(work: Problem, options?: ExtendOptions): Promise<Result<MadeObject>>;

/** Makes sound problems from nothing, the best first. A limit may leave fewer than `count`. */
export function make(options?: MakeOptions): Promise<ProblemSetObject>;

/** Finds the works of a collection that have some themes or some length. */
export function find(works: Problems, options?: FindOptions): Promise<Found>;

/** Draws a problem as an SVG image, after `moves` if there are any. */
export function diagram(
  problem: Problem,
  options?: Reading & Pick<Signals, "signal"> & { moves?: readonly Move[] },
): Promise<string>;

/** Gives the works of one or several files. One that cannot be used has an `error`. */
export function read(files: Problems, options?: Reading & Pick<Signals, "signal">): Promise<RecordObject[]>;

/** Finds the works that are alike. */
export function same(works: Problems, options?: Comparing & Signals): Promise<SameObject>;

/**
 * Solves problems side by side, and gives the results in their order. It takes problems only as fast as the results
 * are taken. A problem that cannot be used gets a result with an `error`, and the rest go on.
 */
export function solveMany(problems: Problems, options?: SolveOptions): Stream<SolveObject>;
/** As `solveMany`, for `check`. */
export function checkMany(problems: Problems, options?: CheckOptions): Stream<CheckObject>;
/** As `solveMany`, for `scan`. */
export function scanMany(games: Problems, options?: ScanOptions): Stream<ScanObject | ComposedObject | PositionObject>;
/** As `solveMany`, for `repair`. */
export function repairMany(works: Problems, options?: RepairOptions): Stream<MadeObject | UnmadeObject>;
/** As `solveMany`, for `extend`. */
export function extendMany(works: Problems, options?: ExtendOptions): Stream<MadeObject | UnmadeObject>;
/** As `solveMany`, for `find`. Every work gets a result, which says whether it `matches`. */
export function findMany(works: Problems, options?: FindOptions): Stream<FindObject>;

/** Frees the workers' memory, and aborts the calls and the streams that are running. A later call starts afresh. */
export function close(): Promise<void>;
