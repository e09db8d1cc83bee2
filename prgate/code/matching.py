"""Pairs the things of two sides."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def one_to_one(ranked: Iterable[tuple[Item, Item]]) -> list[tuple[Item, Item]]:
    """Of candidate pairs, best first, each whose two items are still free."""
    taken: set[Item] = set()
    pairs = []
    for pair in ranked:
        if taken.isdisjoint(pair):
            taken.update(pair)
            pairs.append(pair)
    return pairs
