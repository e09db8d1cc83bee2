"""What the checks on tests observed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from prgate.model.facts import Facts

TestStates = Mapping[str, Mapping[str, str]]
"""Whether each test "passed", "failed" or was "skipped" at head, by file and function."""


@dataclass(frozen=True)
class TestName:
    path: str = ""
    function: str = ""
    """As the runner calls it, without parameters: `TestCart::test_sum`, `cart adds up`, `TestTotal`."""
    line: int | None = None


@dataclass(frozen=True)
class NewTests(Facts):
    CHECK = "new-tests"

    tests: TestStates = field(default_factory=dict)
    """Every test that was run, old neighbours included."""
    proves_change: bool = False
    """Some test is in `proving`."""
    proving: tuple[TestName, ...] = ()
    """They pass at head, fail on the base, and run the real code."""
    new_name_only: tuple[TestName, ...] = ()
    """They pass at head, and the base lacks a name that they use, which says nothing about behaviour."""
    passing_on_base: tuple[TestName, ...] = ()
    """New or edited, and seen to pass without the change too."""
    failed: tuple[TestName, ...] = ()
    """New or edited, and failing every time at head."""
    skipped: tuple[TestName, ...] = ()
    """New or edited, and skipped at head."""


@dataclass(frozen=True)
class OldTests(Facts):
    CHECK = "old-tests"

    tests: TestStates = field(default_factory=dict)
    broken: tuple[TestName, ...] = ()
    """They pass on the base and fail on the new code, whether or not the change then edits them."""


@dataclass(frozen=True)
class TestEdits(Facts):
    """Read from the source, so known without running anything. Moved and reformatted tests are in no list."""

    CHECK = "weakened-tests"

    added: tuple[TestName, ...] = ()
    edited: tuple[TestName, ...] = ()
    removed: tuple[TestName, ...] = ()
    edited_expectations: tuple[TestName, ...] = ()
    """Tests and snapshots that expect another value, less those that only follow a rename or a rewording."""
