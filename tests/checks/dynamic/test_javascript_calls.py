"""Compared calls and mutants under the real Jest and Vitest."""

import pytest

from tests.support.programs import NODE_MODULES, npm_package
from tests.support.shop import kinds, proven

TYPED = """\
interface Options { shout?: boolean }

export function shipping(total: number): number {
  return total > 50 ? 0 : 5
}

export const label = (name: string, options: Options = {}) => ({
  at: Math.random(),
  text: options.shout ? name + "!" : name,
})

export const visit = (callback: () => void) => callback()
"""
UNTYPED = """\
"use strict"
module.exports = { shipping }

function shipping(total) {
  while (total === 0) {}
  return total > 50 ? 0 : 5
}
"""
GUARDED = """\
exports.shipping = (total) => {
  console.log(total + 1)
  if (total < 0)
    throw new Error('negative')
  return 5
}
"""
TEST = "test('small', () => { expect(shipping(10)).toBe(5) })\n"


@pytest.fixture
def run_with(repo):
    def run(runner, only, base, head):
        npm_package(runner)
        repo.base({"package.json": f'{{"devDependencies": {{"{runner}": "*"}}}}', **base})
        repo.commit(head)
        (repo.path / "node_modules").symlink_to(NODE_MODULES)
        return repo.check("--run-tests", only=only)

    return run


def test_typescript_under_vitest(run_with):
    tests = f"import {{ expect, test }} from 'vitest'\nimport {{ shipping, visit }} from '../src/price'\n{TEST}"
    tests += "test('visit', () => { visit(() => 1) })\n"
    edited = TYPED.replace('"!"', '"?"').replace("=> callback()", "=> void callback()")
    run = run_with(
        "vitest", "behaviour", {"src/price.ts": TYPED, "test/price.test.ts": tests}, {"src/price.ts": edited}
    )
    [finding] = run.findings()
    assert finding["message"].startswith('`label("green tea", {"shout": true})["text"]` was `"green tea!"`')
    reasons = run.outcome("behaviour")["unexamined_reasons"]
    assert reasons == {"src/price.ts": "`visit` not compared: its arguments are not plain data"}


def test_commonjs_under_jest(run_with):
    base = {"price.js": UNTYPED, "price.test.js": f"const {{ shipping }} = require('./price')\n{TEST}"}
    run = run_with("jest", "behaviour", base, {"price.js": UNTYPED.replace("> 50", ">= 50")})
    assert [finding["message"] for finding in run.findings()] == [
        "`shipping(50)` was `5` and is `0`. No test checks it."
    ]


def test_mutants_under_jest(run_with):
    base = {
        "price.js": "exports.shipping = (total) => {\n  return 5\n}\n",
        "price.test.js": f"const {{ shipping }} = require('./price')\n{TEST}",
    }
    run = run_with("jest", "mutation", base, {"price.js": GUARDED})
    assert kinds(run) == [("warn", "few-caught"), ("warn", "not-run"), ("warn", "survivor")]
    few, survivor, not_run = run.findings()
    assert few["message"] == "The tests catch only 1 of 5 mutants of the changed lines."
    assert (survivor["line"], not_run["line"], proven(run, "mutation")) == (3, 4, "")
