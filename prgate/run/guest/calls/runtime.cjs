// Records the plain-data calls of watched functions under Jest or Vitest, or makes the calls in a plan.
const crypto = require("node:crypto");
const fs = require("node:fs");
const util = require("node:util");
const vm = require("node:vm");
const { describeReceiver, withHistories } = require("./instances.cjs");
const { NotPlain, build, classes, describe, drained, fieldsOf, textOf } = require("./values.cjs");

const MOST_SITES = 150;
const MOST_LOOKS = 2000;
const MOST_STALLS = 3;
// A busy machine gives a call this many times its allowance before it is stopped.
const PATIENCE = 4;
const NEVER_ENDS = { fields: { result: "(does not finish)" }, failure: "endless" };

const plan = JSON.parse(fs.readFileSync(process.env.PRGATE_CALLS, "utf8"));
const report = fs.openSync(plan.report, "a");
// A project's fake timers must not stop the clock that limits its calls.
const { setTimeout, clearTimeout } = require("node:timers");
const now = () => require("node:os").uptime();
const functions = new Map();

function tell(event, fields) {
  fs.writeSync(report, JSON.stringify({ event, ...fields }) + "\n");
}

function watch(number, original, owner) {
  functions.set(number, (values) => original.apply(owner, values));
  if (!plan.isSurvey) return original;
  const note = noting(number);
  return new Proxy(original, {
    apply(target, receiver, values) {
      note(() => values.map((value) => describe(value)));
      return Reflect.apply(target, receiver, values);
    },
  });
}

// A static method, or a function in an object.
function watchMember(number, findOwner, name) {
  try {
    const owner = findOwner();
    if (typeof owner[name] === "function") owner[name] = watch(number, owner[name], owner);
    else tell("obstacle", { function: number, detail: "it is a method of an object that is not plain data" });
  } catch {
    tell("obstacle", { function: number, detail: "it cannot be reached from outside its class" });
  }
}

// `numbers` gives those of its instances' methods, by name. The object is the first of a call's arguments.
function watchClass(name, original, numbers) {
  classes.set(name, original);
  const notes = new Map();
  for (const [method, number] of Object.entries(numbers)) {
    const member = Object.getOwnPropertyDescriptor(original.prototype, method);
    if (method === "constructor" || !(member?.get ?? member?.value)) {
      tell("obstacle", { function: number, detail: "it is not a public method" });
      continue;
    }
    functions.set(number, ([object, ...values]) => (member.get ? object[method] : object[method](...values)));
    notes.set(method, noting(number));
  }
  if (!plan.isSurvey) return original;
  return withHistories(name, original, (method, object, values) => {
    notes.get(method)?.(() => [describeReceiver(object), ...values.map((value) => describe(value))]);
  });
}

function noting(number) {
  const seen = new Set();
  let looks = 0;
  return (describeArguments) => {
    if (seen.size >= MOST_SITES || looks++ >= MOST_LOOKS) return;
    try {
      const call = { kind: "call", parts: describeArguments() };
      const id = crypto.createHash("sha256").update(JSON.stringify([number, call])).digest("hex").slice(0, 16);
      if (!seen.has(id)) tell("site", { id, function: number, call });
      seen.add(id);
    } catch (error) {
      if (error instanceof NotPlain && !seen.has(error.message)) {
        tell("obstacle", { function: number, detail: error.message });
        seen.add(error.message);
      }
    }
  };
}

async function makeCalls(loaders) {
  for (const [path, load] of Object.entries(loaders)) {
    try {
      await load();
    } catch (error) {
      tell("unimportable", { id: path, detail: String(error).slice(0, 200) });
    }
  }
  process.exit = (status) => {
    throw new Error(`process.exit(${status ?? 0})`);
  };
  const deadline = now() + plan.seconds;
  const stalls = new Map();
  for (const seed of plan.seeds) {
    for (const { id, function: number, call } of plan.calls) {
      if (!functions.has(number) || stalls.get(number) >= MOST_STALLS || now() > deadline) continue;
      Math.random = seeded(seed);
      const answer = await answerOf(functions.get(number), call).catch(unmade);
      if (answer) tell("answer", { id, answer });
      if (answer === undefined || answer === NEVER_ENDS) stalls.set(number, (stalls.get(number) ?? 0) + 1);
    }
  }
}

// An object that cannot be made costs nothing, unless making it never ends.
function unmade(error) {
  return error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? undefined : null;
}

// Both sides draw the same numbers, and each round other ones.
function seeded(seed) {
  let drawn = 0;
  return () => crypto.createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

// Undefined if it waits. It rejects if a constructor refuses its varied arguments.
async function answerOf(call, planned) {
  const values = await inTime(() => (planned.parts ?? []).map(build));
  const state = () => Object.assign({}, ...values.map((value, index) => stateOf(value, index)));
  const before = state();
  const printed = [];
  const restore = capture(printed);
  const started = process.cpuUsage();
  const answer = {};
  try {
    const result = await drained(await inTime(() => call(values)), inTime);
    answer.fields = fieldsOf("result", result);
    if (Object.keys(answer.fields).length > 1) answer.whole = textOf(result);
  } catch (error) {
    if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
      return process.cpuUsage(started).user / 1e6 >= plan.cpuSeconds ? NEVER_ENDS : undefined;
    }
    answer.fields = { result: `raises ${textOf(error)}` };
    answer.failure = failureOf(error);
  } finally {
    restore();
  }
  answer.fields.output = textOf(printed.join(""));
  answer.state = state();
  const altered = Object.keys(answer.state).filter((name) => answer.state[name] !== before[name]);
  answer.before = Object.fromEntries(altered.map((name) => [name, before[name] ?? ""]));
  return answer;
}

function stateOf(value, index) {
  if (!value || typeof value !== "object") return {};
  const [name] = [...classes].find(([, own]) => value instanceof own) ?? [];
  if (index > 0 || !name) return { [`arguments[${index}]`]: textOf(value) };
  const variable = name[0].toLowerCase() + name.slice(1);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [`${variable}.${key}`, textOf(item)]));
}

const script = new vm.Script("work()");
const context = vm.createContext({});

// Stops an endless loop, and gives up on a promise that never settles.
async function inTime(work) {
  const timeout = Math.ceil(1000 * PATIENCE * plan.cpuSeconds);
  context.work = work;
  const result = script.runInContext(context, { timeout });
  if (typeof result?.then !== "function") return result;
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, timeout, { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" });
  });
  return Promise.race([result, late]).finally(() => clearTimeout(timer));
}

function capture(printed) {
  const { log } = console;
  const { write } = process.stdout;
  console.log = (...values) => printed.push(util.format(...values) + "\n");
  process.stdout.write = (text) => Boolean(printed.push(String(text)));
  return () => {
    console.log = log;
    process.stdout.write = write;
  };
}

// Whether the project chose to throw it, or the engine did on an argument that the code never expected.
function failureOf(error) {
  const isEngines = /Cannot (read|set|convert|destructure|use 'in')|is not (a function|iterable|defined)|must be of type/;
  if (isEngines.test(error?.message ?? "")) return "type";
  return ["RangeError", "SyntaxError", "URIError"].includes(error?.name) || error?.code ? "crash" : "chosen";
}

module.exports = { makeCalls, watch, watchClass, watchMember };
