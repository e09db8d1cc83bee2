"""How a rule fares before it is adopted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Stopped:
    sha: str
    title: str
    message: str


@dataclass(frozen=True)
class Trial:
    """One requirement on merged history."""

    judged: int = 0
    """The changes on which its checks finished."""
    stopped: tuple[Stopped, ...] = ()
    untried: tuple[str, ...] = ()
    """Its checks that history cannot feed: those that need a description, people or a run."""


@dataclass(frozen=True)
class ExampleRun:
    """One requirement on its own examples."""

    faults: tuple[str, ...] = ()
    untried: str | None = None
    """Why they were not run."""


@dataclass(frozen=True)
class Origin:
    place: str
    """A path with its line, or a word for the history."""
    quote: str


@dataclass(frozen=True)
class Suggestion:
    id: str
    origins: tuple[Origin, ...]
    record: Mapping[str, Any] | None = None
    """A requirement, without its id. None for the preset of that name."""


@dataclass(frozen=True)
class Conflict:
    origin: Origin
    advice: str


@dataclass(frozen=True)
class Suggestions:
    rules: tuple[Suggestion, ...] = ()
    trials: Mapping[str, Trial] = field(default_factory=dict)
    guidance: tuple[Suggestion, ...] = ()
    """Sentences that no check can hold."""
    guidance_left_out: int = 0
    conflicts: tuple[Conflict, ...] = ()
    bots: Mapping[str, int] = field(default_factory=dict)
    """Those that the policy does not know, each with its number of commits."""
