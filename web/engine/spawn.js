// Compiling the WebAssembly module, and running it in a worker.
//
// A bundler finds the modules and the worker by the very form of `new URL("…", import.meta.url)` below.

import { beside, builtIn, isNode, listenTo } from "./host.js";

/**
 * @param {URL} url
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(url) {
  if (isNode && url.protocol === "file:") {
    return WebAssembly.compile(await (await builtIn("fs/promises")).readFile(url));
  }
  const response = await fetch(url);
  // A host for single-page apps answers with its page where a file is missing.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`cannot load ${url}: ${response.ok ? "the server sent a page" : response.status}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let alone;
/** @type {Promise<WebAssembly.Module | undefined> | undefined} */
let withThreads;

/**
 * The build with one thread. It is fetched once, but again after a failure, as the network may be back.
 * @returns {Promise<WebAssembly.Module>}
 */
export function compiled() {
  alone ??= compile(new URL("./kanju.wasm", import.meta.url)).catch((error) => {
    alone = undefined;
    throw error;
  });
  return alone;
}

/**
 * The build with threads, if workers can share memory here and there is more than one core to run them on.
 *
 * Node.js never gets it. In version 20 the first tier of the compiler spoils a register in `memory.atomic.wait32`
 * with an offset, and that tier can be switched off only for the whole process.
 * @returns {Promise<WebAssembly.Module | undefined>}
 */
async function compiledWithThreads() {
  // WebKitGTK shares no memory by default, even in a page that is isolated.
  if (!isNode && navigator.hardwareConcurrency > 1 && typeof SharedArrayBuffer === "function" && crossOriginIsolated) {
    withThreads ??= compile(new URL("./kanju-threads.wasm", import.meta.url)).catch(() => undefined);
  }
  return withThreads;
}

/** @type {string | undefined} */
let stub;

/**
 * @param {(message: Message) => void} hear
 * @returns {Promise<{ postMessage(message: object): void, terminate(): unknown, ref?(): void, unref?(): void }>}
 */
async function startWorker(hear) {
  const script = beside("worker.js");
  if (isNode) {
    const threads = await builtIn("worker_threads");
    const worker = new threads.Worker(script, { execArgv: [] });
    return worker.on("message", hear).on("error", (error) => hear({ failure: String(error) }));
  }
  if (script.protocol.startsWith("http") && script.origin !== location.origin) {
    // A worker's script must be of the page's origin, but it may import one from a CDN.
    stub ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
    return listenTo(new Worker(stub, { type: "module" }), hear);
  }
  return listenTo(new Worker(new URL("./worker.js", import.meta.url), { type: "module" }), hear);
}

/**
 * Starts a worker, which makes the calls that it is sent one after another. Each ends with a message
 * that has a `result` or a `failure`. `{ stop: true }` makes the last search end with what it has, and
 * ending the worker stops anything at any moment. Unless `threads` is false, a search uses every core if it can.
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} module
 * @param {(message: Message) => void} listen
 * @param {{ threads?: boolean }} [options]
 * @returns {Runner}
 */
export function spawn(module, listen, { threads = true } = {}) {
  let isEnded = false;
  const hear = (/** @type {Message} */ message) => isEnded || listen(message);
  const start = async () => {
    const [own, withThreads] = await Promise.all([module, threads ? compiledWithThreads() : undefined]);
    const worker = isEnded ? undefined : await startWorker(hear);
    worker?.postMessage({ module: own, withThreads });
    return worker;
  };
  const started = start().catch((error) => void hear({ failure: error.message }));
  return {
    send: (message) => void started.then((worker) => worker?.postMessage(message)),
    hold: (isNeeded) => void started.then((worker) => (isNeeded ? worker?.ref?.() : worker?.unref?.())),
    end() {
      isEnded = true;
      void started.then((worker) => void worker?.terminate());
    },
  };
}
