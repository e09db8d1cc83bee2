"""The runs that new-tests and old-tests share: either side's tests on either side's source."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Unexamined
from prgate.run.copy import Copy
from prgate.run.report import Case, Report, Selection
from prgate.run.runners import go, javascript, junit, pytest
from prgate.run.workspace import SetupError, Side, Workspace, workspace_of
from prgate.run.written import divide, written_cases

_RUNNERS = {"pytest": pytest.run, "jest": javascript.run, "vitest": javascript.run, "go": go.run, "junit": junit.run}
_REPEATS = (1, 2)
# A coin falls the same way three times in one try of eight.
_REPEATS_BY_CHANCE = (1, 2, 3, 4, 5, 6)
_CHANCE = re.compile(r"random|\brand\.|\bsecrets\.|uuid4|time_ns|\btime\(\)|microsecond")


@dataclass(frozen=True)
class Mix:
    source: Side
    tests: Side


HEAD, BASE = Mix("head", "head"), Mix("base", "base")
NEW_TESTS_ON_BASE, OLD_TESTS_ON_HEAD = Mix("base", "head"), Mix("head", "base")


def trials_of(context: CheckContext) -> "Trials":
    return context.shared.get("trials", lambda: Trials(context))


def run_in(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    return _RUNNERS[str(workspace.settings.runner)](workspace, copy, selection)


def only(cases: Iterable[Case], test_seconds: float | None = None) -> Selection:
    chosen = list(cases)
    return Selection(files_of(chosen), tuple(sorted(case.id for case in chosen)), test_seconds)


def files_of(cases: Iterable[Case]) -> tuple[str, ...]:
    return tuple(sorted({case.path for case in cases}))


class Trials:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self.workspace = workspace_of(context)
        self.paths = divide(context.change, self.workspace.settings)
        self._reports: dict[tuple[Mix, Selection, int], Report | PrgateError] = {}

    def run(self, mix: Mix, selection: Selection, attempt: int = 0) -> Report:
        """Each `attempt` is made once, however many checks ask for it, and even if it hangs."""
        runner = str(self.workspace.settings.runner)
        borrowed = self.paths.test_code if mix.source != mix.tests else ()
        mix = mix if borrowed else Mix(mix.source, mix.source)
        selection = replace(selection, borrowed=borrowed) if runner != "junit" else Selection()
        report: Report | PrgateError
        if (mix, selection, attempt) not in self._reports:
            try:
                with self.workspace.copy(mix.source, borrowed) as copy:
                    report = run_in(self.workspace, copy, selection)
            except SetupError as error:
                if mix.source == "head":
                    raise
                # The change may be the very one that fixes it.
                report = Report(failure=str(error))
            except PrgateError as error:
                report = error
            self._reports[mix, selection, attempt] = report
        if isinstance(report := self._reports[mix, selection, attempt], PrgateError):
            raise report
        return report

    @cached_property
    def touched(self) -> Selection:
        """The tests that the change's test code can affect."""
        return Selection() if self.paths.support else Selection(self.paths.tests)

    @cached_property
    def at_head(self) -> Report:
        """The touched tests, as the change leaves them."""
        is_any_left = self.paths.support or any(map(self._context.change.head_tree.entry, self.paths.tests))
        return self.run(HEAD, self.touched) if is_any_left else Report()

    @cached_property
    def at_base(self) -> Report:
        """The changed test files as they were; where only their support changes, every test."""
        is_new = self.paths.tests and not any(map(self._context.change.base_tree.entry, self.paths.tests))
        if is_new and self.workspace.settings.runner != "junit":
            return Report()
        return self.run(BASE, Selection(self.paths.tests))

    @cached_property
    def written(self) -> list[Case]:
        """The new and the edited tests, with their results at head."""
        is_whole = not self.paths.tests or self.workspace.settings.runner == "junit"
        cases = [case for case in self.at_head.cases.values() if is_whole or case.path in self.paths.tests]
        return written_cases(self._context.shared, self._context.change, cases, self.at_base) if cases else []

    def steady_failures(self, mix: Mix, selection: Selection, failed: Collection[Case]) -> list[Case]:
        """Those of `failed` that fail every time. The others are flaky."""
        if not failed:
            return []
        texts = (self.workspace.tree(mix.tests).text(path) or "" for path in files_of(failed))
        repeats = _REPEATS_BY_CHANCE if any(map(_CHANCE.search, texts)) else _REPEATS
        alone = [self.run(mix, only(failed, selection.test_seconds), attempt) for attempt in repeats]
        # One that always passes alone may be broken by the tests before it, so it gets their company again.
        in_company = [case for case in failed if not any(report.failing(case) for report in alone)]
        for attempt in _REPEATS:
            in_company = [case for case in in_company if self.run(mix, selection, attempt).failing(case)]
        return [case for case in failed if case in in_company or all(report.failing(case) for report in alone)]

    def refuse_broken_environment(self, outputs: Iterable[str]) -> None:
        for output in outputs:
            if fault := self.workspace.environment_fault(output):
                raise PrgateError(f"the tests cannot run here: {fault}")

    def foreign_files(self) -> Iterator[Unexamined]:
        runner = self.workspace.settings.runner
        reason = f"not run by {runner}" if runner else "no runner is known: give the policy's `tests` a `command`"
        return (Unexamined(path, reason) for path in self.paths.foreign if self._context.change.head_tree.entry(path))
