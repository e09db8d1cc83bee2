"""Compares the words of a task with those of a requirement, whatever their endings and letter case."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z]{2})[a-z]?|[A-Z]?[a-z]+|\d+|[^\W\da-zA-Z_]+")
_ENDINGS = re.compile(r"(?<=\w{3})(?:ations?|ating|ated|ates?|ings?|ed|ers?|es|(?<![su])s|e)$")
# Without its ending, each would be taken for another topic.
_NOT_DERIVED = ("customer", "profiler", "server", "owner", "header", "manager", "counter", "provider")
_LONGEST_PHRASE = 3
_MOST_FOR_RARE = 3


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    """Crude, and enough: it has only to treat a task's word and a topic alike."""
    if (singular := word.lower().removesuffix("s")) in _NOT_DERIVED:
        return singular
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


def echoes(phrases: Iterable[str], texts: tuple[str, ...]) -> list[int]:
    """For each text, how many of the phrases are words that it has and few of the others do."""
    index = _rare_words(texts)
    found = Counter(place for wanted in phrases for place in index.get(wanted, ()))
    return [found[place] for place in range(len(texts))]


@lru_cache(maxsize=8)
def _rare_words(texts: tuple[str, ...]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, text in enumerate(texts):
        for stem in set(phrase(text).split()):
            places.setdefault(stem, []).append(place)
    return {stem: found for stem, found in places.items() if len(found) <= _MOST_FOR_RARE and len(stem) > 3}
