"""Why a test, or one of its assertions, cannot fail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prgate.code.files import language_of
from prgate.code.tree import LITERALS, Node, is_literal, substituted, words_in
from prgate.model.finding import Severity
from prgate.testing.conditions import negated
from prgate.testing.model import Assertion, Fate, Routine
from prgate.testing.suite import Suite
from prgate.testing.tautologies import bare, constant_truth, is_plain, is_self_comparison, why_always_true

_ABOUT_EQUALITY = re.compile(r"equal|(?<![a-z])eq(?![a-z])|reflexiv|identi|compar|order|nan|same|cach|singleton", re.I)
_ABOUT_TYPES = re.compile(r"compil|type[- ]?(check|level|safe)|\btypes\b", re.IGNORECASE)
_TYPE_TEST = re.compile(r"@ts-expect-error|\bsatisfies\b|\btype \w+ =")
# Such a test fails unless its callbacks run, so `ok("called")` in one of them is a check.
_COUNTS_ASSERTIONS = re.compile(r"\.plan\(|\btspl\(|\bexpect\.(assertions|hasAssertions)\(")
_AWAITS_A_CALLBACK = re.compile(r"(?<!\.)\b(done|end)\(\)")
_IDLE = re.compile(r"print|console\.log|t\.(Parallel|Helper|Logf?)")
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
    if all(map(_is_idle, test.body.parts)):
        if test.is_wrapped:
            yield Flaw("no-check", Severity.WARN, test.written, "is empty, so only what wraps it can fail")
        else:
            yield Flaw("empty", Severity.BLOCK, test.written, "is empty, so it cannot fail")
        return
    for call in (one.written for one in suite.flow(test).calls if one.written.dotted in ("t.Run", "t.test")):
        if any(one.kind == "function" and all(map(_is_idle, one.parts[1].parts)) for one in call.arguments):
            yield Flaw("empty", Severity.BLOCK, call, "has an empty subtest, which cannot fail")
    assertions = suite.assertions(test)
    if not assertions and _catches_everything(suite, test):
        yield Flaw(Fate.SWALLOWED, Severity.BLOCK, test.written, "catches every error and asserts nothing")
    yield from _skips_on_failure(suite, test, assertions)
    yield from _hollow_helpers(suite, test, assertions)
    judged = [(one, _flaw(suite, test, one)) for one in assertions]
    can_fail = any(flaw is None for _, flaw in judged)
    sound = {id(one.written) for one, flaw in judged if flaw is None}
    for assertion, flaw in judged:
        # Beside real assertions, a constant is a comment or a tripwire, and `a == a` is a test of equality.
        stated = (
            assertion.condition if assertion.condition.kind == "name" else _settled(suite, test, assertion.condition)
        )
        is_constant = constant_truth(stated) is not None and assertion.fate in (None, Fate.UNREACHABLE)
        is_harmless = can_fail and (is_constant or is_self_comparison(bare(assertion.condition)))
        if flaw and id(assertion.written) not in sound and not is_harmless:
            yield replace(flaw, severity=Severity.WARN) if _is_judged_elsewhere(suite, test, flaw) else flaw


def _is_judged_elsewhere(suite: Suite, test: Routine, flaw: Flaw) -> bool:
    """By the type checker, or by a script that calls the test and looks at what it returns."""
    if flaw.rule == "tautology":
        is_about_types = _ABOUT_TYPES.search(test.name) or _TYPE_TEST.search(test.function.source)
        return bool(is_about_types) and language_of(test.path) == "typescript"
    returns = any(one.kind == "return" and one.parts for one in test.body.walk())
    return returns and any(test.name in words_in(part) for part in suite.module(test.path).root.parts)


def _is_idle(statement: Node) -> bool:
    return bool(_IDLE.fullmatch(statement.dotted)) and all(map(is_literal, statement.arguments))


def _catches_everything(suite: Suite, test: Routine) -> bool:
    if test.is_wrapped or any(statement.kind != "try" for statement in test.body.parts):
        return False
    handlers = [handler for statement in test.body.parts for handler in statement.parts[3:]]
    is_total = all(
        {one.dotted for one in handler.parts[0].parts} <= {"Exception", "BaseException"} for handler in handlers
    )
    tried = [call for call in suite.flow(test).calls if not any(guard.kind == "handler" for guard in call.guards)]
    return is_total and bool(tried) and all(call.fate is Fate.SWALLOWED for call in tried)


def _skips_on_failure(suite: Suite, test: Routine, assertions: Sequence[Assertion]) -> Iterator[Flaw]:
    """`if got != 3: skip()`, and then nothing but `assert got == 3`."""
    escapes = {negated(mark.conditions[0]) for mark in suite.flow(test).marks if len(mark.conditions) == 1}
    if assertions and all(one.condition in escapes for one in assertions):
        yield Flaw(Fate.SKIPPED, Severity.BLOCK, assertions[0].written, _FATES[Fate.SKIPPED])


def _hollow_helpers(suite: Suite, test: Routine, assertions: Sequence[Assertion]) -> Iterator[Flaw]:
    """All of its checking is left to helpers that pass whatever they are given."""
    helpers = [suite.helper(test, one.written) if one.condition is one.written else None for one in assertions]
    if helpers and all(helper and _cannot_fail(suite, helper) for helper in helpers):
        what = "leaves its checking to a helper whose assertions cannot fail"
        yield Flaw("tautology", Severity.BLOCK, assertions[0].written, what)


def _cannot_fail(suite: Suite, helper: Routine) -> bool:
    found = [_flaw(suite, helper, one) for one in suite.assertions(helper)]
    return bool(found) and all(flaw and flaw.rule in ("tautology", Fate.SWALLOWED) for flaw in found)


def _flaw(suite: Suite, test: Routine, assertion: Assertion) -> Flaw | None:
    written = assertion.written
    if assertion.fate:
        is_known = assertion.condition is not written or suite.helper(test, written)
        if assertion.is_nested or not (is_known and suite.is_certain(test, assertion)):
            return None
        return Flaw(assertion.fate, Severity.BLOCK, written, _FATES[assertion.fate])
    reason = _why_true(test, _settled(suite, test, assertion.condition))
    if reason and assertion.is_nested and _COUNTS_ASSERTIONS.search(test.function.source):
        return None
    if reason and assertion.is_nested and _AWAITS_A_CALLBACK.search(test.function.source):
        return Flaw("no-check", Severity.WARN, written, "checks only that a callback runs")
    return (
        Flaw("tautology", Severity.BLOCK, written, f"has an assertion that cannot fail: {reason}") if reason else None
    )


def _settled(suite: Suite, test: Routine, condition: Node) -> Node:
    """With the variables that only stand for a literal, or for another variable, replaced."""
    values = {name: value for name, value in suite.flow(test).values.items() if name not in test.parameters}
    aliases = {name: value for name, value in values.items() if value.kind == "name" and value.value in values}
    fixed = {name: value for name, value in values.items() if value.kind in LITERALS}
    return substituted(substituted(condition, aliases), fixed)


def _why_true(test: Routine, condition: Node) -> str | None:
    if constant_truth(condition):
        return "it is made of constants"
    if is_self_comparison(bare(condition)) and is_plain(bare(condition)) and not _ABOUT_EQUALITY.search(test.name):
        return "it compares a value with itself"
    if _seeks_empty_text(condition) and _stores_empty_text(test):
        return None
    return why_always_true(condition)


def _seeks_empty_text(node: Node) -> bool:
    return node.is_op("in") and node.parts[0] == Node("string")


def _stores_empty_text(test: Routine) -> bool:
    """Such a test looks for the empty string in a collection, which need not hold it."""
    nodes = list(test.body.walk())
    return nodes.count(Node("string")) > sum(map(_seeks_empty_text, nodes))
