// A reporter for `node --test` that writes each outcome as a line of JSON.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { testsIn } from "./tap.mjs";

export default async function* report(events) {
  const titles = [];
  const printed = new Map();
  let previousNesting = 0;
  for await (const { type, data } of events) {
    if (type === "test:stderr" || type === "test:stdout") {
      const file = resolve(data.file);
      printed.set(file, (printed.get(file) ?? "") + data.message);
    } else if (type === "test:start") {
      titles.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:pass" || type === "test:fail") {
      // Subtests end just before the test that holds them.
      const isParent = previousNesting > data.nesting || data.details.type === "suite";
      previousNesting = data.nesting;
      const name = titles.slice(0, data.nesting + 1).join(" ");
      const outcomes = isFile(data) ? outcomesOfFile(data, printed) : outcomesOfTest(data, name, isParent);
      for (const outcome of outcomes) yield JSON.stringify(outcome) + "\n";
    }
  }
  yield JSON.stringify({ is_end: true }) + "\n";
}

function fileOf({ file }) {
  return file?.startsWith("file:") ? fileURLToPath(file) : file;
}

// Node reports a file as a test if it has none of Node's own, or if it crashes.
function isFile(data) {
  return data.nesting === 0 && resolve(data.name) === (fileOf(data) ?? resolve(data.name));
}

function outcomesOfFile({ name, details: { error } }, printed) {
  const file = resolve(name);
  const output = printed.get(file) ?? "";
  const tests = testsIn(output).map((test) => ({ file, ...test }));
  const isExplained = !error || tests.some((test) => test.status === "failed");
  return isExplained ? tests : [{ file, detail: errorIn(output) || error.message }];
}

// A test with subtests is reported as them, unless it fails by itself.
function outcomesOfTest(data, name, isParent) {
  const { error, duration_ms: milliseconds } = data.details;
  if (isParent && (!error || error.failureType === "subtestsFailed")) return [];
  const cause = error?.cause ?? error;
  const detail = error ? String(cause.stack ?? cause) : "";
  return [{ file: fileOf(data), name, status: statusOf(data), detail, line: data.line, seconds: milliseconds / 1000 }];
}

function statusOf({ skip, todo, details }) {
  if (skip || todo) return "skipped";
  return details.error ? "failed" : "passed";
}

// Node prints the line of code before the error.
function errorIn(output) {
  return output.slice(Math.max(output.search(/^\w*Error\b/m), 0));
}
