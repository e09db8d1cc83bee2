"""Tries a policy's `tests` on the working tree: the setup, the services, and a few tests of each project."""

from collections.abc import Iterator
from pathlib import Path

from prgate.cli.onboarding.diagnosis import Diagnosis, Health
from prgate.model.check import CheckContext, Execution, Shared
from prgate.model.errors import PrgateError
from prgate.model.policy import Policy
from prgate.model.wording import count
from prgate.run.faults import beginning
from prgate.run.report import Report, Selection
from prgate.run.trials import run_in
from prgate.run.workspace import ProjectScope, Workspace, projects_of
from prgate.system.git.change import open_change
from prgate.testing.files import holds_tests

_FILES_TRIED = 5


def try_tests(root: Path, policy: Policy) -> Iterator[Diagnosis]:
    with open_change(root, "HEAD") as change:
        context = CheckContext(change, policy, (), Shared(), Execution())
        said: set[str] = set()
        try:
            for settings in projects_of(context):
                try:
                    health, text = _tried(Workspace(context, ProjectScope(settings, context)))
                except PrgateError as error:
                    health, text = Health.FAIL, str(error)
                # Projects that share a setup share its failure.
                if health is not Health.FAIL or text not in said:
                    yield Diagnosis(health, "tests", f"{settings.directory or 'the top folder'}: {text}")
                said.add(text)
        finally:
            context.shared.close()


def _tried(workspace: Workspace) -> tuple[Health, str]:
    settings = workspace.settings
    if not settings.runner:
        raise PrgateError("no test runner was found: name one in `tests.runner`, or give `tests.command`")
    files = sorted(path for path in workspace.tree("head").paths if settings.can_run(path) and holds_tests(path))
    report = _run(workspace, tuple(files[:: max(1, len(files) // _FILES_TRIED)][:_FILES_TRIED]))
    if settings.is_selective and report == Report():
        report = _run(workspace, ())
    passed = sum(case.passed for case in report.cases.values())
    failed = [case.detail or case.id for case in report.cases.values() if case.failed]
    problems = [*filter(None, [report.failure]), *report.unloadable.values(), *failed]
    if fault := next(filter(None, map(workspace.environment_fault, problems)), None):
        raise PrgateError(f"the tests cannot run: {fault}")
    if not passed and not problems:
        raise PrgateError(f"{settings.runner} ran no test: check `tests.directory` and `tests.arguments`")
    if not passed or report.failure or len(problems) > passed:
        advice = "see what they lack in `tests.setup`, `tests.env` or `tests.services`"
        raise PrgateError(f"{count(passed, 'test')} passed and others did not: {advice}\n{beginning(problems[0])}")
    worked = f"{settings.runner} works, and {count(passed, 'test')} of a sample passed"
    if problems:
        return Health.WARN, f"{worked}; {len(problems)} did not:\n{beginning(problems[0], lines=4)}"
    return Health.OK, worked


def _run(workspace: Workspace, files: tuple[str, ...]) -> Report:
    with workspace.copy("head") as copy:
        return run_in(workspace, copy, Selection(files))
