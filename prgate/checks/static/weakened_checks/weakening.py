from dataclasses import dataclass

from prgate.model.finding import Comparison, Severity


@dataclass(frozen=True)
class Weakening:
    """One way in which a check is looser than it was."""

    rule: str
    sentence: str
    severity: Severity
    row: Comparison
    clue: str
    """Text by which to find its line."""
