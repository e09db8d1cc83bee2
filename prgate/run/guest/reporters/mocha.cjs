// A Mocha reporter that keeps only the tests in a plan, and writes each outcome as a line of JSON.
const fs = require("node:fs");
const path = require("node:path");

const plan = JSON.parse(fs.readFileSync(process.env.PRGATE_PLAN, "utf8"));
const report = fs.openSync(process.env.PRGATE_REPORT, "a");
// The gate numbers the tests that share a name.
const ids = new Set(plan.ids.flatMap((id) => [id, id.replace(/\[\d+\]$/, "")]));
const { writeSync } = fs;

function tell(fields) {
  writeSync(report, JSON.stringify(fields) + "\n");
}

function isWanted(test) {
  const file = path.relative(plan.copy, test.file ?? plan.copy);
  if (plan.without.some((place) => `${file}/`.startsWith(`${place}/`))) return false;
  return (!plan.files.length || plan.files.includes(file)) && (!ids.size || ids.has(`${file}::${test.fullTitle()}`));
}

function narrow(suite) {
  suite.tests = suite.tests.filter(isWanted);
  suite.suites.forEach(narrow);
}

function outcome(test, status, error) {
  const detail = error ? String(error.stack || error.message || error) : "";
  tell({ file: test.file, name: test.fullTitle(), status, detail, seconds: (test.duration ?? 0) / 1000 });
}

module.exports = function Reporter(runner) {
  narrow(runner.suite);
  runner.on("pass", (test) => outcome(test, "passed"));
  runner.on("pending", (test) => outcome(test, "skipped"));
  runner.on("fail", (failed, error) => {
    if (failed.type === "test") return outcome(failed, "failed", error);
    // After a hook fails, Mocha passes over the rest of its suite in silence.
    (failed.parent ?? runner.suite).eachTest((test) => test.state || outcome(test, "failed", error));
  });
  runner.on("end", () => tell({ is_end: true }));
};
