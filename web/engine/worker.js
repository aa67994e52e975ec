// The worker's side of `spawn`. Its first message is the compiled module, and the rest are calls.

import { instantiate } from "./module.js";

const parent = typeof process === "object" ? import("node:worker_threads").then((threads) => threads.parentPort) : null;
const port = parent && (await parent);
const post = (/** @type {Message} */ message) => (port ? port.postMessage(message) : postMessage(message));

/** @type {Promise<Call> | undefined} */
let engine;

/** @param {object} message */
async function obey(message) {
  if (!engine) {
    engine = instantiate(message, post);
    return;
  }
  try {
    post({ result: (await engine)(message) });
  } catch (error) {
    post({ failure: String(error) });
  }
}

if (port) {
  port.on("message", obey);
} else {
  onmessage = (event) => obey(event.data);
}
