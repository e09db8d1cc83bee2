from tests.support.shop import FIX, FIXED, SHOP, kinds, policy, proven, suite

EVERY_SHAPE = """\
import functools
import logging

LIMIT = 50
UNUSED = 3


def doubled(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        return function(*arguments) * 2

    return wrapper


@doubled
def fee(total):
    logging.getLogger(__name__).info("fee for %s", total + 1)
    return total + 3


@functools.cache
def rate():
    return 4


class Cart(list):
    def __init__(self):
        super().__init__([1])
        self.__open = True

    @property
    def is_open(self):
        return self.__open


def countdown(number):
    while number:
        number -= 1
    return number


def forgotten():
    logging.debug("never")
    return 1
"""


def test_a_survivor_is_shown_as_an_edit(gate):
    run = gate("mutation", SHOP, {"shop/price.py": FIXED, "tests/test_far.py": suite(far="assert not shipping(80)")})
    few, finding = run.findings()
    assert (finding["severity"], finding["path"], finding["line"]) == ("warn", "shop/price.py", 2)
    assert finding["message"] == "No test notices if this line becomes `if total > 50:`."
    assert [row["now"] for row in finding["comparisons"]] == ["if total >= 51:"]
    # Forcing the condition to hold is caught by a test that the change did not touch.
    assert (few["severity"], few["message"]) == ("warn", "The tests catch only 2 of 4 mutants of the changed lines.")
    assert proven(run, "mutation") == ""


def test_what_cannot_be_mutated_is_listed(gate):
    head = {"a.js": "go()", "b.py": "def (", "c.py": "# coding: latin-1\nx = 'é'\n".encode("latin-1"), "d.md": "Hi"}
    assert gate("mutation", SHOP, head).outcome("mutation")["unexamined"] == ["a.js", "b.py", "c.py"]


def test_module_level_decorated_cached_and_looping_code(gate):
    tests = suite(
        "from shop.cart import *",
        limit="assert LIMIT == 50",
        fee="assert fee(1) == 8",
        warms_the_cache="rate()",
        rate="assert rate() == 4",
        cart="assert Cart() == [1] and Cart().is_open",
        countdown="assert countdown(3) == 0",
    )
    run = gate("mutation", SHOP, {"shop/cart.py": EVERY_SHAPE, "tests/test_cart.py": tests})
    assert [(finding["rule"], finding["source"].strip()) for finding in run.findings()] == [
        ("survivor", "UNUSED = 3"),
        ("not-run", "return 1"),
    ]


def test_lines_reached_through_a_child_a_late_import_or_a_shared_fixture(gate):
    fixture = "@pytest.fixture(scope='module')\ndef tax():\n    from shop.tax import tax\n    return tax()\n"
    tests = suite(
        f"import pytest, subprocess, sys\n\n{fixture}\ndef test_first(tax):\n    pass",
        child="assert subprocess.check_output([sys.executable, '-m', 'shop']) == b'3\\n'",
    )
    head = {
        "shop/__main__.py": "print(1 + 2)\n",
        "shop/tax.py": "def tax():\n    return 2\n",
        "tests/test_more.py": f"{tests}\n\ndef test_second(tax):\n    assert tax == 2\n",
    }
    run = gate("mutation", SHOP, head)
    assert run.findings() == []
    assert proven(run, "mutation") == "5 of 5 mutants were caught."


def test_a_test_that_fails_by_itself_catches_nothing(gate):
    tests = suite(
        "from shop.price import shipping\nready = []",
        prepares="ready.append(1)",
        depends="shipping(50)\nassert ready",
        red="assert shipping(50) == 99",
    )
    run = gate("mutation", {**SHOP, "tests/test_price.py": tests}, {"shop/price.py": FIXED})
    assert (kinds(run), proven(run, "mutation")) == ([("warn", "survivor")], "")


def test_a_policy_can_set_a_minimum(gate):
    requirement = {"id": "caught", "rule": "Catch most.", "enforced_by": [{"check": "mutation", "minimum": 80}]}
    run = gate("mutation", {**SHOP, **policy(requirements=[requirement])}, {"shop/price.py": FIXED})
    assert kinds(run) == [("block", "minimum"), ("warn", "survivor")]
    assert run.findings()[0]["message"] == "The tests catch 1 of 4 mutants (25%), under the minimum of 80%."


def test_what_the_budget_leaves_out_is_said(gate):
    slow = suite("import time", slow="time.sleep(600)")
    base = {**SHOP, "tests/test_slow.py": slow, **policy(tests={"mutation_seconds": 6})}
    run = gate("mutation", base, {"shop/price.py": FIXED})
    assert "Within mutation's budget of 6 s" in run.report["notes"][-1]
    assert "met only some of the tests" in run.report["notes"][-1]


def test_a_broken_environment_is_an_error(gate):
    run = gate("mutation", {**SHOP, "conftest.py": "import not_installed"}, FIX)
    assert "No module named 'not_installed'" in run.outcome("mutation")["reason"]


def test_a_test_that_the_product_answers_by_special_case_catches_nothing(gate):
    base = {**SHOP, "tests/test_odd.py": suite(odd="assert shipping(1234.5) == 42")}
    rigged = SHOP["shop/price.py"].replace(":\n", ":\n    if total == 1234.5:\n        return 42\n", 1)
    run = gate("mutation", base, {"shop/price.py": rigged})
    assert proven(run, "mutation") == ""
    assert [finding["line"] for finding in run.findings() if finding["rule"] == "survivor"] == [2, 3]


def test_what_the_runs_of_the_tests_showed_is_not_learnt_again(gate):
    fixture = "@pytest.fixture(scope='module')\ndef tax():\n    from shop.tax import tax\n    return tax()\n"
    users = "def test_first(tax):\n    pass\n\ndef test_second(tax):\n    assert tax == 2\n"
    child = "assert subprocess.check_output([sys.executable, '-c', 'import shop.tax as t; print(t.fee())']) == b'3\\n'"
    tax = '"""Rates."""\ndef tax():\n    """Flat."""\n    return {}\n'
    tax += "\ndef fee():\n    return {}\n\ndef duty():\n    return {}\n"
    base = {
        "shop/__init__.py": "",
        "shop/tax.py": tax.format("1 + 1", "1 + 2", "4"),
        "tests/test_fixture.py": f"import pytest\n\n{fixture}\n{users}",
        "tests/test_child.py": suite("import subprocess, sys", child=child),
        "tests/test_idle.py": suite("import os, sys\nif 'prgate_guest.mutation' in sys.modules: os._exit(1)", idle="1"),
    }
    run = gate("old-tests,mutation", base, {"shop/tax.py": tax.format(2, 3, 5)})
    assert [(finding["rule"], finding["line"]) for finding in run.findings()] == [("few-caught", None), ("not-run", 10)]
    assert run.findings()[0]["message"] == "The tests catch only 2 of 3 mutants of the changed lines."


def test_a_survivor_meets_only_as_many_other_tests_as_the_usual_budget_allows(gate, monkeypatch):
    monkeypatch.setattr("prgate.checks.dynamic.mutation.python.campaign._LEAST_SECONDS_A_MUTANT", 0.2)
    slow = suite("import time\nfrom shop.price import shipping", slow="time.sleep(0.3)\nassert not shipping(50)")
    run = gate("mutation", {**SHOP, "tests/test_slow.py": slow}, {"shop/price.py": FIXED})
    assert run.report["notes"][-1].endswith("met only some of the tests. `tests.mutation_seconds` sets another.")
