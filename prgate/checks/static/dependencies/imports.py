"""Imports of packages that nothing in the repository declares.

Matching imports to manifests is mostly false alarms, so an import counts only when it is unguarded, in the product,
and the first mention of a name that no manifest, lock file or folder accounts for.
"""

import posixpath
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.code.changes import ChangedFile, changed_code
from prgate.code.codebase import Codebase
from prgate.code.files import Role, folders_above
from prgate.code.frontend import Import
from prgate.code.languages import languages
from prgate.code.manifests.declarations import Ecosystem, go_module
from prgate.code.manifests.readers import PATHSPECS, readable_declarations
from prgate.model.change import Change, Line, Tree
from prgate.system.data import bundled

_ECOSYSTEMS: dict[str | None, Ecosystem] = {"python": "pypi", "javascript": "npm", "typescript": "npm", "go": "go"}
_PACKAGE_NAMES = {
    "pypi": re.compile(r"[A-Za-z]\w*"),
    "npm": re.compile(r"(?:@[a-z][\w.-]*/)?[a-z][\w.-]*(?=/|$)"),
    "go": re.compile(r"[a-z0-9.-]+\.[a-z]+/[\w.-]+(?:/[\w.-]+)?"),
}
_MANIFESTS = {
    "pypi": ("pyproject.toml", "requirements.txt", "setup.py", "Pipfile"),
    "npm": ("package.json",),
    "go": ("go.mod",),
}
_SETTINGS = ("*config*.json", "*.config.*")
# The standard library of other versions of Python.
_OTHER_STANDARD = ("annotationlib", "compression", "distutils", "imp", "tomllib")
_MOST_SEARCHES = 30


@dataclass(frozen=True)
class ForeignImport:
    path: str
    line: Line
    name: str
    language: str


def undeclared_imports(change: Change) -> list[ForeignImport]:
    code = changed_code(change)
    first: dict[str, ForeignImport] = {}
    for file in code.files:
        if file.language in _ECOSYSTEMS:
            for found in _unexplained(file, code.head):
                first.setdefault(found.name, found)
    if not first:
        return []
    # Scripts and tests add folders to the search path in ways that no lookup follows.
    own = {part for path in change.head_tree.paths for part in path.rpartition(".")[0].split("/")}
    foreign = [found for found in first.values() if found.name not in own][:_MOST_SEARCHES]
    return [found for found in foreign if not _is_mentioned(found, change)]


def _unexplained(file: ChangedFile, head: Codebase) -> Iterator[ForeignImport]:
    ecosystem = _ECOSYSTEMS[file.language]
    added = {line.number: line for line in file.diff.added_lines()}
    imports = [found for found in head.all_imports(file.path) if found.line in added and _must_load(found, file, head)]
    manifests = _manifests_above(file.path, ecosystem, head.tree) if imports else ""
    # A script that declares its own dependencies stands apart from the manifests.
    if not manifests or readable_declarations(head.tree, file.path):
        return
    for imported in imports:
        package = _PACKAGE_NAMES[ecosystem].match(imported.module)
        if not package or _is_built_in(package[0], ecosystem):
            continue
        is_declared = any(spelling in manifests for spelling in _spellings(package[0], ecosystem))
        if not is_declared and not head.files_of(file.path, imported.module) and file.role is Role.PRODUCT:
            yield ForeignImport(file.path, added[imported.line], package[0], file.language or "")


def _must_load(imported: Import, file: ChangedFile, head: Codebase) -> bool:
    """One inside a function or a condition is often optional."""
    is_nested = file.language == "python" and head.source(file.path).lines[imported.line - 1].startswith((" ", "\t"))
    return not (imported.is_guarded or imported.is_for_types or is_nested)


def _is_built_in(name: str, ecosystem: Ecosystem) -> bool:
    if ecosystem == "pypi":
        return name in sys.stdlib_module_names or name in _OTHER_STANDARD
    return name in bundled("packages.yml")["node_modules"].split()


def _manifests_above(path: str, ecosystem: Ecosystem, tree: Tree) -> str:
    paths = (posixpath.join(folder, name) for folder in folders_above(path) for name in _MANIFESTS[ecosystem])
    return "\n".join(filter(None, map(tree.text, paths))).lower()


def _spellings(name: str, ecosystem: Ecosystem) -> set[str]:
    if ecosystem == "go":
        return {go_module(name).lower()}
    return {name.lower(), name.lower().replace("_", "-"), bundled("packages.yml")["imports"].get(name, name).lower()}


def _is_mentioned(found: ForeignImport, change: Change) -> bool:
    sources = [f"*{suffix}" for suffix in languages()[found.language].family_suffixes]
    if change.base_tree.grep([found.name], sources):
        return True
    # A lock file has what other packages bring along, and tsconfig.json has aliases.
    declaring = (*PATHSPECS, *_SETTINGS, "*.lock", "*-lock.*", "*environment.y*ml")
    if change.head_tree.grep(_spellings(found.name, _ECOSYSTEMS[found.language]), declaring):
        return True
    return found.name.startswith("@") and bool(change.head_tree.grep([found.name.partition("/")[0]], _SETTINGS))
