// Loading the WebAssembly module, calling it, and running it in a worker. It works in Node.js too.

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
 * Gives the function that calls a new instance. `listen` hears what it sends during a call.
 * @param {WebAssembly.Module} module
 * @param {(message: Message) => void} [listen]
 * @returns {Promise<Call>}
 */
export async function instantiate(module, listen = () => {}) {
  /** @type {Message} */
  let ending = {};
  const emit = (/** @type {number} */ start, /** @type {number} */ length) => {
    const message = JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, start >>> 0, length)));
    if ("result" in message || "failure" in message) {
      ending = message;
    } else {
      listen(message);
    }
  };
  const imports = { emit, now: () => performance.now(), on_new_stack: (/** @type {number} */ work) => resume(work) };
  const { exports } = await WebAssembly.instantiate(module, { kanju: imports });
  const { memory, kanju_input, kanju_call, kanju_resume } = /** @type {Exports} */ (exports);
  // A function that may suspend gets a stack of its own. This one never does, so it ends before it returns.
  const resume = WebAssembly.promising?.(kanju_resume) ?? kanju_resume;
  return (call, file = new Uint8Array()) => {
    const text = new TextEncoder().encode(JSON.stringify(call));
    const start = kanju_input(text.length + file.length) >>> 0;
    const input = new Uint8Array(memory.buffer, start);
    input.set(text);
    input.set(file, text.length);
    kanju_call(text.length);
    if (ending.failure) {
      throw new Error(ending.failure);
    }
    return ending.result;
  };
}

/**
 * Starts a worker, which makes the calls that it is sent one after another. Each ends with a message
 * that has a `result` or a `failure`. Ending the worker is what stops a search at any moment.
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
