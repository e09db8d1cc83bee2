"""Why a test cannot fail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.static.hollow_tests.smell import Smell
from prgate.checks.static.hollow_tests.vacuous import MASKINGS, settled, smell_of
from prgate.code.files import language_of
from prgate.code.tree import FALSE, Node, is_literal, substituted, words_in
from prgate.model.finding import Severity
from prgate.testing.conditions import COMPARISONS, negated
from prgate.testing.model import Assertion, Masking, TestFunction
from prgate.testing.suite import Suite
from prgate.testing.tautologies import bare, constant_truth, is_self_comparison

_TYPE_TEST = re.compile(r"@ts-expect-error|\bsatisfies\b|\btype \w+ =")
_ABOUT_TYPES = re.compile(r"compil|type[- ]?(check|level|safe)|\btypes\b", re.IGNORECASE)
_ANNOTATION = re.compile(r"\b(const|let) \w+: |\w<[A-Z]")
_IDLE = re.compile(
    r"print|console\.log|t\.(Parallel|Helper|Logf?)|(System\.out\.)?println|puts|Console\.WriteLine|Assert\.Pass"
)
_ANY_ERROR = {"Exception", "BaseException", "Throwable"}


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
        bodies = (argument.parts[1] for argument in call.arguments if argument.kind == "function")
        if any(all(map(_is_idle, body.parts)) for body in bodies):
            yield Smell("empty", Severity.BLOCK, call, "has an empty subtest, which cannot fail")
    assertions = suite.assertions(test)
    if not assertions and _catches_everything(suite, test):
        yield Smell(Masking.SWALLOWED, Severity.BLOCK, test.written, "catches every error and asserts nothing")
    if not assertions and (verdict := _returned_verdict(suite, test)):
        what = "returns its verdict instead of asserting it, and the runner ignores what a test returns"
        yield Smell("unasserted", Severity.WARN if _is_called_by_script(suite, test) else Severity.BLOCK, verdict, what)
    yield from _skips_on_failure(suite, test, assertions)
    yield from _hollow_helpers(suite, test, assertions)
    yield from _vacuous_assertions(suite, test, assertions)


def _vacuous_assertions(suite: Suite, test: TestFunction, assertions: Sequence[Assertion]) -> Iterator[Smell]:
    judged = [(assertion, smell_of(suite, test, assertion)) for assertion in assertions]
    can_fail = any(smell is None for _, smell in judged)
    sound = {id(assertion.written) for assertion, smell in judged if smell is None}
    for assertion, smell in judged:
        # Beside real assertions, a constant is a comment or a tripwire, and `a == a` is a test of equality.
        condition = assertion.condition
        stated = condition if condition.kind == "name" else settled(suite, test, condition)
        is_constant = constant_truth(stated) is not None and assertion.masking in (None, Masking.UNREACHABLE)
        is_harmless = can_fail and (is_constant or is_self_comparison(bare(condition)))
        if smell and id(assertion.written) not in sound and not is_harmless:
            yield replace(smell, severity=Severity.WARN) if _is_judged_elsewhere(suite, test, smell) else smell


def _is_judged_elsewhere(suite: Suite, test: TestFunction, smell: Smell) -> bool:
    """By the type checker, or by a script that calls the test and looks at what it returns."""
    if smell.rule == "tautology":
        source = test.node.source
        is_about_types = _TYPE_TEST.search(source) or (_ABOUT_TYPES.search(test.name) and _ANNOTATION.search(source))
        return language_of(test.path) == "typescript" and bool(is_about_types)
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
    return next((result for result, value in verdicts if value == FALSE or value.is_op(*COMPARISONS)), None)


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
        yield Smell(Masking.SKIPPED, Severity.BLOCK, assertions[0].written, MASKINGS[Masking.SKIPPED])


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
    found = [smell_of(suite, helper, assertion) for assertion in suite.assertions(helper)]
    return bool(found) and all(smell and smell.rule in ("tautology", Masking.SWALLOWED) for smell in found)
