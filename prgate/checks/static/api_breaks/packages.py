"""Tells which files belong to a package that others install."""

import posixpath
import re
from dataclasses import dataclass
from functools import lru_cache

from prgate.code.config import read_document, table
from prgate.code.errors import UnreadableError
from prgate.code.files import Role, folders_above
from prgate.code.languages.python.resolver import Resolver

_NOT_IMPORTED = {"scripts", "migrations", "alembic"}
_PRIVATE = re.compile(r"Private\s*::|^\s*package(?:-mode)?\s*=\s*false", re.MULTILINE)
_COMMANDS = re.compile(r"console_scripts|^\[(?:project|tool\.poetry)\.scripts\]|^scripts\s*=", re.MULTILINE)


@dataclass(frozen=True)
class PublishedPackage:
    stem: str
    """Its folder, or for a lone module its path without `.py`."""
    project: str
    has_commands: bool

    @property
    def name(self) -> str:
        return posixpath.basename(self.stem)

    @property
    def root(self) -> str:
        return posixpath.dirname(self.stem)


@dataclass(frozen=True)
class Break:
    name: str
    """The object's dotted path."""
    how: str
    was: str
    now: str
    path: str
    line: int | None
    top_name: str
    """The module-level name that it is, or is a member of."""
    is_removal: bool = False
    is_minor: bool = False
    """It moves a parameter so far down the list that callers pass it by name."""
    is_certain: bool = True
    """False for another default, which every call survives."""


class IncomparableError(Exception):
    pass


def published_package(side: Resolver, path: str) -> PublishedPackage | None:
    layout = side.layout
    project = next((folder for folder in folders_above(path) if layout.is_project(folder)), None)
    if project is None or side.codebase.role(path) in (Role.TEST, Role.EXAMPLE):
        return None
    parts = path.removeprefix(project).lstrip("/").removesuffix(".py").split("/")
    if not all(map(str.isidentifier, parts)) or not _NOT_IMPORTED.isdisjoint((*project.split("/"), *parts[:-1])):
        return None
    packages = [folder for folder in folders_above(path) if len(folder) > len(project) and layout.is_package(folder)]
    outermost = [folder for folder in packages if posixpath.basename(folder) != "src"][-1:]
    stem = outermost[0] if outermost else path.removesuffix(".py")
    pyproject, *setup = (
        layout.tree.text(posixpath.join(project, name)) or "" for name in ("pyproject.toml", "setup.py", "setup.cfg")
    )
    everything = "\n".join((pyproject, *setup))
    names, is_built = _metadata(pyproject, "\n".join(setup))
    is_namesake = posixpath.basename(stem).lower() in names
    if _PRIVATE.search(everything) or not (is_namesake or (is_built and outermost)):
        return None
    return PublishedPackage(stem, project, has_commands=bool(_COMMANDS.search(everything)))


@lru_cache(maxsize=32)
def _metadata(pyproject: str, setup: str) -> tuple[set[str], bool]:
    """The distribution's name as an import would spell it, and whether the project says how it is built."""
    try:
        document = read_document("pyproject.toml", pyproject)
    except UnreadableError:
        document = {}
    tables = (table(document, "project"), table(document, "tool", "poetry"))
    names = [str(found["name"]) for found in tables if "name" in found]
    names += re.findall(r"\bname\s*=\s*['\"]?([\w.-]+)", setup)[:1]
    is_built = bool(names) and ("build-system" in document or "setup(" in setup or "[options]" in setup)
    return {re.sub(r"[-.]", "_", name.lower()) for name in names}, is_built
