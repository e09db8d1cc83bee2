"""The job in which a project's CI runs its tests, and what that job does first."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from prgate.cli.onboarding.workflows import OURS, Job, Workflow
from prgate.code.config import table
from prgate.code.shell import ShellCommand, commands_in
from prgate.run.detection import is_below
from prgate.system.data import bundled

_ABOUT_TESTS = re.compile(r"(?<![a-z])(?:tests?|tox|nox|verify)(?![a-z])")
_OTHER_KINDS = re.compile(
    r"e2e|end.to.end|playwright|cypress|browser|integration|docs|release|publish|bench|lint", re.I
)


@dataclass(frozen=True)
class CiCommand:
    shell: ShellCommand
    folder: str
    """From the top of the repository."""
    env: Mapping[str, Any]

    @property
    def is_literal(self) -> bool:
        """It means the same outside CI."""
        return "$" not in self.shell.text and not self.shell.written and not self.shell.ignored


@dataclass(frozen=True)
class CiJob:
    file: str
    job: Job
    before: Sequence[CiCommand]
    """What runs before the tests."""
    tests: CiCommand

    @property
    def env(self) -> dict[str, str]:
        """Less the variables that only GitHub can fill in, such as secrets."""
        given = dict(variable.split("=", 1) for variable in self.tests.shell.variables if "=" in variable)
        variables = {**self.tests.env, **given}.items()
        return {name: value for name, value in variables if isinstance(value, str) and "$" not in value}


def job_for(workflows: Sequence[Workflow], runner: str, directory: str) -> CiJob | None:
    """Of those that run tests of its kind, the plainest that pull requests start."""
    found: dict[tuple[int, ...], CiJob] = {}
    for workflow in (workflow for workflow in workflows if workflow.file not in OURS):
        for job in workflow.jobs:
            commands = list(_commands(job))
            running = [
                step for step in commands if _runs_tests(step, runner) and is_below(step.folder, f"{directory}/")
            ]
            if running:
                tests = min(running, key=lambda command: command.shell.program != runner)
                rank = (
                    bool(_OTHER_KINDS.search(" ".join((workflow.file, *job.names)))),
                    "pull_request" not in workflow.triggers,
                    tests.folder != directory,
                    tests.shell.program != runner,
                    not _ABOUT_TESTS.search(" ".join(job.names).lower()),
                    len(commands),
                )
                found.setdefault(rank, CiJob(workflow.file, job, commands[: commands.index(tests)], tests))
    return found[min(found)] if found else None


def _commands(job: Job) -> Iterator[CiCommand]:
    """A step with a condition is for some other system or occasion, as far as can be told."""
    defaults = {**table(job.workflow, "defaults", "run"), **table(job.document, "defaults", "run")}
    for step in job.steps:
        start = str(step.get("working-directory") or defaults.get("working-directory", ""))
        env = {**table(job.workflow, "env"), **table(job.document, "env"), **table(step, "env")}
        for command in commands_in(str(step.get("run", ""))):
            if command.words and command.folder is not None and ("if" not in step or "test" in command.text):
                yield CiCommand(
                    command, posixpath.normpath(posixpath.join(start, command.folder)).removesuffix("."), env
                )


def _runs_tests(command: CiCommand, runner: str) -> bool:
    shell = command.shell
    if shell.program in ("pytest", "jest", "vitest", "mocha"):
        return shell.program == runner
    is_installing = not {"install", "sync", "add", "ci"}.isdisjoint(shell.words)
    launchers = {posixpath.basename(stage[0]) for stage in shell.stages if stage}
    toolchains = bundled("toolchains.yml").values()
    others = {program for chain in toolchains if runner not in chain["runners"] for program in chain["programs"]}
    own = {program for chain in toolchains if runner in chain["runners"] for program in chain["programs"]}
    could_be = launchers & {*own, "make", "just", "task", "bash", "sh"} or shell.words[0].startswith("./")
    return bool(could_be and _ABOUT_TESTS.search(shell.text)) and not is_installing and not launchers & others
