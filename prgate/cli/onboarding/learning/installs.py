"""The command that installs what a project's tests need. It fetches its own installer, so that it runs anywhere."""

import contextlib
import posixpath
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from prgate.cli.onboarding.learning.ci import CiJob
from prgate.code.config import read_settings, table
from prgate.code.errors import UnreadableError
from prgate.code.files import folders_above
from prgate.model.change import Tree
from prgate.run.detection import runs_javascript

_TEST_EXTRAS = ("test", "tests", "testing", "dev")
_REQUIREMENTS = re.compile(r"(?:(?:dev|tests?)[-_])?requirements(?:[-_./](?:dev|tests?|testing))?\.(?:txt|in)")
_PYTHON_LOCKS = {
    "poetry.lock": "uvx poetry install --all-extras",
    "pdm.lock": "uvx pdm install --dev",
    "Pipfile.lock": "uvx pipenv sync --dev",
}
_JAVASCRIPT_LOCKS = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "package-lock.json": "npm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
}
_PACKAGE_MANAGER = re.compile(r"(npm|pnpm|yarn|bun)@[\d.]+")
_PNPM_FOR_LOCK = {"lockfileVersion: 5": "pnpm@7", "lockfileVersion: '6": "pnpm@8"}
_UV_CHOICES = re.compile(r"--(?:all-(?:extras|groups|packages)|(?:extra|group)[ =][\w-]+)")


@dataclass(frozen=True)
class Install:
    command: str
    folder: str
    """Where it runs: for a package of a workspace, that is the workspace's."""


def install_for(tree: Tree, runner: str, directory: str, ci: CiJob | None) -> Install:
    if runs_javascript(runner):
        return _javascript(tree, directory)
    if runner == "pytest":
        return Install(_python(tree, directory, ci), directory)
    maven = "./mvnw" if tree.entry(posixpath.join(directory, "mvnw")) else "mvn"
    gradle = "./gradlew" if tree.entry(posixpath.join(directory, "gradlew")) else "gradle"
    # Maven and Gradle fetch what runs the tests only when they run some.
    commands = {
        "go": "go mod download",
        "cargo": "cargo fetch",
        "maven": f"{maven} --batch-mode test -Dmaven.test.failure.ignore && rm -rf target",
        "gradle": f"{gradle} --no-daemon testClasses && {{ {gradle} --no-daemon test || true; }}",
    }
    return Install(commands[runner], directory)


def nearest(tree: Tree, directory: str, names: Iterable[str]) -> str | None:
    """The first of these files in the folder, or else above it."""
    paths = (posixpath.join(folder, name) for folder in (directory, *folders_above(directory)) for name in names)
    return next(filter(tree.entry, paths), None)


def manifest(tree: Tree, folder: str, name: str) -> dict[str, Any]:
    with contextlib.suppress(UnreadableError):
        return table(read_settings(tree, posixpath.join(folder, name)))
    return {}


def _javascript(tree: Tree, directory: str) -> Install:
    lock = nearest(tree, directory, _JAVASCRIPT_LOCKS)
    top = lock or nearest(tree, directory, ["pnpm-workspace.yaml"])
    folder = posixpath.dirname(top) if top else directory
    declared = _PACKAGE_MANAGER.match(str(manifest(tree, folder, "package.json").get("packageManager")))
    name = declared[1] if declared else _JAVASCRIPT_LOCKS.get(posixpath.basename(lock or ""), "npm")
    text = (tree.text(lock) or "") if lock else ""
    if name == "npm":
        return Install("npm ci" if lock and lock.endswith("package-lock.json") else "npm install", folder)
    if name == "yarn" and "__metadata:" in text:
        # Without node_modules, a runner can only be started through Yarn.
        return Install("YARN_NODE_LINKER=node-modules npx --yes corepack yarn install --immutable", folder)
    needed = (pnpm for start, pnpm in _PNPM_FOR_LOCK.items() if text.startswith(start))
    manager = declared[0] if declared else next(needed, name)
    return Install(f"npx --yes {manager} install{' --frozen-lockfile' if lock else ''}", folder)


def _python(tree: Tree, directory: str, ci: CiJob | None) -> str:
    project = manifest(tree, directory, "pyproject.toml")
    extras = _for_tests(table(project, "project", "optional-dependencies"))
    groups = [f"--group {name}" for name in _for_tests(table(project, "dependency-groups"))]
    lock = posixpath.basename(nearest(tree, directory, ["uv.lock", *_PYTHON_LOCKS]) or "")
    if lock == "uv.lock":
        steps = [*ci.before, ci.tests] if ci else []
        chosen = [
            found for step in steps if step.shell.words[0] == "uv" for found in _UV_CHOICES.findall(step.shell.text)
        ]
        options = dict.fromkeys(chosen or (*(f"--extra {name}" for name in extras), *groups))
        return " ".join(["pip install uv && uv sync --frozen", *options])
    if lock:
        return f"pip install uv && {_PYTHON_LOCKS[lock]}"
    installs = _pip_installs(ci, directory) if ci else []
    if not installs:
        extras = extras or _legacy_extras(tree, directory)
        wanted = [*(f"-r {path}" for path in _requirement_files(tree, directory)), *groups]
        if project.keys() & {"project", "build-system"} or tree.entry(posixpath.join(directory, "setup.py")):
            wanted.append(f"-e '.[{','.join(extras)}]'" if extras else "-e .")
        installs = [" ".join(["pip install pytest", *wanted])]
    # The host's pip may be too old for --group.
    upgrade = ["pip install --upgrade pip"] if any("--group" in command for command in installs) else []
    return " && ".join([*upgrade, *installs])


def _pip_installs(ci: CiJob, directory: str) -> list[str]:
    """CI's own, where it calls pytest itself: under tox or nox, they install only that."""
    steps = [step for step in ci.before if re.search(r"\bpip3? install ", step.shell.text)]
    if ci.tests.shell.program != "pytest" or not all(step.is_literal and step.folder == directory for step in steps):
        return []
    wanted = [step.shell.text.partition(" install ")[2].replace("--system ", "") for step in steps]
    return [f"pip install {packages}" for packages in wanted if not re.fullmatch(r"(?:-U|--upgrade) pip", packages)]


def _requirement_files(tree: Tree, directory: str) -> list[str]:
    paths = [*tree.children(directory), *tree.children(posixpath.join(directory, "requirements"))]
    found = [
        name for path in sorted(paths) if _REQUIREMENTS.fullmatch(name := posixpath.relpath(path, directory or "."))
    ]
    return [name for name in found if name.endswith(".txt") or f"{name.removesuffix('.in')}.txt" not in found]


def _legacy_extras(tree: Tree, directory: str) -> list[str]:
    declared = table(manifest(tree, directory, "setup.cfg"), "options.extras_require")
    script = (tree.text(posixpath.join(directory, "setup.py")) or "").partition("extras_require")[2]
    return _for_tests([*declared, *re.findall(r"""["'](\w+)["']\s*:""", script)])


def _for_tests(names: Collection[str]) -> list[str]:
    return [name for name in _TEST_EXTRAS if name in names][:1]
