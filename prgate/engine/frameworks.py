"""The names of the packages that a repository depends on, or that a file imports. Only ever a hint."""

import re

from prgate.code.files import language_of
from prgate.model.change import Tree
from prgate.model.errors import LimitError

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "package.json", "go.mod")
_MOST_MANIFESTS = 40
# A package's name starts a line, a string or a go.mod requirement.
_DECLARED = re.compile(r"""(?:^\s*|["']|require )(@?[A-Za-z][\w./-]*)(?=\s*(?:["'<>=~!;\[]|v\d|$))""", re.MULTILINE)
_IMPORTED = {
    "python": re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import|import[ \t]+([\w., ]+))", re.MULTILINE),
    "other": re.compile(r"""(?:from |require\(|import\(?|^[ \t]+(?:\w+ )?) ?["']([@\w][^"'\s]*)["']""", re.MULTILINE),
}


def declared_packages(tree: Tree) -> frozenset[str]:
    manifests = sorted(filter(_is_manifest, tree.paths), key=lambda path: path.count("/"))
    names: list[str] = []
    for path in manifests[:_MOST_MANIFESTS]:
        try:
            names += _DECLARED.findall(tree.text(path) or "")
        except LimitError:
            continue
    return _with_parts(names)


def _is_manifest(path: str) -> bool:
    name = path.rpartition("/")[2]
    return name in _MANIFESTS or (name.startswith("requirements") and name.endswith((".txt", ".in")))


def imported_packages(path: str, text: str) -> frozenset[str]:
    if language_of(path) == "python":
        modules = (module for found in _IMPORTED["python"].findall(text) for module in "".join(found).split(","))
        return _with_parts([module.strip().split(" ")[0].replace(".", "/") for module in modules])
    return _with_parts(_IMPORTED["other"].findall(text) if language_of(path) else [])


def _with_parts(names: list[str]) -> frozenset[str]:
    """github.com/gin-gonic/gin is also gin, @nestjs/core is also nestjs, and node:fs is also fs."""
    whole = [name.lower().removeprefix("node:").removeprefix("@") for name in names if name]
    return frozenset((*whole, *(part for name in whole for part in name.split("/"))))
