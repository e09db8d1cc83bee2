"""Tells a drawn key from a name made of words."""

from functools import lru_cache
from itertools import pairwise

# Each letter, with those that follow it in the 270 commonest pairs of the words in Python's standard library.
_FOLLOWERS = (
    "a:bcdgiklmnprstuvwxy b:aceijlorsuy c:acehiklmorstu d:adeilorsu e:abcdefgilmnopqrstvwxy f:aefilorstu "
    "g:aehilnorsu h:aeiort i:abcdefglmnoprstvxz j: k:eis l:adefilopstuy m:abdeimopsu n:acdefgiklnopstuv "
    "o:abcdfgiklmnoprstuvw p:aeiloprstuy q:u r:acdefgiklmnoprstuvy s:acehiklopstuy t:acdefhilmoprstuy "
    "u:abcefilmnprst v:aei w:aehinors x:ceipt y:npst z:e "
)
_COMMON_PAIRS = frozenset(row[0] + letter for row in _FOLLOWERS.split() for letter in row[2:])


@lru_cache(maxsize=65536)
def disorder(token: str) -> float:
    """How much the least word-like stretch is unlike words. A key scores about 1 a character, and a name under 8."""
    most = running = 0.0
    for first, second in pairwise(token):
        running = max(0.0, running + _surprise(first, second))
        most = max(most, running)
    return most


@lru_cache(maxsize=8192)
def _surprise(first: str, second: str) -> float:
    if not (first.isalnum() and second.isalnum()):
        return -0.5
    if first.isdigit() or second.isdigit():
        return 0.4 if first.isdigit() and second.isdigit() else 1.5
    if first.islower() and second.isupper():
        return 1.5
    if (first + second).lower() not in _COMMON_PAIRS:
        return 1.8
    return -0.5 if first.isupper() else -1.0
