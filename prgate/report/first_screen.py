"""Shares the lines above the comment's first fold among its sections."""

from collections.abc import Mapping, Sequence

from prgate.model.finding import Finding

LINES = 40
COMPARISONS = 2
"""How many of a finding's was/now rows stand above the fold."""

# In turn, each section may grow to so many items, for as long as they fit.
_TURNS = (
    ("steps", 2),
    ("entries", 3),
    ("to_fix", 1),
    ("gaps", 1),
    ("said", 1),
    ("to_review", 1),
    ("proven", 1),
    ("notes", 1),
    ("since_review", 1),
    ("steps", 4),
    ("to_fix", 3),
    ("to_review", 2),
    ("entries", 5),
    ("said", 3),
    ("gaps", 3),
    ("notes", 3),
    ("moves", 1),
    ("proven", 3),
    ("to_review", 3),
    ("since_review", 3),
    ("steps", 8),
    ("entries", 10),
    ("gaps", 6),
    ("said", 6),
    ("proven", 6),
)


def shares(sections: Mapping[str, Sequence[object]], room: int, most: int) -> dict[str, int]:
    """How many items of each section stand above the fold, in `room` lines and `most` items a section."""
    shown = dict.fromkeys(sections, 0)
    for name, limit in _TURNS:
        for item in sections[name][shown[name] : min(limit, most)]:
            if _height(item) > room:
                break
            room -= _height(item)
            shown[name] += 1
    return shown


def _height(item: object) -> int:
    """As templates/comment/items.md.j2 lays it out."""
    if not isinstance(item, Finding):
        return 1
    return 2 + bool(item.source) + bool(item.trace) + len(item.comparisons[:COMPARISONS])
