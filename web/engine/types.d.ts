// What passes between the module and its scripts; see web/binding.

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

interface Message {
  result?: any;
  failure?: string;
  say?: string;
  receipt?: { owed?: string; key?: string; quit?: boolean };
}

interface Runner {
  send(call: object): void;
  end(): void;
}

interface UsiEngine {
  postMessage(line: string): void;
  addMessageListener(listener: (line: string) => void): void;
  removeMessageListener(listener: (line: string) => void): void;
  terminate(): void;
}
