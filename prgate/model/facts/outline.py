"""What the source alone says of a change's parts. Deciding joins it to the findings, and needs no parser for that."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from prgate.model.facts import Facts
from prgate.model.map import LineKind, MapEntry, MappedFile, Move

Span = tuple[int, int]
"""A first and a last line."""


@dataclass(frozen=True)
class Region:
    """The changed lines of one file that are read together."""

    path: str
    kind: LineKind
    entry: str | None = None
    """The id of the entry that they belong to. Logic with none is imports that follow other edits."""
    added: tuple[Span, ...] = ()
    removed: tuple[Span, ...] = ()
    moved: tuple[Span, ...] = ()
    """Those of the added lines that an entry brought along from elsewhere."""


@dataclass(frozen=True)
class Outline(Facts):
    CHECK = "map"

    entries: tuple[MapEntry, ...] = ()
    extents: Mapping[str, Span] = field(default_factory=dict)
    """Each entry's lines at head, changed or not, by its id."""
    tests: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    """The path and name of the tests that reach each entry, by its id."""
    regions: tuple[Region, ...] = ()
    moves: tuple[Move, ...] = ()
    files: tuple[MappedFile, ...] = ()
    defined: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The qualified names of each changed file's functions and classes at head, changed or not."""
