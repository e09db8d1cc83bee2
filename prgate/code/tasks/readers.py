"""Which files hold shell scripts, and the tasks of each."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache

from prgate.code.errors import UnreadableError
from prgate.code.tasks import ci, make, nox, runners, scripts
from prgate.code.tasks.task import RunnerTask
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.policy.globs import matches

Reader = Callable[[Tree, str], list[RunnerTask]]


class TaskFile(Enum):
    CI = auto()
    HOOKS = auto()
    RUNNER = auto()
    SCRIPT = auto()
    SETUP = auto()
    """It prepares an image or a notebook, and judges nothing."""


_FILES: dict[str, tuple[TaskFile, Reader]] = {
    ".github/{workflows/*,actions/**/action}.{yml,yaml}": (TaskFile.CI, ci.workflow_tasks),
    "/action.{yml,yaml}": (TaskFile.SETUP, ci.workflow_tasks),
    "{.gitlab-ci,azure-pipelines,.travis,bitbucket-pipelines,.circleci/config}.yml": (TaskFile.CI, ci.pipeline_tasks),
    ".pre-commit-config.yaml": (TaskFile.HOOKS, ci.hook_tasks),
    "{makefile,gnumakefile,*.mk}": (TaskFile.RUNNER, make.makefile_tasks),
    "{justfile,.justfile,*.just}": (TaskFile.RUNNER, make.justfile_tasks),
    "{package,deno,composer}.json": (TaskFile.RUNNER, runners.listed_tasks),
    "{{pyproject,tox,pixi,mise,.mise}.toml,taskfile.{yml,yaml}}": (TaskFile.RUNNER, runners.listed_tasks),
    "tox.ini": (TaskFile.RUNNER, runners.tox_ini_tasks),
    "noxfile.py": (TaskFile.RUNNER, nox.nox_tasks),
    "{*.{sh,bash,zsh},.husky/pre-*}": (TaskFile.SCRIPT, scripts.shell_script_tasks),
    "{dockerfile,containerfile,dockerfile[.-]*,*.dockerfile}": (TaskFile.SETUP, scripts.dockerfile_tasks),
    "*.ipynb": (TaskFile.SETUP, scripts.notebook_tasks),
}
# For git's search, which narrows the files before any is read.
PATHSPECS = ("*.y*ml", "*akefile", "*.mk", "*ustfile", "*.json", "*.toml", "*.ini", "*noxfile.py", "*sh", "*ockerfile*")
_SHEBANG = re.compile(rb"#![^\n]*\b(?:ba|z|da|k)?sh\b")


def kind_of(tree: Tree, path: str) -> TaskFile | None:
    known = _known(tree, path)
    return known[0] if known else None


def tasks_in(tree: Tree, path: str) -> list[RunnerTask]:
    """Raises UnreadableError."""
    known = _known(tree, path)
    try:
        return known[1](tree, path) if known and tree.entry(path) else []
    except LimitError as error:
        raise UnreadableError("too large") from error


def readable_tasks(tree: Tree, path: str) -> list[RunnerTask]:
    try:
        return tasks_in(tree, path)
    except UnreadableError:
        return []


def _known(tree: Tree, path: str) -> tuple[TaskFile, Reader] | None:
    if known := _by_name(path.lower()):
        return known
    if "." in path.rpartition("/")[2]:
        return None
    try:
        is_script = _SHEBANG.match(tree.read(path) or b"")
    except LimitError:
        return None
    return (TaskFile.SCRIPT, scripts.shell_script_tasks) if is_script else None


@lru_cache(maxsize=4096)
def _by_name(path: str) -> tuple[TaskFile, Reader] | None:
    # A glob also matches what lies in a folder of that name.
    folder = path.rpartition("/")[0]
    return next(
        (known for glob, known in _FILES.items() if matches(path, [glob]) and not matches(folder, [glob])), None
    )
