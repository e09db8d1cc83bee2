"""The tests that a change adds or edits, for whoever wants to run them."""

from dataclasses import dataclass

from prgate.model.change import Change
from prgate.model.check import Shared
from prgate.testing.pairing import is_edited, paired_tests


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
        ChangedTest(new.path, pairing.head.framework(new).runner_id(new), new.written.line, old is None)
        for old, new in pairing.written_tests()
    ]
    return sorted(found, key=lambda test: (test.path, test.line))


def moved_tests(shared: Shared, change: Change) -> set[tuple[str, str]]:
    """The path and runner id of each test that has a new place or name, and is otherwise as it was."""
    pairing = paired_tests(shared, change)
    return {
        (new.path, pairing.head.framework(new).runner_id(new))
        for old, new in pairing.kept
        if old.is_test
        and (old.path, old.scope, old.name) != (new.path, new.scope, new.name)
        and not is_edited(old, new)
    }
