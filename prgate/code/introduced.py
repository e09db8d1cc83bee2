"""Tells what a change introduces from what it only moves."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def introduced(before: Iterable[Item], after: Iterable[Item], keys: Sequence[Callable[[Item], Hashable]]) -> list[Item]:
    """Those of `after` with no partner in `before`, so a second copy is new. Give the strictest key first."""
    old, new = list(before), list(after)
    for key in keys:
        old, new = _unpaired(old, new, key), _unpaired(new, old, key)
    return new


def _unpaired(items: list[Item], others: list[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    partners = Counter(map(key, others))
    unpaired = []
    for item in items:
        partners[key(item)] -= 1
        if partners[key(item)] < 0:
            unpaired.append(item)
    return unpaired
