// What passes between the module and its scripts; see mod.rs.

type Exports = {
  memory: WebAssembly.Memory;
  kanju_input(length: number): number;
  kanju_call(length: number): void;
  kanju_resume(work: number): void;
};

declare namespace WebAssembly {
  /** JavaScript Promise Integration, which not every browser has. */
  const promising: (<T>(exported: (argument: T) => void) => (argument: T) => Promise<void>) | undefined;
}

/** The result has the type that the caller states, since it depends on the call. */
type Call = (call: object, file?: Uint8Array) => any;

type Language = "en" | "ja";
type Both<T> = Record<Language, T>;

interface Message {
  result?: any;
  failure?: string;
  say?: string;
  progress?: Both<string>;
  settled?: [number, number] | null;
  report?: Both<{ sheet: Sheet; kif: string }> | null;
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
