"""new-tests and old-tests with the real Jest, Vitest, Mocha, Node and go, and with a command that writes JUnit XML."""

import json

import pytest

from tests.support.programs import NODE_MODULES, npm_package, program
from tests.support.shop import DEARER, FIX, FIXED, SHOP, kinds, policy, proven, suite

BOTH = "new-tests,old-tests"
PROOF = "1 new test fails without this change, on an assertion"

JS_PRICE = "function shipping(total) { return total > 50 ? 0 : 5 }\n"
JAVASCRIPT = {
    "jest": ("const { shipping, wrap } = require('./price')\n", "module.exports = { %s }\n"),
    "vitest": (
        "import { describe, expect, test } from 'vitest'\nimport { shipping, wrap } from './price'\n",
        "export { %s }\n",
    ),
}
GO_PRICE = "package price\n\nfunc Shipping(total int) int {\n\tif total > 50 {\n\t\treturn 0\n\t}\n\treturn 5\n}\n"


def js_test(runner, title, actual, expected):
    test = f"  test('{title}', () => {{ expect({actual}).toBe({expected}) }})"
    return f"{JAVASCRIPT[runner][0]}describe('shipping', () => {{\n{test}\n}})\n"


def go_test(name, condition):
    body = f't.Run("case", func(t *testing.T) {{ if !({condition}) {{ t.Error("wrong price") }} }})'
    return f'package price\n\nimport "testing"\n\nfunc Test{name}(t *testing.T) {{\n\t{body}\n}}\n'


@pytest.mark.parametrize("runner", JAVASCRIPT)
def test_javascript(repo, runner):
    npm_package(runner)
    exports = JAVASCRIPT[runner][1]
    repo.base(
        {
            "package.json": f'{{"devDependencies": {{"{runner}": "*"}}}}',
            "price.js": JS_PRICE + exports % "shipping",
            "small.test.js": js_test(runner, "costs five", "shipping(10)", 5),
        }
    )
    repo.commit(
        {
            "price.js": JS_PRICE.replace(">", ">=").replace(": 5", ": 7")
            + "const wrap = () => 2\n"
            + exports % "shipping, wrap",
            "limit.test.js": js_test(runner, "is free at fifty", "shipping(50)", 0),
            "[wrap].test.js": js_test(runner, "wraps", "wrap()", 2),
        }
    )
    (repo.path / "node_modules").symlink_to(NODE_MODULES)
    run = repo.check("--run-tests", only=BOTH)
    [broken] = run.findings()
    assert (broken["check"], broken["severity"], broken["path"], broken["line"]) == (
        *("old-tests", "block", "small.test.js"),
        3 if runner == "jest" else 4,
    )
    assert "`shipping costs five`" in broken["message"]
    assert f"{PROOF}: `shipping is free at fifty`." in proven(run, "new-tests")
    assert "1 new test passes, and cannot be collected or run" in proven(run, "new-tests")


def test_javascript_without_its_packages_is_an_error(gate):
    base = {"package.json": '{"devDependencies": {"jest": "*"}}', "price.js": JS_PRICE, "a.test.js": ""}
    run = gate("old-tests", base, {"price.js": ""})
    assert (run.verdict, run.outcome("old-tests")["reason"][:21]) == ("error", "jest is not installed")


def test_go(gate):
    program("go")
    base = {
        "go.mod": "module example.com/shop\n\ngo 1.19\n",
        "price/price.go": GO_PRICE,
        "price/small_test.go": go_test("Small", "Shipping(10) == 5"),
        "gifts/gifts.go": "package price\n",
    }
    head = {
        "price/price.go": GO_PRICE.replace("> 50", ">= 50").replace("return 5", "return 7"),
        "price/limit_test.go": go_test("Limit", "Shipping(50) == 0"),
        "gifts/gifts.go": "package price\n\nfunc Wrap() int { return 2 }\n",
        "gifts/gifts_test.go": go_test("Wrap", "Wrap() == 2"),
    }
    run = gate(BOTH, base, head)
    [broken] = run.findings()
    assert (broken["check"], broken["severity"], broken["path"], broken["line"]) == (
        "old-tests",
        "block",
        "price/small_test.go",
        5,
    )
    assert "wrong price" in broken["output"]
    assert f"{PROOF}: `TestLimit`." in proven(run, "new-tests")
    assert "1 new test passes, and cannot be collected or run" in proven(run, "new-tests")


