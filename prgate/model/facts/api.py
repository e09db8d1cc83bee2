"""What a change breaks in a published package."""

from dataclasses import dataclass

from prgate.model.facts import Facts


@dataclass(frozen=True)
class ApiBreak:
    name: str
    """As its users import it."""
    path: str
    message: str
    is_certain: bool
    """Some use that worked now raises. False where only a value or a default differs."""


@dataclass(frozen=True)
class ApiBreaks(Facts):
    CHECK = "api-breaks"

    breaks: tuple[ApiBreak, ...] = ()
