// From what a user of the package passes to the call that the module takes.

/** One byte past the limit is enough for the module to refuse an input. */
const MOST_BYTES = (16 << 20) + 1;
/** A blank line or a comment. A link begins with `#` too. */
const NO_PROBLEM = /^([#;](?!v=).*)?$/;
const FILE_NAME = /^[^\s:：#]+\.(kifu?|ki2u?|bod|csa|jkf|jsonl?|sfen|[tc]sv|txt)$/i;
/** What a row of a table may say beside its `sfen` and its `id`. */
const COLUMNS = ["solution", "stated", "expect", "title", "composer"];

/** A problem, a file or an option cannot be used. The message names the cause. */
export class InputError extends Error {
  name = "InputError";
}

/** @typedef {import("./package.js").Problem} Problem */
/** @typedef {{ bytes: Uint8Array, name?: string, id?: import("./api.js").Id, expect?: string, error?: string }} Input */

/**
 * Whether it is one input, though a text and bytes can be iterated too.
 * @param {unknown} value
 * @returns {value is Problem}
 */
export function isOne(value) {
  const own = Object(value);
  const isList = Symbol.iterator in own || Symbol.asyncIterator in own;
  return typeof value === "string" || ArrayBuffer.isView(value) || isByteStream(own) || !isList;
}

/**
 * Whether it is a stream of Node.js whose chunks are the parts of one file.
 * @param {any} value
 * @returns {boolean}
 */
function isByteStream(value) {
  return value.readableObjectMode === false;
}

/**
 * Begins to listen to a source at once. Some, as the lines of a file in Node.js, drop what they have before that.
 * @param {import("./package.js").Problems} problems
 * @returns {import("./package.js").Problems}
 */
export function opened(problems) {
  if (isOne(problems) || !(Symbol.asyncIterator in problems)) {
    return problems;
  }
  const iterator = problems[Symbol.asyncIterator]();
  return { [Symbol.asyncIterator]: () => iterator };
}

/**
 * @param {Problem} problem
 * @returns {Promise<Input>}
 */
export async function inputOf(problem) {
  if (typeof problem === "string") {
    if (problem.length < 256 && FILE_NAME.test(problem)) {
      throw new InputError(`"${problem}" is the name of a file; pass the file's bytes`);
    }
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
  const own = Object(problem);
  if (isByteStream(own)) {
    const chunks = [];
    let length = 0;
    for await (const chunk of own) {
      chunks.push(chunk);
      if ((length += chunk.length) >= MOST_BYTES) break;
    }
    return inputOf(new Blob(chunks));
  }
  if (isRecord(own)) {
    return { ...(await inputOf(own.text)), ...labelOf(own), expect: own.expect };
  }
  if (typeof own.sfen !== "string") {
    const expected = "expected a problem: a text, the bytes of a file, a Blob, or an object with `sfen`";
    throw new InputError(typeof own.error === "string" ? own.error : expected);
  }
  // A work that Kanju has made has its solution in `line`. That of any other result may be unproved.
  const row = "changes" in own && "new_plies" in own ? { solution: own.line, ...own } : own;
  const cells = COLUMNS.map((name) => [name, [row[name] ?? []].flat().join(" ")]).filter(([, cell]) => cell);
  const text = cells.length ? JSON.stringify({ sfen: own.sfen, ...Object.fromEntries(cells) }) : own.sfen;
  return { ...(await inputOf(text)), ...labelOf(own) };
}

/**
 * Whether it is a work that `read` gave. A user's own row may have a `text` too, which is no problem.
 * @param {any} value
 * @returns {boolean}
 */
function isRecord(value) {
  return typeof value.text === "string" && "headers" in value && "notes" in value;
}

/**
 * What names a work that was read, or a row of the user's own.
 * @param {unknown} problem
 * @returns {Omit<Input, "bytes">}
 */
function labelOf(problem) {
  const { source, id } = Object(problem);
  const name = typeof source === "string" ? source : undefined;
  return { name, id: Number.isSafeInteger(id) ? id : id?.toString() };
}

/**
 * One of many inputs. If it cannot be used, it goes along with its error, and the rest go on.
 * @param {Problem} problem
 * @returns {Promise<Input>}
 */
export function itemOf(problem) {
  return inputOf(problem).catch((error) => {
    if (!(error instanceof InputError)) {
      throw error;
    }
    return { bytes: new Uint8Array(), ...labelOf(problem), error: error.message };
  });
}

/**
 * The inputs of a call that reads files. They may be the lines of a list, which has comments and blank lines.
 * @param {import("./package.js").Problems} problems
 * @param {AbortSignal} signal
 * @returns {Promise<Input[]>}
 */
export async function inputsOf(problems, signal) {
  if (isOne(problems)) {
    return [await itemOf(problems)];
  }
  const inputs = [];
  let number = 0;
  for await (const problem of problems) {
    signal.throwIfAborted();
    number++;
    if (typeof problem !== "string" || !NO_PROBLEM.test(problem.trim())) {
      inputs.push(numbered(await itemOf(problem), number));
    }
  }
  return inputs;
}

/**
 * One that has no name is called by its place, from 1.
 * @param {Input} input
 * @param {number} number
 * @returns {Input}
 */
export function numbered(input, number) {
  return { ...input, name: input.name ?? `input ${number}` };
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
  const camel = Object.keys(fields).find((name) => /^[a-z]+[A-Z]/.test(name));
  if (camel) {
    const hint = camel.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    throw new InputError(`unknown field \`${camel}\`; the names are written as in \`${hint}\``);
  }
  return { signal: signal ?? undefined, stop: stop ?? undefined, fields: plain(fields) };
}

/**
 * The options as JSON. That has no infinity, and would turn one into "the usual value" without a word.
 * @param {object} options
 * @returns {Record<string, unknown>}
 */
export function plain(options) {
  const replace = (/** @type {string} */ name, /** @type {unknown} */ value) => {
    if (value === Infinity && (name === "time" || name === "nodes")) {
      return 0;
    }
    if (typeof value === "function" || (typeof value === "number" && !Number.isFinite(value))) {
      throw new InputError(`\`${name}\` cannot be ${typeof value === "number" ? value : "a function"}`);
    }
    return typeof value === "bigint" ? Number(value) : value;
  };
  return JSON.parse(JSON.stringify(options, replace));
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
