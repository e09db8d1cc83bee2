"""The patterns and lists of words in policies/prose/."""

import re
from functools import cache

from prgate.system.data import bundled_folder

_NEAR = 60


@cache
def _lists() -> dict[str, list[str]]:
    return {name: entries for file in bundled_folder("prose") for name, entries in file.items()}


def prose_pattern(name: str) -> re.Pattern[str]:
    """Matches any pattern of the list, in any letter case."""
    return composed(f"<<{name}>>")


@cache
def composed(pattern: str) -> re.Pattern[str]:
    """A pattern in which `<<name>>` stands for one of the lists, as it may in the lists themselves."""
    return re.compile(_expanded(pattern), re.IGNORECASE)


def _expanded(pattern: str) -> str:
    return re.sub(r"<<(\w+)>>", lambda name: f"(?:{_expanded('|'.join(_lists()[name[1]]))})", pattern)


@cache
def prose_words(name: str) -> frozenset[str]:
    return frozenset(word for line in _lists()[name] for word in line.split())


def neighbours(word: re.Match[str]) -> str:
    """The text around a word, with § in its place, as some patterns expect it."""
    return f"{word.string[max(0, word.start() - _NEAR) : word.start()]}§{word.string[word.end() : word.end() + _NEAR]}"
