// A reporter for `node --test` that writes each outcome as a line of JSON.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const LONGEST_OUTPUT = 20000;

export default async function* report(events) {
  const titles = [];
  const printed = new Map();
  let previousNesting = 0;
  for await (const { type, data } of events) {
    if (type === "test:stderr" || type === "test:stdout") {
      const file = resolve(data.file);
      printed.set(file, ((printed.get(file) ?? "") + data.message).slice(-LONGEST_OUTPUT));
    } else if (type === "test:start") {
      titles.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:pass" || type === "test:fail") {
      // Subtests end just before the test that holds them.
      const isParent = previousNesting > data.nesting || data.details.type === "suite";
      previousNesting = data.nesting;
      const outcome = outcomeOf(data, titles.slice(0, data.nesting + 1).join(" "), isParent, printed);
      if (outcome) yield JSON.stringify(outcome) + "\n";
    }
  }
  yield JSON.stringify({ is_end: true }) + "\n";
}

// A test with subtests is reported as them, unless it fails by itself.
function outcomeOf(data, name, isParent, printed) {
  const { error, duration_ms: milliseconds } = data.details;
  const file = data.file?.startsWith("file:") ? fileURLToPath(data.file) : data.file;
  // Node reports a file as a test if it has none, or if it crashes.
  if (data.nesting === 0 && resolve(data.name) === (file ?? resolve(data.name))) {
    return error && { file: resolve(data.name), detail: errorIn(printed.get(resolve(data.name)) ?? error.message) };
  }
  if (isParent && (!error || error.failureType === "subtestsFailed")) return undefined;
  const cause = error?.cause ?? error;
  const detail = error ? String(cause.stack ?? cause) : "";
  return { file, name, status: statusOf(data), detail, line: data.line, seconds: milliseconds / 1000 };
}

function statusOf({ skip, todo, details }) {
  if (skip || todo) return "skipped";
  return details.error ? "failed" : "passed";
}

// Node prints the line of code before the error.
function errorIn(output) {
  return output.slice(Math.max(output.search(/^\w*Error\b/m), 0));
}
