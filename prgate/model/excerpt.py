"""The diff as pages show it: cut into the map's parts, bounded, and with credentials masked."""

from dataclasses import dataclass

from prgate.model.map import LineKind


@dataclass(frozen=True)
class Row:
    old: int | None
    new: int | None
    text: str
    is_moved: bool = False
    inside: str = ""
    """On a hunk's first row: what opened the string or the comment that it starts in."""

    @property
    def status(self) -> str:
        if self.old and self.new:
            return "context"
        if self.is_moved:
            return "moved"
        return "added" if self.new else "removed"


@dataclass(frozen=True)
class Excerpt:
    """This is stored, so a field that is added needs a default."""

    path: str
    kind: LineKind
    entry: str | None
    """The id of the map's entry that it shows."""
    hunks: tuple[tuple[Row, ...], ...]
    lines_left_out: int = 0
