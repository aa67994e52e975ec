// The worker's side of `spawn`. Its first message has the compiled modules, and the rest are calls or a stop.
// Calls wait for one another, but one that comes as `{ atOnce: call }` is made while a search is paused.
// A worker that is started as a thread gets only one message.

import { load, loadWithThreads, serveAsThread } from "./module.js";

const parent = typeof process === "object" ? import("node:worker_threads").then((threads) => threads.parentPort) : null;
const port = parent && (await parent);
const post = (/** @type {Message} */ message) => (port ? port.postMessage(message) : postMessage(message));

/** @type {Promise<Steps> | undefined} */
let engine;
/** The last call that was received. Each waits for the one before. */
let last = Promise.resolve();
let order = { isStopped: false };

/**
 * Waits until the messages that have come are handled. A browser would hold a timer back for some milliseconds.
 * @returns {Promise<unknown>}
 */
function afterMessages() {
  return new Promise((resolve) => {
    if (port) {
      return setImmediate(resolve);
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * @param {Promise<Steps>} begin
 * @param {object} call
 * @param {typeof order} own
 */
async function run(begin, call, own) {
  try {
    const steps = (await begin)(call);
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
    void run(begin, /** @type {object} */ (message.atOnce), { isStopped: false });
  } else if ("stop" in message) {
    order.isStopped = true;
  } else {
    const own = (order = { isStopped: false });
    last = last.then(() => run(begin, message, own));
  }
}

if (port) {
  port.on("message", obey);
} else {
  onmessage = (event) => obey(event.data);
}
