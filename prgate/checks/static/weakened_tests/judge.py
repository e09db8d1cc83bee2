"""Gathers every way in which a change weakens its tests."""

from collections.abc import Iterable, Sequence

from prgate.checks.static.weakened_tests.detection import new_test_detection
from prgate.checks.static.weakened_tests.doctests import weakened_examples
from prgate.checks.static.weakened_tests.findings import findings_of, special_cases
from prgate.checks.static.weakened_tests.loss import Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.checks.static.weakened_tests.selection import configured_out
from prgate.checks.static.weakened_tests.snapshots import edited_snapshots
from prgate.checks.static.weakened_tests.unread_tests import deleted_test_files
from prgate.model.check import CheckContext
from prgate.model.facts.tests import TestEdits, TestName
from prgate.model.finding import Result
from prgate.system.facts import stored
from prgate.testing.model import TestFunction
from prgate.testing.names import named
from prgate.testing.pairing import Pairing, paired_tests
from prgate.testing.rigged import rigged_tests
from prgate.testing.suite import Suite


def judge_weakening(context: CheckContext) -> Result:
    change = context.change
    pairing, product = paired_tests(context.shared, change), ProductChange(change)
    rigged = rigged_tests(context.shared, change)
    with pairing.turn:
        deselected, unread = configured_out(change, pairing)
        losses = [
            *_in_tests(pairing, product),
            *edited_snapshots(change, pairing.head, product),
            *weakened_examples(change, product),
            *deleted_test_files(change, pairing),
            *deselected,
        ]
        facts = _facts(pairing, losses)
    answers = special_cases(rigged, lambda path: pairing.head.codebase.source(path).lines)
    findings = (*answers, *findings_of(losses), *new_test_detection(change))
    return Result(findings, tuple(dict.fromkeys((*pairing.unexamined, *unread))), facts=stored(facts))


def _in_tests(pairing: Pairing, product: ProductChange) -> Iterable[Loss]:
    if not pairing.files:
        return ()
    from prgate.checks.static.weakened_tests.in_tests import losses_in_tests

    return losses_in_tests(pairing, product)


def _facts(pairing: Pairing, losses: Sequence[Loss]) -> TestEdits:
    written = list(pairing.written_tests())
    edits = (loss for loss in losses if loss.rule == "expectation" and not loss.follows)
    return TestEdits(
        added=_names(pairing.head, (new for old, new in written if not old)),
        edited=_names(pairing.head, (new for old, new in written if old)),
        removed=_names(pairing.base, (old for old in pairing.removed if old.is_test)),
        edited_expectations=named(TestName(loss.path, loss.name.partition(": ")[0], loss.line) for loss in edits),
    )


def _names(suite: Suite, tests: Iterable[TestFunction]) -> tuple[TestName, ...]:
    return named(TestName(test.path, suite.framework(test).runner_id(test), test.written.line) for test in tests)
