"""Why a test, or one of its assertions, cannot fail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prgate.code.files import language_of
from prgate.code.tree import FALSE, LITERALS, Node, is_literal, substituted, words_in
from prgate.model.finding import Severity
from prgate.testing.conditions import negated
from prgate.testing.model import Assertion, Masking, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import bare, constant_truth, is_plain, is_self_comparison, why_always_true

_ABOUT_EQUALITY = re.compile(r"equal|(?<![a-z])eq(?![a-z])|reflexiv|identi|compar|order|nan|same|cach|singleton", re.I)
_TYPE_TEST = re.compile(r"@ts-expect-error|\bsatisfies\b|\btype \w+ =|\b(const|let) \w+: [A-Z]|\w<[A-Z]")
# Such a test fails unless its callbacks run, so `ok("called")` in one of them is a check.
_COUNTS_ASSERTIONS = re.compile(r"\.plan\(|\btspl\(|\bexpect\.(assertions|hasAssertions)\(")
_AWAITS_A_CALLBACK = re.compile(r"(?<!\.)\b(done|end)\(\)")
_IDLE = re.compile(
    r"print|console\.log|t\.(Parallel|Helper|Logf?)|(System\.out\.)?println|puts|Console\.WriteLine|Assert\.Pass"
)
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_ANY_ERROR = {"Exception", "BaseException", "Throwable"}
_MASKINGS = {
    Masking.SWALLOWED: "catches the failure of its own assertion and carries on, so the assertion cannot fail it",
    Masking.SKIPPED: "turns the failure of its own assertion into a skip",
    Masking.UNREACHABLE: "has an assertion that is never reached",
}


@dataclass(frozen=True)
class Smell:
    rule: str
    severity: Severity
    written: Node
    what: str
    """Completes a sentence that starts with the test's name."""


def smells(suite: Suite, test: TestFunction) -> Iterator[Smell]:
    if test.why_not_run:
        yield Smell(Masking.UNREACHABLE, Severity.BLOCK, test.written, f"{test.why_not_run}, so it cannot fail")
        return
    if all(map(_is_idle, test.body.parts)) and not test.declared:
        if test.is_wrapped:
            yield Smell("no-check", Severity.WARN, test.written, "is empty, so only what wraps it can fail")
        else:
            yield Smell("empty", Severity.BLOCK, test.written, "is empty, so it cannot fail")
        return
    for call in (call.written for call in suite.flow(test).calls if call.written.dotted in ("t.Run", "t.test")):
        if any(
            argument.kind == "function" and all(map(_is_idle, argument.parts[1].parts)) for argument in call.arguments
        ):
            yield Smell("empty", Severity.BLOCK, call, "has an empty subtest, which cannot fail")
    assertions = suite.assertions(test)
    if not assertions and _catches_everything(suite, test):
        yield Smell(Masking.SWALLOWED, Severity.BLOCK, test.written, "catches every error and asserts nothing")
    if not assertions and (verdict := _returned_verdict(suite, test)):
        what = "returns its verdict instead of asserting it, and the runner ignores what a test returns"
        yield Smell("unasserted", Severity.WARN if _is_called_by_script(suite, test) else Severity.BLOCK, verdict, what)
    yield from _skips_on_failure(suite, test, assertions)
    yield from _hollow_helpers(suite, test, assertions)
    judged = [(assertion, _smell(suite, test, assertion)) for assertion in assertions]
    can_fail = any(smell is None for _, smell in judged)
    sound = {id(one.written) for one, smell in judged if smell is None}
    for assertion, smell in judged:
        # Beside real assertions, a constant is a comment or a tripwire, and `a == a` is a test of equality.
        stated = (
            assertion.condition if assertion.condition.kind == "name" else _settled(suite, test, assertion.condition)
        )
        is_constant = constant_truth(stated) is not None and assertion.masking in (None, Masking.UNREACHABLE)
        is_harmless = can_fail and (is_constant or is_self_comparison(bare(assertion.condition)))
        if smell and id(assertion.written) not in sound and not is_harmless:
            yield replace(smell, severity=Severity.WARN) if _is_judged_elsewhere(suite, test, smell) else smell


def _is_judged_elsewhere(suite: Suite, test: TestFunction, smell: Smell) -> bool:
    """By the type checker, or by a script that calls the test and looks at what it returns."""
    if smell.rule == "tautology":
        return language_of(test.path) == "typescript" and bool(_TYPE_TEST.search(test.node.source))
    return _is_called_by_script(suite, test)


