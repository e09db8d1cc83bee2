"""What the checks on tests observed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from prgate.model.facts import Facts

TestStates = Mapping[str, Mapping[str, str]]
"""Whether each test "passed", "failed" or was "skipped" at head, by file and function."""


@dataclass(frozen=True)
class NewTests(Facts):
    CHECK = "new-tests"

    tests: TestStates = field(default_factory=dict)
    proves_change: bool = False
    """A new test passes at head and fails on the base."""


@dataclass(frozen=True)
class OldTests(Facts):
    CHECK = "old-tests"

    tests: TestStates = field(default_factory=dict)
