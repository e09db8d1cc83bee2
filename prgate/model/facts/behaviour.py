"""What running the base beside the head, and the head beside its mutants, showed."""

from dataclasses import dataclass

from prgate.model.facts import Facts


@dataclass(frozen=True)
class Differences(Facts):
    CHECK = "behaviour"

    differences: tuple[tuple[str, ...], ...] = ()
    """For each probe that answers differently, the names that would declare it, the most exact first."""


@dataclass(frozen=True)
class Mutants(Facts):
    CHECK = "mutation"

    caught: int = 0
    survived: int = 0
    unreached: int = 0
    left_out: int = 0
