"""What is asked of a test runner and what it answers, whichever runner it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from prgate.run.coverage import Coverage, Line

# Results travel from the untrusted workflow in an artifact of limited size.
_MOST_FACTS = 10_000
_MOST_LINES = 10**7
_MOST_SECONDS = 24 * 3600


class CaseState(StrEnum):
    PASSED = "passed"
    SKIPPED = "skipped"
    FAILED = "failed"
    """On an assertion."""
    RAISED = "raised"
    UNNAMED = "unnamed"
    """It uses a name that does not exist, which says nothing about behaviour."""


@dataclass(frozen=True)
class CaseResult:
    path: str
    """Empty where the runner does not tell."""
    name: str
    state: CaseState
    detail: str = ""
    line: int | None = None
    seconds: float = 0

    @property
    def id(self) -> str:
        return f"{self.path}::{self.name}"

    @property
    def function(self) -> str:
        """Its name without the parameters of this one case."""
        is_go = self.path.endswith(".go")
        return self.name.partition("/" if is_go else "[")[0] or self.name

    def within_bounds(self) -> "CaseResult":
        """The code under review writes the report, and may have stopped or turned back the clock."""
        line = self.line if self.line and 0 < self.line < _MOST_LINES else None
        return replace(self, line=line, seconds=self.seconds if 0 <= self.seconds < _MOST_SECONDS else 0)

    @property
    def passed(self) -> bool:
        return self.state is CaseState.PASSED

    @property
    def failed(self) -> bool:
        return self.state not in (CaseState.PASSED, CaseState.SKIPPED)


@dataclass(frozen=True)
class Selection:
    """A runner may run more than this."""

    files: tuple[str, ...] = ()
    """Empty for the whole suite."""
    ids: tuple[str, ...] = ()
    test_seconds: float | None = None
    borrowed: tuple[str, ...] = ()
    """Test code written for the other side, which may use names that this side lacks."""
    without: tuple[str, ...] = ()
    """Files to leave out of the whole suite."""
    seconds: float | None = None
    """A budget. A run that spends it reports what it learnt, where any other is an error."""
    only_lists: bool = False
    """The tests' names are enough. A runner that can list them reports them as skipped."""
    covered: tuple[Line, ...] = ()
    """The lines of which to learn which tests run them."""


@dataclass(frozen=True)
class Report:
    cases: Mapping[str, CaseResult] = field(default_factory=dict)
    unloadable: Mapping[str, str] = field(default_factory=dict)
    """Why each file or folder could not be imported or compiled."""
    failure: str | None = None
    """The runner's output, if it stopped before its end."""
    overrun: str | None = None
    """How it spent its budget, if it did."""
    interrupted: str | None = None
    """The file that was running then."""
    is_stuck: bool = False
    """Whether one test had taken most of the budget."""
    seconds: float = field(default=0, compare=False)
    coverage: Coverage = field(default_factory=Coverage, compare=False)

    def joined(self, other: "Report") -> "Report":
        cases, unloadable = {**self.cases, **other.cases}, {**self.unloadable, **other.unloadable}
        return Report(cases, unloadable, self.failure or other.failure)

    def passed(self, id: str) -> bool:
        return id in self.cases and self.cases[id].passed

    def load_error(self, path: str) -> str | None:
        above = (why for place, why in self.unloadable.items() if place == "." or f"{path}/".startswith(f"{place}/"))
        return next(above, None if self.cases else self.failure)

    def failing(self, case: CaseResult) -> CaseResult | None:
        """How another run's test fails in this one, if it does."""
        if found := self.cases.get(case.id):
            return found if found.failed else None
        why = self.load_error(case.path)
        return None if why is None else replace(case, state=CaseState.UNNAMED, detail=why)


def by_id(cases: Iterable[CaseResult]) -> dict[str, CaseResult]:
    """Most runners let two tests share a name."""
    found: dict[str, CaseResult] = {}
    repeats: dict[str, int] = {}
    for case in cases:
        repeats[case.id] = number = repeats.get(case.id, 0) + 1
        named = case if number == 1 else replace(case, name=f"{case.name}[{number}]")
        found[named.id] = named
    return found


def as_facts(cases: Iterable[CaseResult]) -> dict[str, dict[str, str]]:
    """For the review stage: "passed", "failed" or "skipped", by file and function."""
    facts: dict[str, dict[str, str]] = {}
    for case in sorted(cases, key=lambda case: (case.failed, case.passed))[-_MOST_FACTS:]:
        facts.setdefault(case.path, {})[case.function] = "failed" if case.failed else case.state.value
    return facts
