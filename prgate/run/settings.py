"""How a repository's tests are run: what its policy says, and otherwise what its files suggest."""

import posixpath
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import msgspec

from prgate.code.files import is_test_file, language_of
from prgate.model.change import Tree
from prgate.model.policy import Policy

CHECK_SECONDS = 4 * 3600.0
"""Only a backstop: each run has the policy's own limit."""

_COMMANDS = {"pytest": "python -m pytest", "jest": "npx jest", "vitest": "npx vitest run", "go": "go test"}
_LANGUAGES = {
    "pytest": ("python",),
    "jest": ("javascript", "typescript"),
    "vitest": ("javascript", "typescript"),
    "go": ("go",),
}


@dataclass(frozen=True)
class Settings:
    """The policy's `tests`."""

    runner: str | None = None
    setup: str | None = None
    arguments: tuple[str, ...] = ()
    command: str | None = None
    reports: str | None = None
    directory: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    seconds: float = 600
    mutation_seconds: float = 120
    behaviour_seconds: float = 240

    def in_repository(self, path: str) -> str:
        """A path as the runner gives it, from the top of the repository."""
        return posixpath.normpath(posixpath.join(self.directory, path))

    def can_run(self, path: str) -> bool:
        """Whether a file is in the runner's folder and language."""
        return _is_below(self.directory, path) and (self.runner == "junit" or _speaks(self.runner, path))


def has_tests(policy: Policy) -> bool:
    return "tests" in policy.settings


def settings_for(policy: Policy, tree: Tree, changed: Iterable[str] = ()) -> Settings:
    """Where a repository has several runners, `changed` picks the one that the change is about."""
    settings = msgspec.convert(policy.settings.get("tests", {}), Settings)
    directory = posixpath.normpath(settings.directory).removesuffix(".")
    runner = settings.runner or ("junit" if settings.command else detect_runner(tree, directory, changed))
    return replace(settings, runner=runner, directory=directory)


def command_for_tests(policy: Policy, tree: Tree) -> str | None:
    """What a person or an agent would type to run the tests. None where there seem to be none."""
    settings = settings_for(policy, tree)
    if not settings.runner:
        return None
    arguments = [*settings.arguments, *(["./..."] if settings.runner == "go" else [])]
    command = settings.command or f"{_COMMANDS[settings.runner]} {shlex.join(arguments)}".strip()
    command = f"JUNIT_XML=junit.xml; {command}" if "JUNIT_XML" in command else command
    return f"cd {shlex.quote(settings.directory)} && {command}" if settings.directory else command


def detect_runner(tree: Tree, directory: str = "", changed: Iterable[str] = ()) -> str | None:
    tests = [path for path in tree.paths if language_of(path) and _is_below(directory, path) and is_test_file(path)]
    candidates = ["pytest", *_javascript_runner(tree, directory)]
    if tree.entry(posixpath.join(directory, "go.mod")):
        candidates.append("go")
    held = Counter(runner for path in tests for runner in candidates if _speaks(runner, path))
    touched = Counter(runner for path in changed for runner in held if _speaks(runner, path))
    return max(held, key=lambda runner: (touched[runner], held[runner]), default=None)


def _javascript_runner(tree: Tree, directory: str) -> list[str]:
    manifest = tree.text(posixpath.join(directory, "package.json")) or ""
    names = [posixpath.basename(path) for path in tree.children(directory)]
    configured = [
        runner for runner in ("vitest", "jest") if any(name.startswith(f"{runner}.config.") for name in names)
    ]
    return (configured or [runner for runner in ("vitest", "jest") if f'"{runner}"' in manifest])[:1]


def _speaks(runner: str | None, path: str) -> bool:
    return language_of(path) in _LANGUAGES.get(runner or "", ())


def _is_below(directory: str, path: str) -> bool:
    return not directory or path.startswith(f"{directory}/")
