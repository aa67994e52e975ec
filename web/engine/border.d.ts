// The border of the WebAssembly module; see web/binding and src/platform.

type Exports = {
  /** The module with threads imports its memory instead. */
  memory: WebAssembly.Memory;
  kanju_input(length: number): number;
  kanju_call(length: number): void;
  kanju_resume(work: number): void;
  kanju_room(bytes: number): number;
  asyncify_get_state(): number;
  asyncify_start_unwind(room: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(room: number): void;
  asyncify_stop_rewind(): void;
  /** Only the module with threads has these. */
  kanju_thread(thread: number): void;
  __wasm_init_tls(room: number): void;
  __tls_size: WebAssembly.Global;
  __stack_pointer: WebAssembly.Global;
};

interface Instance {
  kanju: Exports;
  bytes(start: number, length: number): Uint8Array;
  run(entry: (argument: number) => void, argument: number): Generator<Promise<boolean> | undefined, void, boolean>;
}

/** The result has the type that the caller states, since it depends on the call. */
type Call = (call: object, file?: Uint8Array) => any;

type Steps = (call: object, file?: Uint8Array) => Generator<Promise<boolean> | undefined, any, boolean>;

/** What a worker needs in order to become a thread. The numbers are addresses in `memory`. */
interface ThreadStart {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  stack: number;
  locals: number;
  thread: number;
}
