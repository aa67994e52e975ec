// What passes between the module and its scripts; see src/bin/kanju/wasm/mod.rs.

type Exports = {
  memory: WebAssembly.Memory;
  kanju_input(length: number): number;
  kanju_call(length: number): void;
  kanju_resume(work: number): void;
  kanju_room(words: number): number;
  asyncify_get_state(): number;
  asyncify_start_unwind(room: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(room: number): void;
  asyncify_stop_rewind(): void;
};

/** The result has the type that the caller states, since it depends on the call. */
type Call = (call: object, file?: Uint8Array) => any;

type Steps = (call: object, file?: Uint8Array) => Generator<void, any, boolean>;

type Language = "en" | "ja";
type Both<T> = Record<Language, T>;

interface Message {
  result?: any;
  failure?: string;
  say?: string;
  progress?: Both<string>;
  settled?: [number, number] | null;
  report?: Both<Shown> | null;
}

/** A result for people. */
interface Shown {
  sheet: Sheet;
  kif: string;
  /** The main line in USI, if it reaches the mate. */
  line?: string[] | null;
  manuscript?: string | null;
}

interface Runner {
  send(call: object): void;
  end(): void;
}

/** A USI command on its way through the worker. */
interface Order {
  line: string;
  kind: "go" | "state" | "isready" | "stop" | "ponderhit" | "quit" | "other";
  /** For an option or a position, which of them it sets. */
  key?: string;
  /** For a `go`: whether its answer waits for `stop`, or for `ponderhit` too. */
  held?: boolean;
  ponders?: boolean;
  /** The lines that end it if it is stopped now. */
  standby?: string[];
  /** Its milliseconds. */
  clock?: number | null;
  /** The side to move, and the times for Black and White that came with `ponderhit`. */
  side?: number;
  clocks?: (number | null)[];
  timer?: ReturnType<typeof setTimeout>;
  isBegun?: boolean;
  isSearched?: boolean;
  isStopped?: boolean;
}

interface UsiEngine {
  postMessage(line: string): void;
  addMessageListener(listener: (line: string) => void): void;
  removeMessageListener(listener: (line: string) => void): void;
  terminate(): void;
}
