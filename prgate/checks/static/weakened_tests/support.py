"""Fixtures, set-up and helpers that start to skip the tests that use them, or to hide their failures."""

from collections.abc import Iterator

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.skip_conditions import is_for_environment
from prgate.testing.model import Mark, TestFunction
from prgate.testing.pairing import Pairing
from prgate.testing.suite import Suite

_PICKED = "the tests that it picks ran"


def weakened_support(pairing: Pairing) -> Iterator[Loss]:
    for old, new in pairing.support():
        yield from _new_skips(pairing, old, new)
        if _starts_masking(pairing, old, new):
            yield Loss("loosened", new.path, new.written.line, new.name, "a failure counts", "it is caught")


def _new_skips(pairing: Pairing, old: TestFunction | None, new: TestFunction) -> Iterator[Loss]:
    """A test file's own set-up is judged with each of its tests, and not here."""
    if new.is_setup and pairing.head.holds_tests(new.path):
        return
    skips = _skips(pairing.head, new)
    if not skips or (old and len(_skips(pairing.base, old)) >= len(skips)):
        return
    written = skips[-1].written
    if new.is_setup:
        yield Loss("deselected", new.path, written.line, "autouse", _PICKED, f"autouse {written.text}")
        return
    for _, test in pairing.tests_naming([new.name], new.path):
        if new.name in _names_used(pairing.head, test):
            yield Loss("skipped", new.path, written.line, test.name, "runs", written.text)


def _starts_masking(pairing: Pairing, old: TestFunction | None, new: TestFunction) -> bool:
    """A new wrapper shows in the tests that are edited to use it."""
    if not (old or new.is_setup) or not pairing.head.masking_by(new) or (old and pairing.base.masking_by(old)):
        return False
    return new.is_setup or any(_is_masked(pairing, *pair) for pair in pairing.tests_naming([new.name], new.path))


def _skips(suite: Suite, function: TestFunction) -> list[Mark]:
    """One in an error handler is for a service that cannot be reached."""
    marks = (mark for mark in suite.flow(function).marks if mark.kind in ("skip", "xfail"))
    plain = (mark for mark in marks if not any(condition.kind in ("handler", "case") for condition in mark.conditions))
    return [mark for mark in plain if not is_for_environment(suite, function, mark)]


def _names_used(suite: Suite, test: TestFunction) -> set[str]:
    called = (suite.helper(test, call.written) for call in suite.flow(test).calls if not call.guards)
    return {function.name for function in (*suite.fixtures(test), *called) if function}


def _is_masked(pairing: Pairing, old: TestFunction, new: TestFunction) -> bool:
    before, after = pairing.base.assertions(old), pairing.head.assertions(new)
    return sum(bool(found.masking) for found in after) > sum(bool(found.masking) for found in before)
