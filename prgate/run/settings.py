"""How a repository's tests are run: what its policy says, and otherwise what its files suggest."""

import posixpath
import shlex
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from prgate.code.files import language_of
from prgate.model.change import Tree
from prgate.model.policy import Policy
from prgate.run.detection import detect_projects, detect_runner, is_below, runners

CHECK_SECONDS = 4 * 3600.0
"""Only a backstop: each run has the policy's own limit."""

_MUTATION_SECONDS = 120
# With any of these, `tests` describes one project, and no others are looked for.
_DESCRIBING = ("runner", "command", "directory", "setup", "arguments")


@dataclass(frozen=True)
class ProjectSettings:
    """One project of the policy's `tests`."""

    runner: str | None = None
    setup: str | None = None
    arguments: tuple[str, ...] = ()
    command: str | None = None
    reports: str | None = None
    directory: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    python: str | None = None
    services: Mapping[str, Mapping[str, Any] | None] = field(default_factory=dict)
    prepare: str | None = None
    affected_by: tuple[str, ...] = ()
    seconds: float = 600
    mutation_seconds: float | None = None
    behaviour_seconds: float = 240
    setup_directory: str = ""
    nested: tuple[str, ...] = ()
    """The folders of the projects inside this one that have the same language."""

    @property
    def mutation_budget(self) -> float:
        return self.mutation_seconds or _MUTATION_SECONDS

    @property
    def installation(self) -> Hashable:
        """Projects that agree in this are set up together."""
        return self.setup, self.setup_directory, self.python, *sorted(self.env.items())

    @property
    def is_selective(self) -> bool:
        """Whether the runner can be told which files to run."""
        return self.runner != "cargo" and not self.command

    def in_repository(self, path: str) -> str:
        """A path as the runner gives it, from the top of the repository."""
        return posixpath.normpath(posixpath.join(self.directory, path))

    def speaks(self, path: str) -> bool:
        return self.runner == "junit" or language_of(path) in _languages(self)

    def is_nested(self, path: str) -> bool:
        return any(is_below(folder, f"{path}/") for folder in self.nested)

    def can_run(self, path: str) -> bool:
        """Whether a file is in the runner's folder and language."""
        return is_below(self.directory, path) and self.speaks(path) and not self.is_nested(path)


def has_tests(policy: Policy) -> bool:
    """Whether a pull request waits for them."""
    return "tests" in policy.settings and policy.settings["tests"].get("wait", True)


def projects_in(policy: Policy, tree: Tree, changed: Collection[str] = ()) -> list[ProjectSettings]:
    """At least one, which has no runner if there are no tests."""
    tests = policy.settings.get("tests", {})
    entries = tests.get("projects")
    if not entries and not any(key in tests for key in _DESCRIBING):
        entries = [{"directory": folder, "runner": runner} for folder, runner in detect_projects(tree)]
    projects = [_project(tests, entry, tree, changed) for entry in entries or [{}]]
    return [replace(project, nested=_nested(project, projects)) for project in projects]


def nearest_project(projects: Sequence[ProjectSettings], paths: Collection[str]) -> ProjectSettings:
    """The one that holds most of these files or folders. The first, if none holds any."""

    def nearness(project: ProjectSettings) -> tuple[int, int]:
        held = [path for path in paths if is_below(project.directory, f"{path}/") and not project.is_nested(path)]
        fitting = [path for path in held if project.speaks(path) or not language_of(path)]
        return len(fitting), len(project.directory) if fitting else 0

    return max(projects, key=nearness)


def typed_command(settings: ProjectSettings, tree: Tree) -> str | None:
    """What a person or an agent would type in the top folder to run the tests. None where there seem to be none."""
    if settings.runner == "junit":
        command = str(settings.command)
        command = f"JUNIT_XML=junit.xml; {command}" if "JUNIT_XML" in command else command
    elif settings.runner:
        typed = _wrapped(runners()[settings.runner].typed, settings, tree)
        targets = ["./..."] if settings.runner == "go" else []
        command = f"{typed} {shlex.join([*settings.arguments, *targets])}".strip()
    else:
        return None
    return f"cd {shlex.quote(settings.directory)} && {command}" if settings.directory else command


def _project(
    tests: Mapping[str, Any], entry: Mapping[str, Any], tree: Tree, changed: Collection[str]
) -> ProjectSettings:
    """The keys beside `projects` are each project's defaults."""
    fields = {**tests, **entry, **{key: {**tests.get(key, {}), **entry.get(key, {})} for key in ("env", "services")}}
    settings = msgspec.convert(fields, ProjectSettings)
    directory = _normal(settings.directory)
    runner = "junit" if settings.command else settings.runner or detect_runner(tree, directory, changed)
    # Without a setup, a folder matters only for the virtual environment in it.
    is_own = "setup" in entry or (runner == "pytest" and not settings.setup)
    setup_directory = directory if is_own else _normal(tests.get("directory", ""))
    settings = replace(settings, runner=runner, directory=directory, setup_directory=setup_directory)
    if (known := runners().get(runner or "")) and known.command:
        command = f"{_wrapped(known.command, settings, tree)} {shlex.join(settings.arguments)}".strip()
        return replace(settings, command=command, reports=known.reports)
    return settings


def _wrapped(command: str, settings: ProjectSettings, tree: Tree) -> str:
    """A wrapper downloads its program, which only a setup can."""
    wrapper = runners()[str(settings.runner)].wrapper
    is_usable = wrapper and wrapper in (settings.setup or "") and tree.entry(settings.in_repository(wrapper))
    return f"./{wrapper} {command.partition(' ')[2]}" if is_usable else command


def _normal(directory: str) -> str:
    return posixpath.normpath(directory).removesuffix(".")


def _languages(settings: ProjectSettings) -> tuple[str, ...]:
    return runners()[settings.runner].languages if settings.runner in runners() else ()


def _nested(project: ProjectSettings, projects: Collection[ProjectSettings]) -> tuple[str, ...]:
    inside = (other for other in projects if other.directory and is_below(project.directory, other.directory))
    return tuple(other.directory for other in inside if _languages(other) and _languages(other) == _languages(project))
