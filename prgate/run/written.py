"""Which files of a change are tests, and which tests it wrote."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from prgate.code.changes import changed_code
from prgate.code.files import Role, is_documentation, is_test_code
from prgate.model.change import Change
from prgate.model.check import Shared
from prgate.policy.globs import matches
from prgate.run.report import CaseResult, Report
from prgate.run.settings import ProjectSettings
from prgate.testing.changed import changed_tests, moved_tests
from prgate.testing.files import holds_tests

_RUNNER_SETTINGS = ("{pytest,.pytest}.{ini,toml}", "{jest,vitest}.{config,setup,workspace}.*", ".mocharc.*", "*.snap")
_SHARED_SETTINGS = ("pyproject.toml", "setup.cfg", "tox.ini")
_PYTEST_SECTION = re.compile(r"^\[(?:tool[.:])?pytest\b.*?(?=^\[|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Division:
    tests: tuple[str, ...]
    """The test files that the runner can run, on either side."""
    foreign: tuple[str, ...]
    """Those that are for another runner."""
    support: tuple[str, ...]
    """Fixtures, helpers, data and the runner's settings, which any test may depend on."""
    source: tuple[str, ...]

    @property
    def test_code(self) -> tuple[str, ...]:
        return (*self.tests, *self.foreign, *self.support)


def divide(change: Change, settings: ProjectSettings) -> Division:
    tests: list[str] = []
    foreign: list[str] = []
    support, source = [], []
    for path in change.paths:
        if holds_tests(path):
            (tests if settings.can_run(path) else foreign).append(path)
        elif _role(change, path) is Role.TEST or _configures_tests(change, path):
            support.append(path)
        else:
            source.append(path)
    return Division(tuple(tests), tuple(foreign), tuple(support), tuple(source))


def _role(change: Change, path: str) -> Role:
    """A helper that the change empties is no longer told by its use, so the base has the say on what it had."""
    code = changed_code(change)
    side = code.base if change.base_tree.entry(path) else code.head
    return side.role(path)


def is_documentation_alone(change: Change) -> bool:
    return all(is_documentation(path) and not is_test_code(path) for path in change.paths)


def _configures_tests(change: Change, path: str) -> bool:
    if not matches(path, _SHARED_SETTINGS):
        return matches(path, _RUNNER_SETTINGS)
    old, new = (_PYTEST_SECTION.findall(tree.text(path) or "") for tree in (change.base_tree, change.head_tree))
    return [section.strip() for section in old] != [section.strip() for section in new]


def written_cases(shared: Shared, change: Change, cases: Iterable[CaseResult], before: Report) -> list[CaseResult]:
    """Those whose code is new or edited, and those that only running reveals, such as a new row of parameters."""
    edited = {(test.path, test.runner_id) for test in changed_tests(shared, change)}
    moved = moved_tests(shared, change)

    def is_written(case: CaseResult) -> bool:
        keys = {(case.path, case.function), (case.path, case.name)}
        is_unseen = case.id not in before.cases and (case.path in change.paths or before.load_error(case.path) is None)
        return bool(keys & edited) or (is_unseen and not keys & moved)

    return list(filter(is_written, cases))
