"""Puts what was learnt together as the policy's `tests`."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from prgate.cli.onboarding.learning.ci import CiCommand, CiJob, job_for
from prgate.cli.onboarding.learning.installs import install_for
from prgate.cli.onboarding.learning.services import services_of
from prgate.cli.onboarding.learning.toolchain import python_version
from prgate.cli.onboarding.workflows import Workflow
from prgate.code.files import Role, role_by_path
from prgate.model.change import Tree
from prgate.model.wording import code, listing
from prgate.run.detection import detect_projects, runs_javascript

_ARRANGES_FILES = ("mkdir", "cp", "touch", "ln")
_PREPARES_DATA = re.compile(r"migrat|alembic|prestart|seed|createdb|psql|db[:_ -]?(?:push|init|setup|upgrade)")
_GENERATES = re.compile(r"generate|codegen|compile_?(?:messages|_catalog)|pybabel compile|collectstatic")
_BUILDS = re.compile(r"(?:npm|pnpm|yarn|bun) .*\bbuild\b")
_LAUNCHER = re.compile(r"^(?:uv|poetry|pdm|pipenv) run (?:--(?:frozen|locked|no-sync) )*")
# GitHub's shell is Bash, which also reads a script that names no interpreter. A setup's is the plain one.
_NEEDS_BASH = re.compile(r"^[^\s=]*/|\{[^{}]*,[^{}]*\}")
_MANAGER = re.compile(r"^(?:pnpm|yarn|bun)\b")
_FETCHED_MANAGER = re.compile(r"npx --yes (?:corepack )?\S+")
# These are about the log, or about the machine that CI runs on.
_NOT_FOR_TESTS = re.compile(r"(?i).*colou?rs?|CI|(?:PIP|UV|TOX|NODE|PYTHON|GO|JAVA)_?(?:VERSION|DISABLE|NO_|SYSTEM).*")


@dataclass
class Proposal:
    projects: list[dict[str, Any]] = field(default_factory=list)
    has_read_ci: bool = False
    notes: list[str] = field(default_factory=list)
    """What CI does and the policy does not."""

    @property
    def tests(self) -> dict[str, Any]:
        """A workspace's setup stands once, above its packages."""
        if len(self.projects) == 1 and "workspace" not in self.projects[0]:
            return self.projects[0]
        packages = (project for project in self.projects if "workspace" in project)
        shared = next(((package["workspace"], package["setup"]) for package in packages), None)
        entries = [_entry(project, shared) for project in self.projects]
        return _filled({"directory": shared and shared[0], "setup": shared and shared[1], "projects": entries})


def propose(tree: Tree, workflows: Sequence[Workflow]) -> Proposal:
    proposal = Proposal()
    found = detect_projects(tree)
    products = [project for project in found if role_by_path(posixpath.join(project[0], "file")) is not Role.EXAMPLE]
    for directory, runner in products or found:
        ci = job_for(workflows, runner, directory)
        install = install_for(tree, runner, directory, ci)
        services, unknown = services_of(tree, ci) if ci else ({}, [])
        more = _more_setup(ci.before if ci else (), runner, install.command, install.folder)
        project = {
            "directory": directory,
            "runner": runner,
            "python": python_version(tree, directory, ci) if runner == "pytest" else None,
            "setup": " && ".join([install.command, *more]),
            "services": services,
            "prepare": " && ".join(_preparation(ci, directory)) if ci and services else None,
            "env": _variables(ci) if ci else None,
        }
        workspace = {"workspace": install.folder} if install.folder != directory else {}
        proposal.projects.append(_filled(project) | workspace)
        proposal.has_read_ci |= bool(ci)
        if ci and unknown:
            advice = "if the tests need that, add it to `tests.services`"
            proposal.notes.append(f"{ci.file} also starts {listing(map(code, unknown))}: {advice}.")
    return proposal


def _variables(ci: CiJob) -> dict[str, str]:
    wanted = (name for name in ci.env if name.isascii() and name.isidentifier() and not _NOT_FOR_TESTS.fullmatch(name))
    return {name: ci.env[name] for name in wanted}


def _entry(project: dict[str, Any], shared: tuple[str, str] | None) -> dict[str, Any]:
    directory = project.get("directory", "")
    entry = {"directory": directory or ".", **{key: value for key, value in project.items() if key != "workspace"}}
    folder = project.get("workspace", directory)
    if (folder, project["setup"]) == shared:
        del entry["setup"]
    else:
        entry["setup"] = _run_from(directory, folder, project["setup"])
    return entry


def _more_setup(before: Sequence[CiCommand], runner: str, install: str, folder: str) -> Iterable[str]:
    """What CI does between installing and testing that leaves files which the tests may need."""
    manager = _FETCHED_MANAGER.search(install)
    for command in (command for command in before if command.is_literal):
        text = command.shell.text
        is_built = runs_javascript(runner) and _BUILDS.match(text)
        if command.shell.program in _ARRANGES_FILES or is_built or (_GENERATES.search(text) and "install" not in text):
            plain = _MANAGER.sub(manager[0], _plain(command)) if manager else _plain(command)
            yield _run_from(folder, command.folder, plain)


def _preparation(ci: CiJob, directory: str) -> Iterable[str]:
    for command in ci.before:
        text = command.shell.text
        if command.is_literal and _PREPARES_DATA.search(text) and not re.search(r"\b(?:docker|install)\b", text):
            yield _run_from(directory, command.folder, _plain(command))


def _plain(command: CiCommand) -> str:
    """The virtual environment is already active, and a script that a launcher would run is Python's."""
    text = _LAUNCHER.sub("", command.shell.text)
    if text.partition(" ")[0].endswith(".py"):
        return f"python {text}"
    return f"bash -c {shlex.quote(text)}" if _NEEDS_BASH.search(text) else text


def _run_from(start: str, folder: str, command: str) -> str:
    if folder == start:
        return command
    return f"(cd {shlex.quote(posixpath.relpath(folder or '.', start or '.'))} && {command})"


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
