"""What became of one statement, or of one piece of evidence."""

from dataclasses import dataclass

from prgate.model.facts.claims import ClaimState, Evidence
from prgate.model.finding import Finding, Severity


@dataclass(frozen=True)
class ClaimRuling:
    state: ClaimState
    fact: str
    """A sentence."""
    severity: Severity = Severity.BLOCK
    """How plain a contradiction is."""


@dataclass(frozen=True)
class Piece:
    evidence: Evidence
    finding: Finding | None = None
    proof: str | None = None


def confirmed(fact: str) -> ClaimRuling:
    return ClaimRuling(ClaimState.CONFIRMED, fact)


def contradicted(fact: str, severity: Severity = Severity.BLOCK) -> ClaimRuling:
    return ClaimRuling(ClaimState.CONTRADICTED, fact, severity)


def not_checked(reason: str) -> ClaimRuling:
    return ClaimRuling(ClaimState.NOT_CHECKED, reason)
