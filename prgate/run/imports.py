"""Which Python packages are the project's own, so that they come from the copy and never from an installation."""

import posixpath
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from prgate.code.files import is_test_code
from prgate.model.change import Change
from prgate.run.interpreter import Interpreter

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def source_roots(change: Change, interpreter: Interpreter, directory: str) -> list[str]:
    """The folders that hold top-level packages, likeliest first."""
    trees = (change.head_tree, change.base_tree)
    above = {str(parent) for path in change.paths for parent in PurePosixPath(path).parents[:-1]}
    nested = (folder for folder in sorted(above) if any(change.head_tree.entry(f"{folder}/{n}") for n in _MANIFESTS))
    projects = [directory, "", *nested]
    usual = (posixpath.join(project, name) for project in projects for name in ("src", ""))
    roots = [*_editable(change, interpreter), *usual]
    folders = dict.fromkeys(root.removesuffix("/") for root in roots)
    return [
        folder
        for folder in folders
        if any(tree.children(folder) and not tree.entry(f"{folder}/__init__.py") for tree in trees)
        and not is_test_code(f"{folder}/__init__.py")
    ]


def own_modules(change: Change, roots: list[str]) -> dict[str, str]:
    """The root of each top-level package of either side, and of each lone module that the change touches."""
    found: dict[str, str] = {}
    for root in roots:
        for tree in (change.head_tree, change.base_tree):
            for path in tree.children(root):
                name = posixpath.basename(path).removesuffix(".py")
                source = path if path.endswith(".py") else f"{path}/__init__.py"
                is_own = path in change.paths if path.endswith(".py") else tree.entry(source)
                if is_own and not is_test_code(source) and name not in sys.stdlib_module_names:
                    found.setdefault(name, root)
    return found


def _editable(change: Change, interpreter: Interpreter) -> Iterator[str]:
    for path in map(Path, interpreter.path):
        if change.checkout and path.is_relative_to(change.checkout) and not path.is_relative_to(interpreter.prefix):
            yield "/".join(path.relative_to(change.checkout).parts)
