"""Runs the base's tests on the new code: those that can reach the change first, and the rest while time remains."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from prgate.code.changes import changed_code
from prgate.model.errors import PrgateError
from prgate.run.faults import RAISE_THE_LIMIT
from prgate.run.report import Report, Selection
from prgate.run.trials import OLD_TESTS_ON_HEAD, Trials, files_of
from prgate.testing.files import holds_tests, is_setup_file

# Some runners report nothing when they are stopped, so the nearest tests get a run of their own.
_FIRST_BATCH = 20
_GROWTH = 4
_MOST_FILES_FOLLOWED = 100


@dataclass(frozen=True)
class Progress:
    report: Report
    is_whole: bool = True
    unfinished: Collection[str] = ()
    """The test files for which the time ran out."""
    reaching: Collection[str] = ()

    @property
    def selection(self) -> Selection:
        """What can be run again within the time."""
        return Selection() if self.is_whole else Selection(files_of(self.report.cases.values()))


@dataclass
class _Budget:
    """One for all projects, so that a change to what they all use does not take the sum of their limits."""

    spent: float = 0


def run_old_tests(trials: Trials) -> Progress:
    settings = trials.workspace.settings
    base = trials.workspace.change.base_tree
    tests = [path for path in base.paths if settings.can_run(path) and holds_tests(path)]
    if not settings.is_selective:
        return Progress(trials.run(OLD_TESTS_ON_HEAD, Selection()))
    budget = trials.workspace.project.whole.shared.get("time for old tests", _Budget)
    is_edited = any(map(settings.can_run, trials.workspace.change.paths))
    deadline = settings.seconds + (budget.spent if is_edited else 0)
    reaching = _reaching(trials, tests)
    report, done = Report(), set[str]()
    for files, without in _batches(reaching, tests):
        if budget.spent >= deadline:
            break
        part = trials.run(OLD_TESTS_ON_HEAD, Selection(files, without=without, seconds=deadline - budget.spent))
        budget.spent += part.seconds
        report = report.joined(part)
        if part.overrun:
            # Nothing tells this from a change that makes its tests hang.
            if is_edited and not done and (part.is_stuck or not report.cases):
                raise PrgateError(f"{part.overrun} ({RAISE_THE_LIMIT})")
            done.update(set(files_of(part.cases.values())) - {part.interrupted})
            break
        if not files:
            return Progress(report)
        done.update(files)
    return Progress(report, False, [path for path in tests if path not in done], reaching)


def _batches(reaching: Sequence[str], tests: Sequence[str]) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The files to run, and last those to leave out of the whole suite: a runner may collect more than is known."""
    start, size = 0, _FIRST_BATCH
    while start < len(reaching) and (len(reaching) < len(tests) or start + size < len(reaching)):
        yield tuple(reaching[start : start + size]), ()
        start, size = start + size, size * _GROWTH
    yield (), tuple(reaching[:start])


def _reaching(trials: Trials, tests: Sequence[str]) -> list[str]:
    """Through imports, nearest first. Reading cannot see a test that comes in by a route or a command line."""
    change = trials.workspace.change
    base = changed_code(change).base
    reached = [path for path in change.paths if change.base_tree.entry(path)]
    known, around = set(tests), []
    followed = 0
    for path in reached:
        folder = posixpath.dirname(path)
        if is_setup_file(path):
            around += [test for test in tests if test.startswith(folder)]
        elif path not in known and followed < _MOST_FILES_FOLLOWED:
            followed += 1
            siblings = [test for test in tests if path.endswith(".go") and posixpath.dirname(test) == folder]
            reached += [other for other in dict.fromkeys((*siblings, *base.importers(path))) if other not in reached]
    return [path for path in dict.fromkeys((*reached, *around)) if path in known]
