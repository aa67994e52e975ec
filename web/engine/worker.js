// The worker's side of `spawn`. Its first message is the compiled module, and the rest are calls or a stop.

import { load } from "./module.js";

const parent = typeof process === "object" ? import("node:worker_threads").then((threads) => threads.parentPort) : null;
const port = parent && (await parent);
const post = (/** @type {Message} */ message) => (port ? port.postMessage(message) : postMessage(message));

/** @type {Promise<Steps> | undefined} */
let engine;
/** The last call that was received. Each waits for the one before. */
let last = Promise.resolve();
let order = { isStopped: false };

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
      await new Promise((resolve) => setTimeout(resolve));
      step = steps.next(own.isStopped);
    }
    post({ result: step.value });
  } catch (error) {
    post({ failure: String(error) });
  }
}

/** @param {object} message */
function obey(message) {
  const begin = engine;
  if (!begin) {
    engine = load(message, post);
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
