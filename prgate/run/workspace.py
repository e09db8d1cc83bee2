"""One project of a repository, and a fresh copy of either side of the change for every run in it."""

import contextlib
import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property

from prgate.model.change import Tree
from prgate.model.check import CheckContext
from prgate.model.wording import code, listing
from prgate.run import faults
from prgate.run.copy import OWN_PYTHON, Copy
from prgate.run.imports import own_modules, source_roots
from prgate.run.installation import Installation, Side
from prgate.run.services import services_from
from prgate.run.settings import ProjectSettings, projects_in

PROJECT = "project"
"""The key under which a context's shared work holds its project."""

PEERS = "contexts of the projects"
"""Under this, the whole change's shared work holds those of the projects, if there are several."""

_SERVICE_SECONDS = 60


@dataclass(frozen=True)
class ProjectScope:
    settings: ProjectSettings
    whole: CheckContext
    """With all of the change, and the work that projects share."""


def projects_of(context: CheckContext) -> list[ProjectSettings]:
    def find() -> list[ProjectSettings]:
        # The base's, so that a change cannot choose a runner or a folder that leaves the old tests out.
        change = context.change
        projects = projects_in(context.policy, change.base_tree, change.paths)
        at_head = projects_in(context.policy, change.head_tree, change.paths)
        if not any(project.runner for project in projects):
            return at_head
        unowned = [path for path in change.paths if not any(project.can_run(path) for project in projects)]
        return [*projects, *(project for project in at_head if any(map(project.can_run, unowned)))]

    return context.shared.get("projects", find)


def workspace_of(context: CheckContext) -> "Workspace":
    project = context.shared.get(PROJECT, lambda: ProjectScope(projects_of(context)[0], context))
    return context.shared.get("workspace", lambda: Workspace(context, project))


class Workspace:
    def __init__(self, context: CheckContext, project: ProjectScope) -> None:
        self.change, self.project, self.settings = context.change, project, project.settings
        whole = project.whole
        self._installation = whole.shared.get(
            ("installation", self.settings.installation), lambda: Installation(whole, self.settings, _commands(whole))
        )
        self.python, self.guest = self._installation.python, self._installation.guest
        self._services = services_from(self.settings.services)

    @property
    def is_sandboxed(self) -> bool:
        return not self._installation.problem

    @property
    def notes(self) -> tuple[str, ...]:
        problem, too_large = self._installation.problem, sorted(self._installation.too_large)
        how = f"was not sandboxed: {problem}" if problem else "ran in a sandbox, with no network"
        left_out = f"Too large to copy, so absent when the code ran: {listing(map(code, too_large))}."
        return (f"The change's code {how}.", *([left_out] if too_large else []))

    def environment_fault(self, output: str) -> str | None:
        return faults.environment_fault(output, self._own_names)

    def tree(self, side: Side) -> Tree:
        return self._installation.tree(side)

    @contextlib.contextmanager
    def copy(self, side: Side, borrowing: Collection[str] = ()) -> Iterator[Copy]:
        """`side` as its setup left it, except for the paths that it is `borrowing` from the other side."""
        with self._installation.copy(side, borrowing) as copy:
            copy.seconds = self.settings.seconds
            copy.env["PRGATE_IMPORTS"] = self._import_plan(side, copy)
            if self._services or self.settings.prepare:
                self._serve(copy)
            copy.env |= self.settings.env
            yield copy

    def _serve(self, copy: Copy) -> None:
        plan = {
            "services": list(map(asdict, self._services)),
            "seconds": min(_SERVICE_SECONDS, self.settings.seconds / 2),
            "failure": str(copy.out / "service"),
            "prepare": self.settings.prepare,
            "folder": str(copy.seen / self.settings.directory),
        }
        copy.launcher = (OWN_PYTHON, "-I", "-S", str(self.guest / "prgate_guest/serving.py"), json.dumps(plan))
        copy.is_unprivileged = bool(self._services)
        for service in self._services:
            copy.env |= service.env

    def _import_plan(self, side: Side, copy: Copy) -> str:
        roots, modules = self._imports
        plan = {
            "copy": str(copy.seen),
            "originals": [str(self._installation.root / side), *filter(None, [self.change.checkout])],
            "roots": [str(copy.seen / root) for root in roots if root.rpartition("/")[2] == "src"],
            "modules": {name: str(copy.seen / root) for name, root in modules.items()},
        }
        return json.dumps(plan)

    @cached_property
    def _own_names(self) -> set[str]:
        return faults.own_names(self.change)

    @cached_property
    def _imports(self) -> tuple[list[str], dict[str, str]]:
        roots = source_roots(self.change, self.python, self.settings.directory)
        return roots, own_modules(self.change, roots)


def _commands(context: CheckContext) -> Iterator[str]:
    commands = (enforcement.options for enforcement in context.policy.enforcements("command"))
    for options in (*context.policy.settings.get("probes", ()), *commands):
        yield from (options.get("run", ""), options.get("serve", ""))
    for project in projects_of(context):
        runner = project.runner if project.runner != "pytest" else None
        yield from filter(None, (runner, project.setup, project.command, project.prepare))
        for service in services_from(project.services):
            yield from service.programs or (service.run, service.ready or "")
