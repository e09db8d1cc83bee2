"""The runs that new-tests and old-tests share: either side's tests on either side's source."""

import math
import re
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Unexamined
from prgate.run.copy import Copy
from prgate.run.coverage import Coverage, added_lines
from prgate.run.faults import RAISE_THE_LIMIT, OverrunError, SetupError, is_late
from prgate.run.installation import Side
from prgate.run.report import CaseResult, Report, Selection
from prgate.run.runners import cargo, go, javascript, junit, node, pytest
from prgate.run.workspace import Workspace, workspace_of
from prgate.run.written import Division, divide, written_cases

_RUNNERS = {
    "pytest": pytest.run,
    "jest": javascript.run,
    "vitest": javascript.run,
    "go": go.run,
    "cargo": cargo.run,
    "mocha": node.run_mocha,
    "node": node.run_node,
}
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
    settings, started = workspace.settings, time.monotonic()
    copy.seconds = math.ceil(selection.seconds) if selection.seconds else copy.seconds
    run = junit.run if settings.command else _RUNNERS[str(settings.runner)]
    try:
        report = run(workspace, copy, selection)
    except OverrunError as error:
        if not is_late(str(error)):
            raise
        if not selection.seconds:
            raise OverrunError(f"{error} ({RAISE_THE_LIMIT})") from error
        report = Report(overrun=str(error))
    cases = {id: case.within_bounds() for id, case in report.cases.items() if not settings.is_nested(case.path)}
    return replace(report, cases=cases, seconds=time.monotonic() - started)


def only(cases: Iterable[CaseResult], test_seconds: float | None = None) -> Selection:
    chosen = list(cases)
    return Selection(files_of(chosen), tuple(sorted(case.id for case in chosen)), test_seconds)


def files_of(cases: Iterable[CaseResult]) -> tuple[str, ...]:
    return tuple(sorted({case.path for case in cases}))


def _with_inline_tests(paths: Division, workspace: Workspace) -> Division:
    """A file of Rust whose test modules change is both source and test."""
    base, head = workspace.tree("base"), workspace.tree("head")
    own = filter(workspace.settings.can_run, paths.source) if workspace.settings.runner == "cargo" else ()
    mixed = [path for path in own if cargo.inline_tests(base, path) != cargo.inline_tests(head, path)]
    return replace(paths, tests=(*paths.tests, *mixed))


class Trials:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self.workspace = workspace_of(context)
        self.paths = _with_inline_tests(divide(context.change, self.workspace.settings), self.workspace)
        self._reports: dict[tuple[Mix, Selection, int], Report | PrgateError] = {}

    def run(self, mix: Mix, selection: Selection, attempt: int = 0) -> Report:
        """Each `attempt` is made once, however many checks ask for it, and even if it hangs."""
        borrowed = self.paths.test_code if mix.source != mix.tests else ()
        mix = mix if borrowed else Mix(mix.source, mix.source)
        selection = Selection() if self.workspace.settings.command else replace(selection, borrowed=borrowed)
        if mix.source == "head" and not attempt and not selection.ids and self.workspace.settings.runner == "pytest":
            selection = replace(selection, covered=tuple(added_lines(self._context.change)))
        if mix == BASE and self._is_new_project:
            return Report()
        report: Report | PrgateError
        if (mix, selection, attempt) not in self._reports:
            try:
                with self.workspace.copy(mix.source, borrowed) as copy:
                    for path in set(borrowed) & set(self.paths.source):
                        cargo.transplant_tests(copy, path, *map(self.workspace.tree, (mix.source, mix.tests)))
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

    def coverage(self) -> Coverage:
        """Of the tests as the change leaves them, from whichever runs have been made. It starts none."""
        found = Coverage()
        for (mix, _, _), report in self._reports.items():
            if isinstance(report, Report) and mix == HEAD:
                found = found.joined(report.coverage)
            elif isinstance(report, Report) and not self.paths.support:
                found = found.joined(report.coverage.without(self.paths.tests))
        return found

    @cached_property
    def _is_new_project(self) -> bool:
        change, directory = self._context.change, self.workspace.settings.directory
        return bool(change.head_tree.children(directory)) and not change.base_tree.children(directory)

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
        return self._touched_on_base(only_lists=False)

    def _touched_on_base(self, only_lists: bool) -> Report:
        is_new = self.paths.tests and not any(map(self._context.change.base_tree.entry, self.paths.tests))
        if is_new and self.workspace.settings.is_selective:
            return Report()
        return self.run(BASE, Selection(self.paths.tests, only_lists=only_lists))

    @cached_property
    def written(self) -> list[CaseResult]:
        """The new and the edited tests, with their results at head."""
        is_whole = not self.paths.tests or bool(self.workspace.settings.command)
        cases = [case for case in self.at_head.cases.values() if is_whole or case.path in self.paths.tests]
        if not cases:
            return []
        before = self._touched_on_base(only_lists=self.workspace.settings.runner == "pytest")
        return written_cases(self._context.shared, self._context.change, cases, before)

    def steady_failures(self, mix: Mix, selection: Selection, failed: Collection[CaseResult]) -> list[CaseResult]:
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
