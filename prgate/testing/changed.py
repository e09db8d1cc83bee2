"""The tests that a change adds or edits, for whoever wants to run them."""

from dataclasses import dataclass

from prgate.model.change import Change
from prgate.model.check import Shared
from prgate.testing.pairing import paired_tests


@dataclass(frozen=True)
class ChangedTest:
    path: str
    runner_id: str
    """Within the file: `TestTotals::test_sum` for pytest, `totals adds up` for Jest and kin, `TestTotal` for Go."""
    line: int
    is_new: bool


def changed_tests(shared: Shared, change: Change) -> list[ChangedTest]:
    """A test that was only moved, renamed or reformatted is not among them."""
    pairing = paired_tests(shared, change)
    found = [
        ChangedTest(new.path, pairing.head.module(new.path).dialect.runner_id(new), new.written.line, old is None)
        for old, new in pairing.written_tests()
    ]
    return sorted(found, key=lambda test: (test.path, test.line))
