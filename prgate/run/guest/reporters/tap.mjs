// The tests in the output of a file that uses tap or tape.
const POINT = /^(not )?ok \d+(?: -)? ?(.*?)(?: # (SKIP|TODO|time=).*)?$/i;
const HEADING = /^# (?!Subtest|tests \d|pass +\d|fail +\d|ok$|\{|time=|failed \d)(.+)/;

// tap gives each test a line, after its subtests. tape gives each a heading, and then a line for each assertion.
export function testsIn(output) {
  const tests = [];
  let heading;
  const blocks = /^TAP version/m.test(output) ? output.split(/\n(?=\S)/) : [];
  for (const [index, block] of blocks.entries()) {
    const [line] = block.split("\n", 1);
    const [, name] = HEADING.exec(line) ?? [];
    const [point, failure, title, directive = ""] = POINT.exec(line) ?? [];
    if (name) heading = { name, status: "passed", detail: "" };
    if (!point) continue;
    const test = heading ?? { name: title, status: "passed", detail: "" };
    if (tests.at(-1) !== test) tests.push(test);
    if (/SKIP|TODO/i.test(directive)) {
      if (!heading) test.status = "skipped";
    } else if (failure && test.status !== "failed") {
      Object.assign(test, { status: "failed", detail: firstFailure(heading ? block : `${blocks[index - 1]}\n${block}`) });
    }
  }
  return tests;
}

// Worded as Node words its own, by which an assertion is told from an error.
function firstFailure(text) {
  const [, message, details] = /^\s*not ok \d+(?: -)? ?(.*)((?:\n.*)*)/m.exec(text);
  const [, kind = "AssertionError"] = /^\s+type: (\w*Error)$/m.exec(details) ?? [];
  return `${kind}: ${message}${details}`;
}
