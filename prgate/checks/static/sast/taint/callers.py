"""The files in which a function's callers may stand. Only these are parsed."""

import posixpath
import re
from collections.abc import Collection
from pathlib import PurePosixPath

from prgate.checks.static.sast.sources import is_test
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.code.codebase import Codebase

_CONSTRUCTORS = ("__init__", "constructor")


def called_as(function: Namespace) -> str:
    """Empty for a function that has no name to search for."""
    if function.owner and function.name in _CONSTRUCTORS:
        return function.owner.name
    return function.name if function.is_function and function.name != "exports" else ""


def calling_files(codebase: Codebase, functions: Collection[Namespace]) -> dict[str, set[str]]:
    """Nearest first, each with the names that it may call."""
    mentions = codebase.mentions
    # One search for all the names is quicker than one for each.
    for language in {function.source.language for function in functions}:
        mentions.of({called_as(function) for function in functions if function.source.language is language}, language)
    nearness: dict[str, int] = {}
    names: dict[str, set[str]] = {}
    for function in functions:
        is_inner = bool(function.parent and function.parent.is_function)
        for path in [function.path] if is_inner else mentions.of([called_as(function)], function.source.language):
            if _may_call(path, mentions.text(path), function) and not is_test(codebase, path):
                names.setdefault(path, set()).add(called_as(function))
                nearness[path] = max(nearness.get(path, 0), len(posixpath.commonpath([path, function.path])))
    return {path: names[path] for path in sorted(names, key=lambda path: (-nearness[path], path))}


def _may_call(path: str, text: str, function: Namespace) -> bool:
    """A plain name such as `run` counts only in a file that names the function's module or class, or lies beside it."""
    name, home = called_as(function), PurePosixPath(function.path)
    if not re.search(rf"(?<!def )(?<!function )\b{re.escape(name)}\b\s*[(,)]", text) and f"{name} as " not in text:
        return False
    is_in_package = function.language == "go" and PurePosixPath(path).parent == home.parent
    if is_in_package or path == function.path or is_distinctive(name):
        return True
    words = (home.stem, home.parent.name, function.owner.name if function.owner else "")
    return any(word and word in text for word in words)


def is_distinctive(name: str) -> bool:
    """It has several words."""
    return bool(re.search(r"[a-z](_[a-z]|[A-Z])", name))
