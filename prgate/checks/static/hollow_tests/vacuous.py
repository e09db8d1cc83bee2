"""Why one assertion cannot fail."""

import re

from prgate.checks.static.hollow_tests.smell import Smell
from prgate.code.files import language_of
from prgate.code.tree import LITERALS, Node, substituted
from prgate.model.finding import Severity
from prgate.testing.model import Assertion, Masking, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import bare, constant_truth, is_plain, is_self_comparison, why_always_true

_ABOUT_EQUALITY = re.compile(r"equal|(?<![a-z])eq(?![a-z])|reflexiv|identi|compar|order|nan|same|cach|singleton", re.I)
# Such a test fails unless its callbacks run, so `ok("called")` in one of them is a check.
_COUNTS_ASSERTIONS = re.compile(r"\.plan\(|\btspl\(|\bexpect\.(assertions|hasAssertions)\(")
_AWAITS_A_CALLBACK = re.compile(r"(?<!\.)\b(done|end)\(\)")
MASKINGS = {
    Masking.SWALLOWED: "catches the failure of its own assertion and carries on, so the assertion cannot fail it",
    Masking.SKIPPED: "turns the failure of its own assertion into a skip",
    Masking.UNREACHABLE: "has an assertion that is never reached",
}


def smell_of(suite: Suite, test: TestFunction, assertion: Assertion) -> Smell | None:
    written = assertion.written
    if assertion.masking:
        is_known = assertion.condition is not written or suite.helper(test, written)
        if assertion.is_nested or not (is_known and suite.is_certain(test, assertion)):
            return None
        return Smell(assertion.masking, Severity.BLOCK, written, MASKINGS[assertion.masking])
    condition = settled(suite, test, assertion.condition)
    if is_self_comparison(bare(condition)) and is_plain(bare(condition)) and not constant_truth(condition):
        return _self_comparison(suite, test, assertion, bare(condition).parts[0])
    reason = _why_true(test, condition)
    if not reason or (assertion.is_nested and _COUNTS_ASSERTIONS.search(test.node.source)):
        return None
    if assertion.is_nested and _AWAITS_A_CALLBACK.search(test.node.source):
        return Smell("no-check", Severity.WARN, written, "checks only that a callback runs")
    return Smell("tautology", Severity.BLOCK, written, f"has an assertion that cannot fail: {reason}")


def _self_comparison(suite: Suite, test: TestFunction, assertion: Assertion, value: Node) -> Smell:
    """It does test something where the project defines equality, or where a property is worked out on each read."""
    made = suite.flow(test).values.get(value.value, value) if value.kind == "name" else value
    is_constructed = made.is_new or (made.kind == "call" and made.last_name[:1].isupper())
    is_computed = value.kind == "member" or (made is value and language_of(test.path) == "ruby")
    severity = Severity.BLOCK
    if _ABOUT_EQUALITY.search(test.name):
        severity = Severity.WARN if is_constructed or is_computed else Severity.REVIEW
    what = "has an assertion that cannot fail: it compares a value with itself"
    return Smell("tautology", severity, assertion.written, what)


def settled(suite: Suite, test: TestFunction, condition: Node) -> Node:
    """With the variables that only stand for a literal, or for another variable, replaced."""
    values = {name: value for name, value in suite.flow(test).values.items() if name not in test.parameters}
    aliases = {name: value for name, value in values.items() if value.kind == "name" and value.value in values}
    fixed = {name: value for name, value in values.items() if value.kind in LITERALS}
    if suite.framework(test).HAS_MUTABLE_STRINGS:
        fixed = {name: value for name, value in fixed.items() if value.kind != "string"}
    return substituted(substituted(condition, aliases), fixed)


def _why_true(test: TestFunction, condition: Node) -> str | None:
    if constant_truth(condition):
        return "it is made of constants"
    if _seeks_empty_text(condition) and _stores_empty_text(test):
        return None
    return why_always_true(condition)


def _seeks_empty_text(node: Node) -> bool:
    return node.is_op("in") and node.parts[0] == Node("string")


def _stores_empty_text(test: TestFunction) -> bool:
    """Such a test looks for the empty string in a collection, which need not hold it."""
    nodes = list(test.body.walk())
    return nodes.count(Node("string")) > sum(map(_seeks_empty_text, nodes))
