"""Path patterns, read as .gitignore reads them, plus {a,b}. Matching never backtracks far,
so a pattern from a pull request cannot stall the gate."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from prgate.model import limits
from prgate.model.errors import LimitError

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_WILDCARD = re.compile(r"[*?]|\[.*")


def matches(path: str, globs: Iterable[str]) -> bool:
    """The last pattern that fits decides; a leading ! makes it an exception."""
    names, matched = path.split("/"), False
    for glob in globs:
        wanted = not glob.startswith("!")
        for literal, parts in _parse(glob.removeprefix("!")):
            # Most patterns are ruled out by their plain text, and so are never compiled.
            if matched != wanted and literal in path and fits(names, parts):
                matched = wanted
    return matched


def fits(names: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether a path's names fit a pattern's parts, where "**" stands for any number of folders."""
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            # Equality first, for the folders named like "[id]" that web frameworks use.
            ahead = (index for index in reached if index < len(names))
            reached = {index + 1 for index in ahead if names[index] == part or fnmatchcase(names[index], part)}
        if not reached:
            return False
    return len(names) in reached


def split(glob: str) -> tuple[str, ...]:
    """A pattern's parts. Without a slash it fits at any depth, and a folder takes in all below it."""
    anchored = "/" in glob.rstrip("/")
    parts = [part for part in glob.split("/") if part not in ("", ".")]
    if parts[-1:] == ["**"] or glob.endswith("/"):
        parts.append("*")
    return (*(() if anchored else ("**",)), *parts, "**")


@lru_cache(maxsize=4096)
def _parse(glob: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """For each alternative, the longest text that a path must hold, and its parts."""
    done, waiting = [], [glob]
    while waiting:
        pattern = waiting.pop()
        if braces := _BRACES.search(pattern):
            waiting += (pattern[: braces.start()] + choice + pattern[braces.end() :] for choice in braces[1].split(","))
        elif pattern:
            parts = split(pattern)
            done.append((max((text for part in parts for text in _WILDCARD.split(part)), key=len), parts))
        if len(done) + len(waiting) > limits.GLOB_ALTERNATIVES:
            raise LimitError(f"the pattern {glob[:60]!r} has more than {limits.GLOB_ALTERNATIVES} alternatives")
    return tuple(done)
