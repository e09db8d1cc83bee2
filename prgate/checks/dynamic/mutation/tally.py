"""Mutants, and what became of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    start: int
    end: int
    text: str
    """Takes the place of the source from `start` to `end`."""
    was: str
    now: str
    """The line as a reader is shown it, before and after."""


SomeMutant = TypeVar("SomeMutant", bound=Mutant)


@dataclass
class MutantTally:
    caught: list[Mutant] = field(default_factory=list)
    survived: list[Mutant] = field(default_factory=list)
    unconfirmed: int = 0
    """How many of the survivors met only some of the tests."""
    unreached: list[Mutant] = field(default_factory=list)
    left_out: list[Mutant] = field(default_factory=list)
    never_run: list[tuple[str, int]] = field(default_factory=list)
    """By path and line."""
    perhaps_never_run: int = 0
    """The statements not reached when time ran out."""

    @property
    def judged(self) -> int:
        return len(self.caught) + len(self.survived) + len(self.unreached)


def in_turns(mutants: Iterable[SomeMutant]) -> list[SomeMutant]:
    """One for every line before a second for any, so that a short budget sees it all."""
    turns: Counter[tuple[str, int]] = Counter()
    ranked = []
    for mutant in mutants:
        turns[mutant.path, mutant.line] += 1
        ranked.append((turns[mutant.path, mutant.line], mutant))
    return [mutant for _, mutant in sorted(ranked, key=lambda pair: pair[0])]


def shown(text: str, start: int, end: int, middle: str) -> str:
    """The lines around a span, on one line, with `middle` in its place."""
    before, after = text[text.rfind("\n", 0, start) + 1 : start], text[end:].partition("\n")[0]
    return " ".join(f"{before}{middle}{after}".split())
