"""Whether any of the change's own tests fails without it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from prgate.model.wording import count
from prgate.run.findings import names
from prgate.run.report import CaseResult, CaseState, Selection
from prgate.run.trials import BASE, HEAD, NEW_TESTS_ON_BASE, Trials, files_of, only

_PATIENCE = 10


@dataclass(frozen=True)
class Proof:
    """What became, on the base, of tests that pass at head."""

    proving: Sequence[CaseResult] = field(default_factory=tuple)
    """They fail every time without the change, and pass again with it."""
    new_name_only: Sequence[CaseResult] = field(default_factory=tuple)
    passing: Sequence[CaseResult] = field(default_factory=tuple)
    flaky: Sequence[CaseResult] = field(default_factory=tuple)
    why_untried: str | None = None
    """What is wrong with the base's environment, where failing proves nothing."""

    def sentences(self) -> Iterator[str]:
        if self.proving:
            fail = new_tests(self.proving, "fails", "fail")
            yield f"{fail} without this change, {self._how()}: {names(self.proving, 3)}."
        if self.new_name_only:
            cannot = new_tests(self.new_name_only, "passes, and cannot", "pass, and cannot")
            yield f"{cannot} be collected or run without this change, which shows only that a name is new."

    def _how(self) -> str:
        asserted = sum(case.state is CaseState.FAILED for case in self.proving)
        if asserted == len(self.proving):
            return "on an assertion"
        if not asserted:
            return "with an error"
        return f"{asserted} on an assertion and {len(self.proving) - asserted} with an error"


def new_tests(cases: Sequence[CaseResult], singular: str, plural: str) -> str:
    return f"{count(len(cases), 'new test')} {singular if len(cases) == 1 else plural}"


def tried_on_base(trials: Trials, passing: Sequence[CaseResult]) -> Proof:
    if not passing:
        return Proof()
    # With a time limit, since a hang can be the very fault that the change fixes.
    selection = only(passing, _PATIENCE * (1 + sum(case.seconds for case in passing)))
    if why := _why_untried(trials, passing, selection):
        return Proof(why_untried=why)
    report = trials.run(NEW_TESTS_ON_BASE, selection)
    failed = [found for case in passing if (found := report.failing(case))]
    real = [case for case in failed if case.state is not CaseState.UNNAMED]
    steady = trials.steady_failures(NEW_TESTS_ON_BASE, selection, real)
    if steady:
        # Alone, as they ran on the base: a test that needs the ones before it would fail on either side.
        again = trials.run(HEAD, only(steady), attempt=1)
        steady = [case for case in steady if again.passed(case.id)]
    return Proof(
        proving=steady,
        new_name_only=[case for case in failed if case.state is CaseState.UNNAMED],
        passing=[case for case in passing if report.passed(case.id)],
        flaky=[case for case in real if case not in steady],
    )


def _why_untried(trials: Trials, passing: Sequence[CaseResult], selection: Selection) -> str | None:
    report = trials.run(NEW_TESTS_ON_BASE, selection)
    details = (found.detail for case in passing if (found := report.failing(case)))
    if fault := next(filter(None, map(trials.workspace.environment_fault, details)), None):
        return fault
    return trials.run(BASE, Selection(files_of(passing))).failure if report.failure and not report.cases else None