def _is_called_by_script(suite: Suite, test: TestFunction) -> bool:
    returns = any(node.kind == "return" and node.parts for node in test.body.walk())
    return returns and any(test.name in words_in(part) for part in suite.file(test.path).root.parts)


def _returned_verdict(suite: Suite, test: TestFunction) -> Node | None:
    """A `False`, or a comparison, that the test itself returns."""
    if test.is_wrapped and test.node.decorators:
        return None
    inner = {id(part) for node in test.body.walk() if node.kind == "function" for part in node.walk()}
    results = [
        node.parts[0] for node in test.body.walk() if node.kind == "return" and node.parts and id(node) not in inner
    ]
    if suite.framework(test).RETURNS_LAST_VALUE:
        results += test.body.parts[-1:]
    values = suite.flow(test).values
    verdicts = ((result, substituted(result, values)) for result in results)
    return next((result for result, value in verdicts if value == FALSE or value.is_op(*_COMPARISONS)), None)


def _is_idle(statement: Node) -> bool:
    return bool(_IDLE.fullmatch(statement.dotted)) and all(map(is_literal, statement.arguments))


def _catches_everything(suite: Suite, test: TestFunction) -> bool:
    if test.is_wrapped or any(statement.kind != "try" for statement in test.body.parts):
        return False
    handlers = [handler for statement in test.body.parts for handler in statement.parts[3:]]
    is_total = all({part.dotted for part in handler.parts[0].parts} <= _ANY_ERROR for handler in handlers)
    tried = [call for call in suite.flow(test).calls if not any(guard.kind == "handler" for guard in call.guards)]
    return is_total and bool(tried) and all(call.masking is Masking.SWALLOWED for call in tried)


def _skips_on_failure(suite: Suite, test: TestFunction, assertions: Sequence[Assertion]) -> Iterator[Smell]:
    """`if got != 3: skip()`, and then nothing but `assert got == 3`."""
    escapes = {negated(mark.conditions[0]) for mark in suite.flow(test).marks if len(mark.conditions) == 1}
    if assertions and all(assertion.condition in escapes for assertion in assertions):
        yield Smell(Masking.SKIPPED, Severity.BLOCK, assertions[0].written, _MASKINGS[Masking.SKIPPED])


def _hollow_helpers(suite: Suite, test: TestFunction, assertions: Sequence[Assertion]) -> Iterator[Smell]:
    """All of its checking is left to helpers that pass whatever they are given."""
    helpers = [
        suite.helper(test, assertion.written) if assertion.condition is assertion.written else None
        for assertion in assertions
    ]
    if helpers and all(helper and _cannot_fail(suite, helper) for helper in helpers):
        what = "leaves its checking to a helper whose assertions cannot fail"
        yield Smell("tautology", Severity.BLOCK, assertions[0].written, what)


def _cannot_fail(suite: Suite, helper: TestFunction) -> bool:
    found = [_smell(suite, helper, assertion) for assertion in suite.assertions(helper)]
    return bool(found) and all(smell and smell.rule in ("tautology", Masking.SWALLOWED) for smell in found)


def _smell(suite: Suite, test: TestFunction, assertion: Assertion) -> Smell | None:
    written = assertion.written
    if assertion.masking:
        is_known = assertion.condition is not written or suite.helper(test, written)
        if assertion.is_nested or not (is_known and suite.is_certain(test, assertion)):
            return None
        return Smell(assertion.masking, Severity.BLOCK, written, _MASKINGS[assertion.masking])
    condition = _settled(suite, test, assertion.condition)
    if is_self_comparison(bare(condition)) and is_plain(bare(condition)) and not constant_truth(condition):
        return _self_comparison(suite, test, assertion, bare(condition).parts[0])
    reason = _why_true(test, condition)
    if reason and assertion.is_nested and _COUNTS_ASSERTIONS.search(test.node.source):
        return None
    if reason and assertion.is_nested and _AWAITS_A_CALLBACK.search(test.node.source):
        return Smell("no-check", Severity.WARN, written, "checks only that a callback runs")
    return (
        Smell("tautology", Severity.BLOCK, written, f"has an assertion that cannot fail: {reason}") if reason else None
    )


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


def _settled(suite: Suite, test: TestFunction, condition: Node) -> Node:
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
