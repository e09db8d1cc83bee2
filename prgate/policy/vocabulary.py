"""Turns the words of a task into topics, by way of policies/vocabulary.yml."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from prgate.system.data import bundled

_WORD = re.compile(r"[A-Z]+(?![a-z]{2})[a-z]?|[A-Z]?[a-z]+|\d+|[^\W\da-zA-Z_]+")
_ENDINGS = re.compile(r"(?<=\w{3})(?:ations?|ating|ated|ates?|ings?|ed|ers?|es|(?<![su])s|e)$")
_LONGEST_PHRASE = 3


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    """Crude, and enough: it has only to treat a task's word and a topic alike."""
    word = re.sub(r"(?<=\w{2})i(?:es|ed)$", "y", word.lower()).replace("iz", "is").replace("our", "or")
    return re.sub(r"(\w{2})(\w)\2$", r"\1\2", _ENDINGS.sub("", _ENDINGS.sub("", word)))


@lru_cache(maxsize=65536)
def phrase(text: str) -> str:
    return " ".join(map(_stem, _WORD.findall(text)))


def phrases_in(text: str) -> set[str]:
    """Every run of a few words. A name such as GitHub counts both whole and in its parts."""
    found: set[str] = set()
    for spelling in {text, text.lower()}:
        stems = [_stem(word) for word in _WORD.findall(spelling)]
        for length in range(1, _LONGEST_PHRASE + 1):
            found.update(" ".join(stems[start : start + length]) for start in range(len(stems) - length + 1))
    return found


@cache
def _themes_by_cue(kind: str) -> dict[str, list[str]]:
    themes: dict[str, list[str]] = {}
    for name, theme in bundled("vocabulary.yml")["themes"].items():
        for cue in theme.get(kind, ()):
            themes.setdefault(phrase(cue) if kind == "words" else cue, []).append(name)
    return themes


def themes_of_words(phrases: Iterable[str]) -> list[str]:
    """One for each cue, so that a theme that is named twice counts twice."""
    return [theme for one in sorted(phrases) for theme in _themes_by_cue("words").get(one, ())]


def themes_of_packages(packages: Iterable[str]) -> set[str]:
    return {theme for package in packages for theme in _themes_by_cue("packages").get(package, ())}
