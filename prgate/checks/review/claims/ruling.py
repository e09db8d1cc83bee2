"""What became of one statement."""

from dataclasses import dataclass

from prgate.model.facts.claims import ClaimState
from prgate.model.finding import Severity


@dataclass(frozen=True)
class Ruling:
    state: ClaimState
    fact: str
    """A sentence."""
    severity: Severity = Severity.BLOCK
    """How plain a contradiction is."""


def confirmed(fact: str) -> Ruling:
    return Ruling(ClaimState.CONFIRMED, fact)


def contradicted(fact: str, severity: Severity = Severity.BLOCK) -> Ruling:
    return Ruling(ClaimState.CONTRADICTED, fact, severity)


def not_checked(reason: str) -> Ruling:
    return Ruling(ClaimState.NOT_CHECKED, reason)
