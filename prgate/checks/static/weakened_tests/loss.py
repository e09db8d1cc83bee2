from dataclasses import dataclass

GONE = "(none)"


@dataclass(frozen=True)
class Loss:
    """One way in which the tests demand less, or something else, than before."""

    rule: str
    path: str
    line: int | None
    name: str
    was: str
    now: str = GONE
    is_minor: bool = False
    """It only follows the product: a rename, a new signature, a reworded sentence, or an inventory that grows."""
    was_in_full: str = ""
    """With what surrounds it, to be shown in its place. Unlike `was`, it is no part of the finding's id."""
    now_in_full: str = ""
