// Loading the WebAssembly module, calling it, and running it in a worker. It works in Node.js too.

const UNWINDING = 1;
const REWINDING = 2;
/** The room for the frames of one stack. It is more than the stack itself holds. */
const ROOM_BYTES = 1 << 19;

const isNode = typeof process === "object" && Boolean(process.versions?.node);

/**
 * @param {URL} url
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(url) {
  if (isNode && url.protocol === "file:") {
    return WebAssembly.compile(await (await import("node:fs/promises")).readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`cannot load ${url}: ${response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * Gives the function that makes a call of a new instance step by step. It yields whenever a search pauses, and is
 * then told whether to stop. `listen` hears what the instance sends during a call.
 *
 * A browser has stack for only a few hundred plies, and no way to wait inside a call. So the build adds Asyncify,
 * with which the module can put its frames away in its own memory, return, and later go on from there.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listen
 * @returns {Promise<Steps>}
 */
export async function load(module, listen) {
  /** @type {Message} */
  let ending = {};
  /** Where the frames of each stack go, from the outermost on. @type {number[]} */
  const rooms = [];
  let depth = 0;
  /** The work that the module wants run on an empty stack, or `null` for a pause. @type {number | null} */
  let wish = null;
  let isStopping = false;

  /**
   * @param {number} start
   * @param {number} length
   */
  function emit(start, length) {
    const message = JSON.parse(new TextDecoder().decode(new Uint8Array(kanju.memory.buffer, start >>> 0, length)));
    if ("result" in message || "failure" in message) {
      ending = message;
    } else {
      listen(message);
    }
  }

  /**
   * The module calls this twice: to leave its stack, and again once its frames are back.
   * @param {number | null} work
   * @returns {boolean}
   */
  function leave(work) {
    if (kanju.asyncify_get_state() === REWINDING) {
      kanju.asyncify_stop_rewind();
      return isStopping;
    }
    wish = work;
    const room = (rooms[depth] ??= kanju.kanju_room(ROOM_BYTES / 8) >>> 0);
    new Uint32Array(kanju.memory.buffer, room, 2).set([room + 8, room + ROOM_BYTES]);
    kanju.asyncify_start_unwind(room);
    return false;
  }

  /**
   * @param {(argument: number) => void} entry
   * @param {number} argument
   * @returns {Generator<void, void, boolean>}
   */
  function* run(entry, argument) {
    for (entry(argument); kanju.asyncify_get_state() === UNWINDING; entry(argument)) {
      kanju.asyncify_stop_unwind();
      if (wish === null) {
        isStopping = yield;
      } else {
        depth++;
        yield* run(kanju.kanju_resume, wish);
        depth--;
      }
      kanju.asyncify_start_rewind(rooms[depth]);
    }
  }

  const imports = { emit, now: () => performance.now(), on_new_stack: leave, pause: () => leave(null) };
  const kanju = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { kanju: imports })).exports);
  return function* (call, file = new Uint8Array()) {
    const text = new TextEncoder().encode(JSON.stringify(call, wellFormed));
    const start = kanju.kanju_input(text.length + file.length) >>> 0;
    const input = new Uint8Array(kanju.memory.buffer, start);
    input.set(text);
    input.set(file, text.length);
    yield* run(kanju.kanju_call, text.length);
    if (ending.failure) {
      throw new Error(ending.failure);
    }
    return ending.result;
  };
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

/**
 * Starts a worker, which makes the calls that it is sent one after another. Each ends with a message
 * that has a `result` or a `failure`. `{ stop: true }` makes the last search end with what it has, and
 * ending the worker stops anything at any moment.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} listen
 * @returns {Runner}
 */
export function spawn(module, listen) {
  const url = new URL("worker.js", import.meta.url);
  let isEnded = false;
  const hear = (/** @type {Message} */ message) => isEnded || listen(message);
  const start = async () => {
    if (isNode) {
      const worker = new (await import("node:worker_threads")).Worker(url, { execArgv: [] });
      return worker.on("message", hear).on("error", (error) => hear({ failure: String(error) }));
    }
    const worker = new Worker(url, { type: "module" });
    worker.onmessage = (event) => hear(event.data);
    worker.onerror = (event) => hear({ failure: event.message || "the worker did not start" });
    return worker;
  };
  const started = start();
  const send = (/** @type {object} */ message) => void started.then((worker) => worker.postMessage(message));
  send(module);
  return {
    send,
    end() {
      isEnded = true;
      void started.then((worker) => void worker.terminate());
    },
  };
}
