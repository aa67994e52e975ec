// The worker's side of `spawn`. Its first message has the compiled modules, and the rest are calls or a stop.
// Calls wait for one another, but one that comes as `{ atOnce: call }` is made while a search is paused.
// A worker that is started as a thread gets only one message.

import { builtIn, isNode } from "./host.js";
import { load, loadWithThreads, serveAsThread } from "./module.js";

/** @type {(message: Message) => void} */
let post = (message) => postMessage(message);
/** @type {Promise<Steps> | undefined} */
let engine;
/** The last call that was received. Each waits for the one before. */
let last = Promise.resolve();
let latest = { isStopped: false };

/**
 * Waits until the messages that have come are handled. A browser would hold a timer back for some milliseconds.
 * @returns {Promise<unknown>}
 */
function afterMessages() {
  return new Promise((resolve) => {
    if (isNode) {
      return setImmediate(resolve);
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * @param {Promise<Steps>} begin
 * @param {Order} call
 * @param {typeof latest} own
 */
async function run(begin, { file, ...call }, own) {
  try {
    const steps = (await begin)(call, file);
    let step = steps.next(false);
    while (!step.done) {
      step = steps.next(await (step.value ?? afterMessages().then(() => own.isStopped)));
    }
    post({ result: step.value });
  } catch (error) {
    post({ failure: String(error) });
  }
}

/** @param {object} message */
function obey(message) {
  const begin = engine;
  if ("thread" in message) {
    serveAsThread(/** @type {ThreadStart} */ (message), post).catch((error) => post({ failure: String(error) }));
  } else if (!begin) {
    const { module, withThreads } = /** @type {Record<string, WebAssembly.Module>} */ (message);
    engine = withThreads ? loadWithThreads(withThreads, post).catch(() => load(module, post)) : load(module, post);
  } else if ("atOnce" in message) {
    void run(begin, /** @type {Order} */ (message.atOnce), { isStopped: false });
  } else if ("stop" in message) {
    latest.isStopped = true;
  } else {
    const own = (latest = { isStopped: false });
    last = last.then(() => run(begin, /** @type {Order} */ (message), own));
  }
}

if (isNode) {
  // The port keeps its messages until it is listened to.
  void builtIn("worker_threads").then(({ parentPort }) => {
    post = (message) => parentPort?.postMessage(message);
    parentPort?.on("message", obey);
  });
} else {
  onmessage = (event) => obey(event.data);
}
