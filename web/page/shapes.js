// Whether what comes out of storage has the shape that the page relies on. The library checks a work itself.

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const text = (value) => typeof value === "string";
/** @type {Test} */
const flag = (value) => typeof value === "boolean";
/** @type {Test} */
const count = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {(...values: unknown[]) => Test} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(test: Test) => Test} */
const maybe = (test) => (value) => value === null || value === undefined || test(value);
/** @type {(test: Test) => Test} */
const list = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(fields: Record<string, Test>) => Test} */
const having = (fields) => (value) =>
  typeof value === "object" && value !== null && Object.entries(fields).every(([name, test]) => test(value[name]));
/** @type {(test: Test) => Test} */
const inBoth = (test) => having({ en: test, ja: test });

/** A node that came before its parent would make the viewer go round in a circle. @type {Test} */
const tree = (nodes) =>
  list(having({ hands: list(count) }))(nodes) &&
  nodes.length > 0 &&
  nodes.every((/** @type {any} */ node, /** @type {number} */ at) =>
    "parent" in node ? count(node.parent) && node.parent < at : text(node.cells),
  );
const line = having({ moves: list(having({ text })), work: maybe(having({ nodes: tree, solution: list(text) })) });
const sheet = having({ nodes: tree, notes: list(text), sections: list(having({ entries: list(line) })) });

const entry = { key: text, id: text, time: (/** @type {any} */ time) => count(time) && time < 8e15 };
const workState = having({
  ...entry,
  work: having({ headers: list(list(text)), nodes: list(having({ text })) }),
  collection: maybe(having({ name: text, order: count })),
  file: text,
});

/** @type {Record<keyof Entries, Test>} */
const ENTRIES = {
  state: workState,
  result: having({
    ...entry,
    subject: text,
    command: oneOf("solve", "check", "full", "manuscript", "repair", "extend"),
    report: having({ words: inBoth(having({ sheet, kif: text })), line: maybe(list(text)), proved: having({}) }),
  }),
  attempt: having({ ...entry, sfen: text, moves: list(text), grade: text, message: maybe(inBoth(text)) }),
  unusable: having(entry),
  migrated: having({ ...entry, marks: having({}) }),
};

/**
 * @param {unknown} key
 * @param {any} value
 * @returns {value is Entry}
 */
export function isEntry(key, value) {
  const [kind, id] = String(key).split("/");
  const test = Object.hasOwn(ENTRIES, kind) && ENTRIES[/** @type {keyof Entries} */ (kind)];
  return test && test(value) && value.key === key && value.id === id;
}

/** @type {Test} */
const deskState = (value) => workState(value) && isEntry(value.key, value) && value.key.startsWith("state/");
export const LIMITS = [10, 60, 600, 0];
export const MODES = /** @type {Mode[]} */ (["edit", "work", "result", "play", "shelf"]);

/** @type {Record<keyof TabState, Test>} */
export const TAB_FIELDS = {
  version: oneOf(3),
  language: oneOf("en", "ja"),
  seconds: oneOf(...LIMITS),
  full: flag,
  mode: oneOf(...MODES),
  desk: deskState,
  past: list(deskState),
  future: list(deskState),
  shown: (value) => value === null || text(value),
  cursor: having({ work: maybe(text), line: list(text), ply: count }),
  node: (value) => value === null || count(value),
  collection: text,
  pasted: text,
};
