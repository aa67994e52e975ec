// Making an instance of the WebAssembly module, and calling it. It works in Node.js too.

import { listenTo } from "./host.js";

const UNWINDING = 1;
const REWINDING = 2;
/** The room for the frames of one stack. It is more than the stack itself holds. */
const ROOM_BYTES = 1 << 19;
/** The stack of a thread, as large as the one that the module is linked with. */
const STACK_BYTES = 32 << 20;
/** The pages of a shared memory, at first and at most. The build has the same numbers. */
const SHARED_PAGES = { initial: 1024, maximum: 32768 };

/**
 * Makes an instance, and gives the function that runs one of its exports step by step. That yields nothing when a
 * search pauses, and is then told whether to stop; or it yields a promise, and is told what came of it. `listen`
 * hears what the instance sends. A module with threads needs their `memory`.
 *
 * A browser has stack for only a few hundred plies, and no way to wait inside a call. So the build adds Asyncify,
 * with which the module can put its frames away in its own memory, return, and later go on from there.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listen
 * @param {WebAssembly.Memory} [memory]
 * @returns {Promise<Instance>}
 */
async function newInstance(module, listen, memory) {
  /** Where the frames of each stack go, from the outermost on. @type {number[]} */
  const rooms = [];
  let depth = 0;
  /** Why the module has left its stack: to have `work` run on an empty one, to have a `thread` started, or to pause. */
  let wish = /** @type {{ work?: number, thread?: number }} */ ({});
  let reply = false;

  /**
   * @param {number} start
   * @param {number} length
   * @returns {Uint8Array}
   */
  function bytes(start, length) {
    const own = memory ?? kanju.memory;
    // Another thread may have grown the memory, and `buffer` need not show that yet.
    if ((start >>> 0) + length > own.buffer.byteLength) {
      own.grow(0);
    }
    return new Uint8Array(own.buffer, start >>> 0, length);
  }

  /**
   * The module calls this twice: to leave its stack, and again once its frames are back.
   * @param {typeof wish} reason
   * @returns {boolean}
   */
  function leave(reason) {
    if (kanju.asyncify_get_state() === REWINDING) {
      kanju.asyncify_stop_rewind();
      return reply;
    }
    wish = reason;
    const room = (rooms[depth] ??= kanju.kanju_room(ROOM_BYTES) >>> 0);
    new Uint32Array(bytes(room, 8).buffer, room, 2).set([room + 8, room + ROOM_BYTES]);
    kanju.asyncify_start_unwind(room);
    return false;
  }

  /**
   * Gives a new worker an instance over the same memory, with a stack and thread-local data of its own.
   * @param {number} thread
   * @returns {Promise<boolean>} whether it runs
   */
  function startThread(thread) {
    const stack = (kanju.kanju_room(STACK_BYTES) >>> 0) + STACK_BYTES;
    const locals = kanju.kanju_room(kanju.__tls_size.value) >>> 0;
    return new Promise((resolve) => {
      let isRunning = false;
      const hear = (/** @type {Message} */ message) => {
        if (isRunning) {
          return listen(message);
        }
        isRunning = !message.failure;
        resolve(isRunning);
      };
      try {
        // Only a browser has threads. The new worker runs the same script as this one, whatever a bundler calls that.
        const worker = listenTo(new Worker(location.href, { type: "module" }), hear);
        worker.postMessage({ module, memory, stack, locals, thread });
      } catch {
        resolve(false);
      }
    });
  }

  /** @type {Instance["run"]} */
  function* run(entry, argument) {
    for (entry(argument); kanju.asyncify_get_state() === UNWINDING; entry(argument)) {
      kanju.asyncify_stop_unwind();
      if (wish.work === undefined) {
        reply = yield wish.thread === undefined ? undefined : startThread(wish.thread);
      } else {
        depth++;
        yield* run(kanju.kanju_resume, wish.work);
        depth--;
      }
      kanju.asyncify_start_rewind(rooms[depth]);
    }
  }

  const imports = {
    // A decoder takes no shared memory, so the bytes are copied.
    emit: (/** @type {number} */ start, /** @type {number} */ length) =>
      listen(JSON.parse(new TextDecoder().decode(bytes(start, length).slice()))),
    // Each worker counts `performance.now()` from its own start, and threads compare their times.
    now: () => performance.timeOrigin + performance.now(),
    cores: () => navigator.hardwareConcurrency,
    on_new_stack: (/** @type {number} */ work) => leave({ work }),
    start_thread: (/** @type {number} */ thread) => leave({ thread }),
    pause: () => leave({}),
  };
  const instance = await WebAssembly.instantiate(module, { kanju: imports, env: memory ? { memory } : {} });
  const kanju = /** @type {Exports} */ (instance.exports);
  return { kanju, bytes, run };
}

/**
 * Gives the function that makes a call of a new instance, in the steps of `newInstance`.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listen
 * @param {WebAssembly.Memory} [memory]
 * @returns {Promise<Steps>}
 */
export async function load(module, listen, memory) {
  /** @type {Message} */
  let ending = {};
  /** @param {Message} message */
  const hear = (message) => ("result" in message || "refusal" in message ? (ending = message) : listen(message));
  const { kanju, bytes, run } = await newInstance(module, hear, memory);
  return function* (call, file = new Uint8Array()) {
    const text = new TextEncoder().encode(JSON.stringify(call, wellFormed));
    const length = text.length + file.length;
    const input = bytes(kanju.kanju_input(length), length);
    input.set(text);
    input.set(file, text.length);
    yield* run(kanju.kanju_call, text.length);
    if (ending.refusal) {
      throw new Error(ending.refusal);
    }
    return ending.result;
  };
}

/**
 * As `load`, for the module with threads. It fails where so much memory cannot be set aside.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listen
 * @returns {Promise<Steps>}
 */
export async function loadWithThreads(module, listen) {
  return load(module, listen, new WebAssembly.Memory({ ...SHARED_PAGES, shared: true }));
}

/**
 * Makes this worker one of the threads of another's instance. It calls `post` once it runs, and never returns.
 * @param {ThreadStart} start
 * @param {(message: Message) => void} post
 */
export async function serveAsThread({ module, memory, stack, locals, thread }, post) {
  const { kanju, run } = await newInstance(module, post, memory);
  kanju.__stack_pointer.value = stack;
  kanju.__wasm_init_tls(locals);
  post({});
  // Only the thread that was called pauses, so this takes one step.
  run(kanju.kanju_thread, thread).next(false);
}

/**
 * Half of a surrogate pair is no text to the module.
 * @param {string} _
 * @param {unknown} value
 * @returns {unknown}
 */
function wellFormed(_, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}

/**
 * As `load`, but a call runs to its end at once.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} [listen]
 * @returns {Promise<Call>}
 */
export async function instantiate(module, listen = () => {}) {
  const begin = await load(module, listen);
  return (call, file) => {
    const steps = begin(call, file);
    for (;;) {
      const step = steps.next(false);
      if (step.done) {
        return step.value;
      }
    }
  };
}
