// `reach(number)(expression)` notes which test file evaluates the expression, and gives its value.
const fs = require("node:fs");

const seen = new Set();

module.exports = function reach(mutant) {
  const file = globalThis.__vitest_worker__?.filepath ?? globalThis.expect?.getState?.().testPath ?? "";
  const line = JSON.stringify({ mutant, file }) + "\n";
  if (!seen.has(line)) fs.appendFileSync(process.env.PRGATE_HITS, line);
  seen.add(line);
  return (...values) => values.at(-1);
};
