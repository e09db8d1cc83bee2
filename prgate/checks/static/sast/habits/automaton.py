"""Tells whether a backtracking engine can take exponential time over a regular expression.

It can if some state of the expression's automaton is reached from itself by two different ways over the same text,
and the match may still fail afterwards. The automaton has one state for each character of the expression."""

import re
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

_ALPHABET = [*map(chr, range(128)), "é", "\u2003", "中", "€"]
_MANY_ROUNDS = 20
_MOST_STATES = 300
_SINGLE_CHARACTERS = ("LITERAL", "NOT_LITERAL", "ANY", "IN")


@dataclass
class Fragment:
    """The states where a part of the expression starts and ends, each with its number of ways."""

    first: Counter[int] = field(default_factory=Counter)
    last: Counter[int] = field(default_factory=Counter)
    is_optional: bool = True
    accepting: frozenset[int] = frozenset()
    """The last states after which nothing can fail, so that the engine has no reason to go back."""
    always_matches: bool = True


class Automaton:
    def __init__(self, parsed: Any) -> None:
        self._state = parsed.state
        self.characters: list[frozenset[str]] = []
        self.steps: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.accepting = self._sequence(parsed).accepting

    def _sequence(self, items: Any) -> Fragment:
        whole = Fragment()
        for item in items:
            part = self._item(item)
            self._link(whole.last, part.first)
            whole = Fragment(
                whole.first + part.first if whole.is_optional else whole.first,
                whole.last + part.last if part.is_optional else part.last,
                whole.is_optional and part.is_optional,
                whole.accepting | part.accepting if part.always_matches else part.accepting,
                whole.always_matches and part.always_matches,
            )
        return whole

    def _item(self, item: Any) -> Fragment:
        kind, value = str(item[0]), item[1]
        if kind in _SINGLE_CHARACTERS:
            single = _compiler.compile(_parser.SubPattern(self._state, [item]))
            return self._character(frozenset(filter(single.match, _ALPHABET)))
        if kind == "SUBPATTERN":
            return self._sequence(value[-1])
        if kind == "BRANCH":
            return _either([self._sequence(branch) for branch in value[1]])
        if kind in ("MAX_REPEAT", "MIN_REPEAT"):
            return self._repeated(*value)
        # An anchor, a lookaround or a possessive group may fail, and no ambiguous loop is taken to pass through it.
        return self._character(frozenset())

    def _character(self, characters: frozenset[str]) -> Fragment:
        state = len(self.characters)
        self.characters.append(characters)
        return Fragment(Counter([state]), Counter([state]), False, frozenset([state]), False)

    def _repeated(self, least: int, most: int, items: Any) -> Fragment:
        if 1 < least == most < _MANY_ROUNDS and len(self.characters) < _MOST_STATES:
            return self._sequence(list(items) * least)
        part = self._sequence(items)
        if most >= _MANY_ROUNDS and least != most:
            self._link(part.last, part.first)
        return Fragment(
            part.first, part.last, part.is_optional or not least, part.accepting, part.always_matches or not least
        )

    def _link(self, sources: Counter[int], targets: Counter[int]) -> None:
        for source in sources:
            self.steps[source].update(targets)


def _either(parts: list[Fragment]) -> Fragment:
    return Fragment(
        sum((part.first for part in parts), Counter()),
        sum((part.last for part in parts), Counter()),
        any(part.is_optional for part in parts),
        frozenset().union(*(part.accepting for part in parts)),
        any(part.always_matches for part in parts),
    )


def is_exponential(expression: str, flags: int = 0) -> bool:
    """False also for an expression that is invalid, or too large to judge."""
    try:
        with warnings.catch_warnings(action="ignore"):
            automaton = Automaton(_parser.parse(expression, flags))
    except (re.error, OverflowError, RecursionError):
        return False
    states = range(len(automaton.characters))
    return len(states) <= _MOST_STATES and any(_returns_two_ways(automaton, state) for state in states)


def _returns_two_ways(automaton: Automaton, start: int) -> bool:
    """Walks two copies of the automaton over the same text, until they have parted and are both back at the start."""
    if start in automaton.accepting:
        return False
    waiting = [(start, start, False)]
    seen = set(waiting)
    while waiting and len(seen) < _MOST_STATES**2 // 10:
        left, right, have_parted = waiting.pop()
        for next_left, ways in automaton.steps[left].items():
            for next_right in automaton.steps[right]:
                is_accepting = next_left in automaton.accepting or next_right in automaton.accepting
                if is_accepting or automaton.characters[next_left].isdisjoint(automaton.characters[next_right]):
                    continue
                step = (next_left, next_right, have_parted or next_left != next_right or ways > 1)
                if step == (start, start, True):
                    return True
                if step not in seen:
                    seen.add(step)
                    waiting.append(step)
    return False
