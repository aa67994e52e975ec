// What passes between the module and its scripts; see web/binding.

interface Message {
  result?: any;
  failure?: string;
  /** Why the module cannot read a call. */
  refusal?: string;
  say?: string;
  receipt?: { owed?: string; key?: string; quit?: boolean };
}

/** A call of the module, with the bytes that go beside it. */
interface Order {
  call: string;
  file?: Uint8Array;
  [field: string]: unknown;
}

/** What a function of the package gets back. With a `fault`, `answer.error` says what it is. */
interface Reply {
  answer: any;
  fault: "options" | "input" | "engine" | null;
}

/** What can end a call, and what hears of it meanwhile. */
interface Controls {
  signal?: AbortSignal;
  stop?: AbortSignal;
  hear?: (news: any) => void;
}

interface Runner {
  send(message: object): void;
  /** Says whether a Node.js process must stay alive for this worker. */
  hold(isNeeded: boolean): void;
  end(): void;
}

interface BuiltIn {
  "fs/promises": typeof import("node:fs/promises");
  os: typeof import("node:os");
  worker_threads: typeof import("node:worker_threads");
}
