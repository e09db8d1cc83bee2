"""Why a test, or one of its assertions, cannot fail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.analysis.testcode.model import Assertion, Fate, Routine
from prgate.analysis.testcode.suite import Suite
from prgate.analysis.testcode.syntax import Node, substituted
from prgate.analysis.testcode.tautologies import constant_truth, is_plain, is_self_comparison, why_always_true
from prgate.model.finding import Severity

_ABOUT_EQUALITY = re.compile(r"equal|(?<![a-z])eq(?![a-z])|reflexiv|identi|compar|order|nan|same|cach|singleton", re.I)
_FATES = {
    Fate.SWALLOWED: "catches the failure of its own assertion and carries on, so the assertion cannot fail it",
    Fate.SKIPPED: "turns the failure of its own assertion into a skip",
    Fate.UNREACHABLE: "has an assertion that is never reached",
}


@dataclass(frozen=True)
class Flaw:
    rule: str
    severity: Severity
    written: Node
    what: str
    """Completes a sentence that starts with the test's name."""


def flaws(suite: Suite, test: Routine) -> Iterator[Flaw]:
    if not test.body.parts:
        if test.is_wrapped:
            yield Flaw("no-check", Severity.WARN, test.written, "is empty, so only what wraps it can fail")
        else:
            yield Flaw("empty", Severity.BLOCK, test.written, "is empty, so it cannot fail")
        return
    assertions = suite.assertions(test)
    judged = [(one, _flaw(suite, test, one)) for one in assertions]
    can_fail = any(flaw is None for _, flaw in judged)
    sound = {id(one.written) for one, flaw in judged if flaw is None}
    for assertion, flaw in judged:
        # Beside real assertions, `assert True` is a comment and `a == a` is a test of equality.
        is_harmless = constant_truth(assertion.condition) or is_self_comparison(assertion.condition)
        if flaw and id(assertion.written) not in sound and not (can_fail and is_harmless):
            yield flaw


def _flaw(suite: Suite, test: Routine, assertion: Assertion) -> Flaw | None:
    written = assertion.written
    if assertion.fate:
        is_certain = assertion.condition is not written or suite.helper(test, written)
        if assertion.is_nested or not is_certain:
            return None
        return Flaw(assertion.fate, Severity.BLOCK, written, _FATES[assertion.fate])
    if assertion.guards and constant_truth(assertion.condition):
        return Flaw("tautology", Severity.WARN, written, "asserts a constant")
    reason = _why_true(suite, test, assertion.condition)
    return (
        Flaw("tautology", Severity.BLOCK, written, f"has an assertion that cannot fail: {reason}") if reason else None
    )


def _why_true(suite: Suite, test: Routine, condition: Node) -> str | None:
    values = suite.flow(test).values
    fixed = {name: value for name, value in values.items() if value.kind in ("string", "number", "constant")}
    if constant_truth(substituted(condition, fixed)):
        return "it is made of constants"
    if is_self_comparison(condition) and is_plain(condition) and not _ABOUT_EQUALITY.search(test.name):
        return "it compares a value with itself"
    return why_always_true(condition)
