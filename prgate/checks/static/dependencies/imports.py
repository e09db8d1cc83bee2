"""Imports of packages that nothing in the repository declares.

Matching imports to manifests is mostly false alarms, so an import counts only when it is unguarded, outside tests,
and the first mention of a name that no manifest, lock file or folder accounts for.
"""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from prgate.code.files import is_test_code, language_of
from prgate.code.languages import languages
from prgate.code.languages.python.source import python_source
from prgate.code.manifests.readers import PATHSPECS
from prgate.model.change import FileChange, Line, Tree
from prgate.model.check import CheckContext
from prgate.policy.globs import matches
from prgate.system.data import bundled

_PYTHON = re.compile(r"(?:from|import)[ \t]+([A-Za-z]\w*)")
_NPM_NAME = r"""["']((?:@[a-z][\w.-]*/)?[a-z][\w.-]*)(?:/[^"']*)?["']"""
_NPM = re.compile(rf"(?:(?:import (?!type )[^'\"]*|\}} )from |import |(?:const|var|let) [^=]+= require\(){_NPM_NAME}")
_GO = re.compile(r'(?:import |\t)(?:[\w.]+ )?"([a-z0-9.-]+\.[a-z]+/[\w.-]+(?:/[\w.-]+)?)[\w./-]*"$')
_PATTERNS = {"python": _PYTHON, "javascript": _NPM, "typescript": _NPM, "go": _GO}
_MANIFESTS = {
    "python": ("pyproject.toml", "requirements.txt", "setup.py", "Pipfile"),
    "javascript": ("package.json",),
    "typescript": ("package.json",),
    "go": ("go.mod",),
}
_STANDS_APART = (
    "{example,examples,doc,docs,script,scripts,tools,benchmarks,templates,vendor,node_modules,.*}/",
    "*.pyi",
)
# The standard library of other versions of Python.
_OTHER_STANDARD = ("annotationlib", "compression", "distutils", "imp", "tomllib")
_MOST_SEARCHES = 30


@dataclass(frozen=True)
class Import:
    path: str
    line: Line
    name: str


def undeclared_imports(context: CheckContext) -> list[Import]:
    change = context.change
    sources = (file for file in change.written if language_of(file.path) in _PATTERNS)
    files = (file for file in sources if not is_test_code(file.path) and not matches(file.path, _STANDS_APART))
    first: dict[str, Import] = {}
    for one in (one for file in files for one in _unexplained(file, context)):
        first.setdefault(one.name, one)
    if not first:
        return []
    own = {part for path in change.head_tree.paths for part in path.rpartition(".")[0].split("/")}
    foreign = [one for one in first.values() if one.name not in own][:_MOST_SEARCHES]
    return [one for one in foreign if not _is_mentioned(one, context)]


def _unexplained(file: FileChange, context: CheckContext) -> Iterator[Import]:
    language, change = language_of(file.path) or "", context.change
    found = [(line, match[1]) for line in file.added_lines() if (match := _PATTERNS[language].match(line.text))]
    found = [(line, name) for line, name in found if not _is_built_in(name, language)]
    manifests = _manifests_above(file.path, language, change.head_tree) if found else ""
    if not manifests:
        return
    for line, name in found:
        is_declared = any(spelling in manifests for spelling in _spellings(name, language))
        if not is_declared and not _is_nearby(name, file.path, change.head_tree) and _is_code(file.path, line, context):
            yield Import(file.path, line, name)


def _is_built_in(name: str, language: str) -> bool:
    if language == "python":
        return name in sys.stdlib_module_names or name in _OTHER_STANDARD
    return name in bundled("packages.yml")["node_modules"].split()


def _manifests_above(path: str, language: str, tree: Tree) -> str:
    paths = (str(folder / name) for folder in PurePosixPath(path).parents for name in _MANIFESTS[language])
    return "\n".join(filter(None, map(tree.text, paths))).lower()


def _spellings(name: str, language: str) -> set[str]:
    if language == "go":
        # Only on the hosts of many owners does a module's path have three parts.
        return {
            name.lower() if name.startswith(("github.com", "golang.org")) else "/".join(name.lower().split("/")[:2])
        }
    return {name.lower(), name.lower().replace("_", "-"), bundled("packages.yml")["imports"].get(name, name).lower()}


def _is_nearby(name: str, path: str, tree: Tree) -> bool:
    """The usual places of a project's own modules, which spares listing the whole tree."""
    stems = [str(folder / root / name) for folder in PurePosixPath(path).parents for root in ("", "src")]
    return any(tree.children(stem) or tree.entry(f"{stem}.py") for stem in stems)


def _is_code(path: str, line: Line, context: CheckContext) -> bool:
    if language_of(path) != "python":
        return True
    source = python_source(context.shared, context.change.head_tree, path)
    # A script can declare its own dependencies in a comment.
    if not source or not source.module or "# /// script" in source.text:
        return False
    return any(
        isinstance(node, ast.Import | ast.ImportFrom) and node.lineno == line.number for node in source.module.body
    )


def _is_mentioned(one: Import, context: CheckContext) -> bool:
    change, language = context.change, language_of(one.path) or ""
    sources = [f"*{suffix}" for suffix in languages()[language].suffixes]
    if change.base_tree.grep([one.name], sources):
        return True
    # A lock file has what other packages bring along, and tsconfig.json has aliases.
    settings = (*PATHSPECS, "*.lock", "*-lock.*", "*config*.json", "*.config.*", "*environment.y*ml")
    aliases = [one.name.partition("/")[0]] if one.name.startswith("@") else []
    return bool(
        change.head_tree.grep(_spellings(one.name, language), settings)
        or change.head_tree.grep(aliases, ("*config*.json", "*.config.*"))
    )
