"""The commands that an agent should type to run the tests for its task."""

import posixpath
import re
from collections.abc import Sequence

from prgate.code.files import folders_above, language_of
from prgate.engine.declared_tests import declared_test_command
from prgate.model.change import Tree
from prgate.model.policy import Policy
from prgate.run.detection import is_below, runners
from prgate.run.settings import ProjectSettings, nearest_project, projects_in, typed_command

# With one of these, the `python` of an agent's shell lacks the project's packages.
_ENVIRONMENTS = {"uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", "Pipfile.lock": "pipenv"}
_MOST_PATHS_WEIGHED = 50


class ProjectCommands:
    """Reads the tree once, so that it can answer after that is closed."""

    def __init__(self, policy: Policy, tree: Tree) -> None:
        self._projects = [project for project in projects_in(policy, tree) if project.runner]
        self._commands = [_in_its_environment(project, tree) for project in self._projects]
        self._declared = declared_test_command(tree)

    def for_paths(self, paths: Sequence[str]) -> tuple[str, ...]:
        """One for each project that holds some of the paths. A folder ends with a slash."""
        found = [command for path in paths[:_MOST_PATHS_WEIGHED] for command in self._for_path(path)]
        names_code = any(path.endswith("/") or _needs_a_runner(path) for path in paths)
        if not found and not names_code:
            found = self._commands
        if not found and self._declared:
            found = [self._declared]
        return tuple(dict.fromkeys(found))

    def _for_path(self, path: str) -> list[str]:
        fitting = [project for project in self._projects if _holds(project, path)]
        if fitting:
            fitting = [nearest_project(fitting, [path])]
        if path.endswith("/"):
            fitting += [project for project in self._projects if project.directory.startswith(path)]
        return [self._commands[self._projects.index(project)] for project in fitting]


def _holds(project: ProjectSettings, path: str) -> bool:
    return project.can_run(path) if _needs_a_runner(path) else is_below(project.directory, path)


def _needs_a_runner(path: str) -> bool:
    """Whether its language has test runners of its own, so that another language's tests say nothing about it."""
    return any(language_of(path) in runner.languages for runner in runners().values())


def _in_its_environment(project: ProjectSettings, tree: Tree) -> str:
    command = typed_command(project, tree) or ""
    for folder in (project.directory, *folders_above(project.directory)):
        for lock_file, manager in _ENVIRONMENTS.items():
            if tree.entry(posixpath.join(folder, lock_file)):
                return re.sub(r"(^|&& )(?=python -m )", rf"\1{manager} run ", command, count=1)
    return command
