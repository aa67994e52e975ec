// What differs between a browser and Node.js. These scripts run as they are, and also go through users' bundlers.

export const isNode = typeof process === "object" && Boolean(process.versions?.node);

/**
 * A module of Node.js, named so that a bundler for the browser leaves it alone.
 * @template {keyof BuiltIn} Name
 * @param {Name} name
 * @returns {Promise<BuiltIn[Name]>}
 */
export function builtIn(name) {
  const specifier = `node:${name}`;
  return import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
}

/**
 * The address of a file beside these scripts, which a bundler is not to copy.
 * @param {string} path
 * @returns {URL}
 */
export function beside(path) {
  const own = import.meta.url;
  return new URL(path, own);
}

/** @returns {Promise<number>} */
export async function cores() {
  return isNode ? (await builtIn("os")).availableParallelism() : navigator.hardwareConcurrency || 1;
}

/**
 * Passes on what a browser's worker says, and its failure too.
 * @param {Worker} worker
 * @param {(message: Message) => void} hear
 * @returns {Worker}
 */
export function listenTo(worker, hear) {
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => hear({ failure: event.message || "the worker did not start" });
  return worker;
}
