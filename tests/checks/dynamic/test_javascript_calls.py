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
CART = """\
export class Cart {
  #fee: number
  prices: number[] = []

  constructor(fee: number) {
    this.#fee = fee
  }

  add(price: number) {
    this.prices.push(price)
  }

  total() {
    return this.prices.reduce((sum, price) => sum + price, 0) + this.#fee
  }

  get isFree() {
    return this.prices[0] > 50
  }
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


def test_mutants_of_typescript_under_vitest(run_with):
    tests = f"import {{ expect, test }} from 'vitest'\nimport {{ shipping }} from '../src/price'\n{TEST}"
    source = "export function shipping(total: number): number {\n  if (total < 0) return NaN\n  return %s\n}\n"
    base = {"src/price.ts": source % "5", "test/price.test.ts": tests}
    run = run_with("vitest", "mutation", base, {"src/price.ts": source % "(total ? 5 : total) as number"})
    [survivor] = run.findings()
    assert survivor["message"] == "No test notices if this line becomes `return (true ? 5 : total) as number`."
    assert proven(run, "mutation") == "3 of 4 mutants were caught."


def test_the_methods_of_an_object_that_is_made_from_plain_data(run_with):
    tests = """\
import { test } from 'vitest'
import { Cart } from './cart'
test('cart', () => { const cart = new Cart(2); cart.add(10); cart.total(); cart.isFree })
"""
    edited = CART.replace("push(price)", "push(Math.abs(price))").replace("> 50", ">= 50").replace("+ this", "- this")
    run = run_with("vitest", "behaviour", {"cart.ts": CART, "cart.test.ts": tests}, {"cart.ts": edited})
    assert [finding["message"].removesuffix(" No test checks it.") for finding in run.findings()] == [
        "After `new Cart(2).add(-1)`, `cart.prices` was `[-1]` and is `[1]`.",
        "`cart = new Cart(2); cart.add(10); cart.total()` was `12` and is `8`.",
        "`cart = new Cart(2); cart.add(50); cart.total(); cart.isFree` was `false` and is `true`.",
    ]
