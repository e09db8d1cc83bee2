// Plain data as JSON for the gate to vary, and any value as text that is the same in every run.
const crypto = require("node:crypto");
const util = require("node:util");

const MOST_ITEMS = 30;
const MOST_FIELDS = 40;
const LONGEST_ARGUMENT = 2000;
const LONGEST_TEXT = 1500;
const DEEPEST = 5;
const DEEPEST_FIELD = 3;
const CONSTANTS = { null: null, undefined: undefined, true: true, false: false };
const CLASSES = { Date, Map, Set, RegExp };

// The project's watched classes by name, and how each of their objects came to be as it is.
const classes = new Map();
const histories = new WeakMap();

class NotPlain extends Error {
  constructor(why = "its arguments are not plain data") {
    super(why);
  }
}

// By its shape, since Jest gives each test file an Object of its own.
function isPlainObject(value) {
  if (!value || typeof value !== "object") return false;
  const prototype = Object.getPrototypeOf(value);
  const isBare = prototype === null || Object.getPrototypeOf(prototype) === null;
  return isBare && Object.prototype.toString.call(value) === "[object Object]";
}

function describe(value, depth = 0) {
  const parts = (items) => {
    if (items.length > MOST_ITEMS || depth >= DEEPEST) throw new NotPlain();
    return Array.from(items, (item) => describe(item, depth + 1));
  };
  const made = (text, items) => ({ kind: "new", text, parts: parts(items) });
  if (value === null || value === undefined || typeof value === "boolean") {
    return { kind: "constant", text: String(value) };
  }
  if (Number.isFinite(value)) return { kind: Number.isSafeInteger(value) ? "int" : "float", text: String(value) };
  if (typeof value === "string" && value.length <= LONGEST_ARGUMENT) return { kind: "str", text: value };
  if (Array.isArray(value)) return { kind: "list", parts: parts(value) };
  if (isPlainObject(value)) {
    return { kind: "dict", parts: parts(Object.entries(value)).map((entry) => ({ ...entry, kind: "pair" })) };
  }
  if (histories.get(value)?.length === 1) return histories.get(value)[0];
  if (util.types.isDate(value)) return made("Date", [value.toJSON()]);
  if (util.types.isRegExp(value)) return made("RegExp", [value.source, value.flags]);
  if (util.types.isMap(value) || util.types.isSet(value)) return made(value.constructor.name, [[...value]]);
  throw new NotPlain();
}

function build({ kind, text = "", parts = [], origin }) {
  if (kind === "constant") return CONSTANTS[text];
  if (kind === "int" || kind === "float") return Number(text);
  if (kind === "str") return text;
  if (kind === "dict") return Object.fromEntries(parts.map(build));
  if (kind === "new") return new (origin ? classes.get(text) : CLASSES[text])(...parts.map(build));
  if (kind !== "history") return parts.map(build);
  const object = build(parts[0]);
  for (const step of parts.slice(1)) object[step.text](...build(step));
  return object;
}

class Yielded {
  constructor(items) {
    this.items = items;
  }
}

// The first items of a generator, in its place.
async function drained(value, inTime) {
  if (typeof value?.next !== "function") return value;
  const items = [];
  while (items.length < MOST_ITEMS) {
    const step = await inTime(() => value.next());
    if (step.done) break;
    items.push(step.value);
  }
  return new Yielded(items);
}

// With an escape for whatever would be invisible, so that two texts that differ look different.
function quoted(text) {
  const escape = (character) => `\\u{${character.codePointAt(0).toString(16)}}`;
  return JSON.stringify(text).replace(/[\p{C}\p{Mn}]|[^\S ]/gu, escape);
}

function show(value, depth) {
  const all = (items) => items.slice(0, 200).map((item) => show(item, depth + 1)).join(", ");
  if (typeof value === "string") return quoted(value);
  if (typeof value === "function") return "<function>";
  if (value === null || typeof value !== "object") return util.inspect(value);
  if (depth > DEEPEST) return "…";
  if (value instanceof Yielded) return `iterator([${all(value.items)}])`;
  if (util.types.isNativeError(value)) return `${value.name}: ${value.message}`;
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (util.types.isMap(value) || util.types.isSet(value)) return `new ${value.constructor.name}([${all([...value])}])`;
  const keys = publicKeys(value);
  if (!keys.length && !isPlainObject(value)) return util.inspect(value, { breakLength: Infinity, compact: true });
  const entries = keys.map((key) => `${/^[\w$]+$/.test(key) ? key : quoted(key)}: ${show(value[key], depth + 1)}`);
  return `${isPlainObject(value) ? "" : `${value.constructor?.name} `}{${entries.join(", ")}}`;
}

function publicKeys(value) {
  return Object.keys(value).filter((key) => isPlainObject(value) || !key.startsWith("_")).sort();
}

function textOf(value) {
  const text = show(value, 0);
  if (text.length <= LONGEST_TEXT) return text;
  // Cut between words, since half a secret could not be recognised and masked.
  const start = text.slice(0, LONGEST_TEXT).replace(/[\w+/=-]*$/, "");
  return `${start}… #${crypto.createHash("sha256").update(text).digest("hex").slice(0, 8)}`;
}

// An object part by part, so that a clock in one part hides no difference in another.
function fieldsOf(label, value, depth = 1) {
  const keys = isPlainObject(value) && depth <= DEEPEST_FIELD ? publicKeys(value) : [];
  if (!keys.length || keys.length > MOST_FIELDS) return { [label]: textOf(value) };
  const parts = keys.map((key) => fieldsOf(`${label}[${quoted(key)}]`, value[key], depth + 1));
  return Object.assign({ [label]: "{…}" }, ...parts);
}

module.exports = { NotPlain, build, classes, describe, drained, fieldsOf, histories, textOf };
