"""Where Python modules are in a tree. Only the folders on the way are read."""

import posixpath
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from prgate.code.files import folders_above
from prgate.code.frontend import ModuleLookup
from prgate.model.change import Tree

MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib", "python")
_WORKSPACE_FOLDERS = ("", "packages", "libs", "src", "python")


@dataclass(frozen=True)
class Module:
    stem: str
    """Its path without `.py`, or its folder."""
    file: str | None
    """None for a folder without `__init__.py`."""

    @property
    def is_package(self) -> bool:
        return self.file != f"{self.stem}.py"


def module_of(path: str) -> Module:
    return Module(posixpath.dirname(path) if posixpath.basename(path) == "__init__.py" else path[:-3], path)


class Layout(ModuleLookup):
    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._roots: dict[str, list[str]] = {}

    def files(self, importer: str, module: str) -> Sequence[str]:
        dots = len(module) - len(module.lstrip("."))
        names = [name for name in module.split(".") if name]
        if dots:
            starts = list(folders_above(importer))[dots - 1 : dots]
        else:
            top = self.top_level(names.pop(0), importer, is_dotted=bool(names)) if names else None
            starts = [top.stem] if top else []
        found = (self.module_at(posixpath.join(start, *names)) for start in starts)
        return [module.file for module in found if module and module.file]

    def submodule(self, module: str, name: str) -> str | None:
        if not name.isidentifier():
            return None
        return module + name if module.endswith(".") else f"{module}.{name}"

    def initializers(self, path: str) -> Sequence[str]:
        return [posixpath.join(folder, "__init__.py") for folder in takewhile(self.is_package, folders_above(path))]

    def import_words(self, path: str) -> Sequence[str]:
        return [posixpath.basename(module_of(path).stem)]

    def module_at(self, stem: str) -> Module | None:
        for file in (posixpath.join(stem, "__init__.py"), f"{stem}.py"):
            if self.tree.entry(file):
                return Module(stem, file)
        return Module(stem, None) if self.tree.children(stem) else None

    def top_level(self, name: str, importer: str, *, is_dotted: bool = False) -> Module | None:
        """The project's own module that `import name` finds. As in Python, a bare folder comes last.

        Which folders are on the path is a guess, and `import name.more` shows that a plain module is not meant.
        """
        if name in sys.stdlib_module_names:
            return None
        found = (self.module_at(posixpath.join(root, name)) for root in self._roots_of(importer))
        modules = [module for module in found if module and (module.is_package or module.file != importer)]
        return min(modules, key=lambda module: (is_dotted and not module.is_package, not module.file), default=None)

    def dotted(self, module: Module) -> str:
        """The name by which a module is probably imported."""
        root = next((folder for folder in folders_above(module.stem) if not self.is_package(folder)), "")
        return module.stem.removeprefix(root).strip("/").replace("/", ".") or "."

    def is_package(self, folder: str) -> bool:
        return bool(self.tree.entry(posixpath.join(folder, "__init__.py")))

    def is_project(self, folder: str) -> bool:
        return any(self.tree.entry(posixpath.join(folder, name)) for name in MANIFESTS)

    def _roots_of(self, importer: str) -> list[str]:
        own = posixpath.dirname(importer)
        if own not in self._roots:
            above = list(folders_above(importer))
            projects = [folder for folder in above if not folder or self.is_project(folder)]
            # A folder inside a package is not on the path, even without an __init__.py of its own.
            loose = list(takewhile(lambda folder: not folder or not self.is_package(folder), reversed(above)))[::-1]
            nested = [
                posixpath.join(folder, source).rstrip("/")
                for folder in (*projects, *self._workspace)
                for source in ("", *_SOURCE_FOLDERS)
            ]
            roots = (root for root in nested if not root or self.tree.children(root))
            usable = (root for root in roots if not self.is_package(root) or root.endswith("src") or not root)
            self._roots[own] = list(dict.fromkeys((*loose, *usable)))
        return self._roots[own]

    @cached_property
    def _workspace(self) -> list[str]:
        inside = (path for folder in _WORKSPACE_FOLDERS for path in self.tree.children(folder))
        return [path for path in inside if not self.tree.entry(path) and self.is_project(path)]
