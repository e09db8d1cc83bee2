from dataclasses import dataclass
from enum import Enum, auto

GONE = "(none)"


class Follows(Enum):
    """What in the product an edited expectation only keeps up with."""

    CONTENT = auto()
    """A reworded sentence, or an inventory that grows."""
    INTERFACE = auto()
    """A rename, a new signature, a new way to read the same value, or an error's new message."""


@dataclass(frozen=True)
class Loss:
    """One way in which the tests demand less, or something else, than before."""

    rule: str
    path: str
    line: int | None
    name: str
    was: str
    now: str = GONE
    follows: Follows | None = None
    was_in_full: str = ""
    """With what surrounds it, to be shown in its place. Unlike `was`, it is no part of the finding's id."""
    now_in_full: str = ""