def test_a_command_that_writes_junit_xml(gate):
    base = {**SHOP, **policy(tests={"command": 'python -m pytest --junitxml "$JUNIT_XML"'})}
    head = {
        **FIX,
        "shop/price.py": FIXED.replace("return 5", "return 7"),
        "tests/test_price.py": suite(small="assert shipping(10) == 7"),
    }
    run = gate(BOTH, base, head)
    assert kinds(run) == [("review", "edited")]
    assert run.findings()[0]["path"] == "tests/test_price.py"
    assert proven(run, "new-tests").startswith("2 new tests fail without this change, on an assertion")


def test_a_committed_report_is_not_believed(gate):
    passing = '<testsuite><testcase classname="a" name="b"/></testsuite>'
    base = {**SHOP, "out/a.xml": passing, **policy(tests={"command": "true", "reports": "out/*.xml"})}
    run = gate("old-tests", base, {"shop/price.py": DEARER})
    assert (run.verdict, run.outcome("old-tests")["reason"]) == ("error", "`true` wrote no JUnit XML to `out/*.xml`")


SCRIPTED = {
    "mocha": ("SHOP=open nyc mocha --require ./fee --bail --reporter dot 'test/*.js'", ""),
    "node": (
        "SHOP=open c8 node --require ./fee --test --test-reporter dot 'test/*.js' && tsc",
        "const { describe, it } = require('node:test')",
    ),
}


@pytest.mark.parametrize("runner", SCRIPTED)
def test_a_runner_that_takes_its_options_from_the_packages_script(repo, runner):
    npm_package("mocha")
    script, imports = SCRIPTED[runner]

    def tests(module="price", **bodies):
        cases = "".join(f"it('{title}', () => {{ {body} }})\n" for title, body in bodies.items())
        needs = f"const {{ equal }} = require('assert'), price = require('../{module}')"
        return f"{imports}\n{needs}\ndescribe('shipping', () => {{\n{cases}}})\n"

    price = "exports.shipping = (total) => (total > 50 ? 0 : FEE)\n"
    repo.base(
        {
            "package.json": json.dumps({"scripts": {"test": "npm run unit", "unit": script}}),
            "fee.js": "globalThis.FEE = 5",
            "price.js": price,
            "test/small.js": tests(small="equal(price.shipping(10), 5)", open="equal(process.env.SHOP, 'open')"),
            "test/helpers/unused.js": "throw new Error('not a test')",
        }
    )
    repo.commit(
        {
            "price.js": price.replace("> 50", ">= 50").replace("FEE", "FEE + 2") + "exports.wrap = () => 2\n",
            "test/limit.js": tests(limit="equal(price.shipping(50), 0)", wraps="equal(price.wrap(), 2)"),
        }
    )
    (repo.path / "node_modules").symlink_to(NODE_MODULES)
    run = repo.check("--run-tests", only=BOTH)
    [broken] = run.findings()
    assert (broken["severity"], broken["path"]) == ("block", "test/small.js")
    assert broken["message"] == "This change breaks `shipping small`, which passed before it."
    assert run.outcome("old-tests")["unexamined"] == []
    assert f"{PROOF}: `shipping limit`." in proven(run, "new-tests")
    assert "1 new test passes, and cannot be collected or run" in proven(run, "new-tests")
    (repo.path / "node_modules").unlink()
    repo.commit({"test/limit.js": tests("gone", limit="")})
    (repo.path / "node_modules").symlink_to(NODE_MODULES)
    [unloadable] = repo.check("--run-tests", only="new-tests").findings()
    assert (unloadable["path"], "Cannot find module '../gone'" in unloadable["output"]) == ("test/limit.js", True)
