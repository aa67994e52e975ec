// From what a user of the package passes to the call that the module takes.

/** One byte past the limit is enough for the module to refuse an input. */
const MOST_BYTES = (16 << 20) + 1;

/** A problem, a file or an option cannot be used. The message names the cause. */
export class InputError extends Error {
  name = "InputError";
}

/** @typedef {import("./package.js").Problem} Problem */
/** @typedef {{ bytes: Uint8Array, name?: string, id?: import("./api.js").Id }} Input */

/**
 * Whether it is one input, though a text and bytes can be iterated too.
 * @param {unknown} value
 * @returns {value is Problem}
 */
export function isOne(value) {
  const own = Object(value);
  const isList = Symbol.iterator in own || Symbol.asyncIterator in own;
  return typeof value === "string" || ArrayBuffer.isView(value) || !isList;
}

/**
 * @param {Problem} problem
 * @returns {Promise<Input>}
 */
export async function inputOf(problem) {
  if (typeof problem === "string") {
    return { bytes: new TextEncoder().encode(problem.slice(0, MOST_BYTES)) };
  }
  if (ArrayBuffer.isView(problem)) {
    const view = new Uint8Array(problem.buffer, problem.byteOffset, problem.byteLength);
    // A message to a worker would copy the whole buffer under a view.
    return { bytes: view.slice(0, MOST_BYTES) };
  }
  if (problem instanceof ArrayBuffer) {
    return inputOf(new Uint8Array(problem));
  }
  if (problem instanceof Blob) {
    const { name } = /** @type {Partial<File>} */ (problem);
    return { ...(await inputOf(await problem.slice(0, MOST_BYTES).arrayBuffer())), name };
  }
  const { text, sfen, source, id, error } = Object(problem);
  const own = typeof text === "string" ? text : sfen;
  if (typeof own !== "string") {
    const expected = "expected a problem: a text, the bytes of a file, a Blob, or an object with `sfen`";
    throw new InputError(typeof error === "string" ? error : expected);
  }
  return { ...(await inputOf(own)), ...labelOf({ source, id }) };
}

/**
 * What names a work that was read, or a row of the user's own.
 * @param {unknown} problem
 * @returns {Omit<Input, "bytes">}
 */
export function labelOf(problem) {
  const { source, id } = Object(problem);
  const isId = typeof id === "string" || Number.isSafeInteger(id);
  return { name: typeof source === "string" ? source : undefined, id: isId ? id : undefined };
}

/**
 * The inputs of a call that takes many. One that cannot be used goes along with its error, and the rest go on.
 * @param {import("./package.js").Problems} problems
 * @returns {Promise<(Input & { error?: string })[]>}
 */
export async function inputsOf(problems) {
  const inputs = [];
  for await (const problem of isOne(problems) ? [problems] : problems) {
    const input = await inputOf(problem).catch((error) => {
      if (!(error instanceof InputError)) {
        throw error;
      }
      return { bytes: new Uint8Array(), ...labelOf(problem), error: error.message };
    });
    inputs.push(input);
  }
  return inputs;
}

/**
 * Parts the signals from the options that go to the module.
 * @param {unknown} options
 * @returns {Controls & { fields: Record<string, unknown> }}
 */
export function optionsOf(options) {
  if (typeof (options ?? {}) !== "object" || Array.isArray(options)) {
    throw new InputError("the options must be an object");
  }
  const { signal, stop, ...fields } = Object(options);
  for (const [name, own] of Object.entries({ signal, stop })) {
    if (own && typeof own.throwIfAborted !== "function") {
      throw new InputError(`\`${name}\` must be an AbortSignal`);
    }
  }
  return { signal: signal ?? undefined, stop: stop ?? undefined, fields: fieldsOf(fields) };
}

/**
 * The options as JSON. That has no infinity, and would turn one into "the usual value" without a word.
 * @param {object} options
 * @returns {Record<string, unknown>}
 */
function fieldsOf(options) {
  const plain = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    if (value === Infinity && (name === "time" || name === "nodes")) {
      return 0;
    }
    if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) {
      throw new InputError(`\`${name}\` cannot be ${typeof value === "number" ? value : "a function"}`);
    }
    return typeof value === "bigint" ? Number(value) : value;
  };
  return JSON.parse(JSON.stringify(options, plain));
}

/**
 * The inputs' bytes go one after another beside the call.
 * @param {string} call
 * @param {Record<string, unknown>} fields
 * @param {Input[]} inputs
 * @returns {Order}
 */
export function orderOf(call, fields, inputs) {
  const file = new Uint8Array(inputs.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let end = 0;
  const parts = inputs.map(({ bytes, ...label }) => {
    file.set(bytes, end);
    end += bytes.length;
    return { ...label, length: bytes.length };
  });
  return { call, fields, inputs: parts, file };
}

/**
 * @param {Reply} reply
 * @returns {any}
 */
export function answerOf({ answer, fault }) {
  if (fault) {
    throw new (fault === "engine" ? Error : InputError)(answer.error);
  }
  return answer;
}
