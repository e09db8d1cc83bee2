"""What is known of a value without running the code: the outside data in it, its text, its parts and its type."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from prgate.checks.static.sast.taint.marks import (
    ALL,
    NO_FACTS,
    NONE,
    SAFE,
    Access,
    Facts,
    Marks,
    common,
    either,
    facts_about,
    known_of,
)
from prgate.code.tree import Node

if TYPE_CHECKING:
    from prgate.checks.static.sast.taint.frame import Target
    from prgate.checks.static.sast.taint.scopes import Namespace

HOLE = "\0"
"""In a text, stands for a piece that is not constant."""
FALSY = frozenset(("", "0", "false", "null"))

PARAMETER, UNKNOWN = "parameter", "unknown"
"""The origins that are no source: a parameter whose callers are not known, and anything else that varies."""
DOUBTFUL = "doubtful"
"""A trait: it passed through code that could not be read, or was recognised only by its spelling."""

CONSTANT, VARYING, PASSED, OUTSIDE = range(4)
"""Ranks: harmless; of unknown origin; a parameter; from a source."""
_RANKS = {UNKNOWN: VARYING, PARAMETER: PASSED}

LIST, TABLE = "list", "table"
ITEMS, KEYS, CHOSEN_BY = "<items>", "<keys>", "<chosen by>"
"""Fields for the values and the keys that have no fixed place, and for the key by which an object was picked."""

_MOST_TAINTS = 12
_MOST_TEXTS = 32
_MOST_TARGETS = 4
_LONGEST_ACCESS = 8
_LONGEST_TRACE = 40


class Place(NamedTuple):
    scope: Namespace
    node: Node
    action: str = ""
    """What happens to the data there, such as "assigned to"."""


class Taint(NamedTuple):
    origin: str
    access: Access
    trace: tuple[Place, ...]
    marks: Marks = NONE
    traits: frozenset[str] = frozenset()
    before: str = ""
    """The text that it was joined to."""

    @property
    def is_source(self) -> bool:
        return self.origin not in (PARAMETER, UNKNOWN)

    @property
    def rank(self) -> int:
        """How surely an outsider controls it."""
        return CONSTANT if ALL in self.marks else _RANKS.get(self.origin, OUTSIDE)

    @property
    def identity(self) -> Hashable:
        return id(self.trace[0].node), self.access, self.traits, self.before

    def marked(self, marks: Iterable[str]) -> Taint:
        return self._replace(marks=self.marks.union(marks))

    def having(self, *traits: str) -> Taint:
        return self._replace(traits=self.traits.union(traits))

    def part(self, key: str) -> Taint:
        access = (*self.access[: _LONGEST_ACCESS - 1], key)
        return Taint(self.origin, access, self.trace, self.marks, self.traits, self.before)

    def through(self, *places: Place) -> Taint:
        return Taint(
            self.origin, self.access, self.trace[:_LONGEST_TRACE] + places, self.marks, self.traits, self.before
        )


class Truth(NamedTuple):
    """What each outcome of testing a value proves. None for an outcome that cannot happen."""

    when_true: Facts | None = NO_FACTS
    when_false: Facts | None = NO_FACTS

    @property
    def negated(self) -> Truth:
        return Truth(self.when_false, self.when_true)


@dataclass(eq=False, slots=True)
class Value:
    """Never changed once made. It is not frozen only because that makes it three times as slow to make."""

    taints: tuple[Taint, ...] = ()
    texts: tuple[str, ...] = (HOLE,)
    """Those that it may be. Numbers, `true`, `false` and `null` are spelled out."""
    is_exact: bool = False
    """Its one text is surely its value here, so a branch that needs another is dead."""
    shape: str = ""
    fields: Mapping[str, Value] = field(default_factory=dict)
    name: str = ""
    """What a library calls it, without the brackets of calls. It starts with a dot if its root is unknown."""
    options: Mapping[str, Value] = field(default_factory=dict)
    """What a library's object was made with."""
    targets: tuple[Target, ...] = ()
    """The repository's own functions, classes, instances or modules that it may be."""
    proves: Truth | None = None
    _all_taints: tuple[Taint, ...] | None = None

    def but(self, **changes: Any) -> Value:
        value = Value(
            self.taints,
            self.texts,
            self.is_exact,
            self.shape,
            self.fields,
            self.name,
            self.options,
            self.targets,
            self.proves,
        )
        for name, changed in changes.items():
            setattr(value, name, changed)
        return value

    @property
    def text(self) -> str:
        return self.texts[0] if len(self.texts) == 1 else _start_of(self.texts)

    @property
    def constants(self) -> tuple[str, ...]:
        """Its texts, if all are known in full."""
        return () if any(HOLE in text for text in self.texts) else self.texts

    @property
    def all_taints(self) -> tuple[Taint, ...]:
        """With those of its parts."""
        if not self.fields:
            return self.taints
        if self._all_taints is None:
            inner = (taint for key, part in self.fields.items() if key != CHOSEN_BY for taint in part.all_taints)
            self._all_taints = distinct((*self.taints, *inner))
        return self._all_taints

    @property
    def rank(self) -> int:
        taints = self.all_taints
        return max([taint.rank for taint in taints]) if taints else CONSTANT

    @property
    def truth(self) -> Truth:
        if self.proves:
            return self.proves
        if self.is_exact:
            return Truth(None, NO_FACTS) if self.text in FALSY else Truth(NO_FACTS, None)
        return Truth(NO_FACTS, self.facts(SAFE) if self.rank > VARYING else NO_FACTS)

    @property
    def identity(self) -> Hashable:
        taints = tuple((taint.identity, taint.marks) for taint in self.taints)
        parts = tuple((key, part.identity) for key, part in self.fields.items())
        return taints, self.texts, self.is_exact, self.name, self.targets, parts

    @property
    def positions(self) -> list[Value]:
        return [part for key, part in self.fields.items() if key.isdigit()] if self.shape == LIST else []

    def facts(self, marks: Marks) -> Facts:
        """That all the data in it has these marks."""
        return facts_about((taint.access for taint in self.all_taints), marks)

    def mapped(self, change: Callable[[Taint], Taint]) -> Value:
        if not self.all_taints and CHOSEN_BY not in self.fields:
            return self
        fields = {key: part.mapped(change) for key, part in self.fields.items()}
        return self.but(taints=tuple(map(change, self.taints)), fields=fields if fields else self.fields)

    def marked(self, marks: Iterable[str]) -> Value:
        added = frozenset(marks)
        return self.mapped(lambda taint: taint.marked(added))

    def having(self, *traits: str) -> Value:
        return self.mapped(lambda taint: taint.having(*traits))

    def through(self, *places: Place) -> Value:
        """Only data that may be reported needs a trace."""
        return self.mapped(lambda taint: taint.through(*places)) if self.rank > VARYING else self

    def knowing(self, facts: Facts) -> Value:
        if not facts:
            return self
        taints = self.all_taints + self.fields.get(CHOSEN_BY, EMPTY).taints
        if not taints or all(known_of(taint.access, facts) <= taint.marks for taint in taints):
            return self
        return self.mapped(lambda taint: taint.marked(known_of(taint.access, facts)))

    def with_field(self, key: str, part: Value) -> Value:
        return self.but(fields={**self.fields, key: part}, is_exact=False, proves=None)

    def adding(self, key: str, part: Value) -> Value:
        return self.with_field(key, merged((self.fields[key], part)) if key in self.fields else part)

    def inexact(self) -> Value:
        """For a value that other code may have changed since."""
        return self.but(is_exact=False) if self.is_exact else self


EMPTY = Value()
NULL = Value(texts=("null",), is_exact=True)


def _start_of(texts: tuple[str, ...]) -> str:
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(min(texts), max(texts), strict=False))
    return "".join(character for character, _ in shared).rstrip(HOLE) + HOLE


def literal(text: str, *, is_exact: bool = True) -> Value:
    return Value(texts=(text,), is_exact=is_exact)


def entering(origin: str, name: str, place: Place) -> Value:
    return Value((Taint(origin, (name,), (place,)),))


def holding(values: Iterable[Value]) -> Value:
    """Something made from these, in a way that keeps no structure."""
    return Value(distinct(taint for value in values for taint in value.all_taints))


def listed(items: Iterable[Value]) -> Value:
    return Value(shape=LIST, fields={str(position): item for position, item in enumerate(items)})


def list_of(item: Value) -> Value:
    return Value(shape=LIST, fields={ITEMS: item})


def distinct(taints: Iterable[Taint]) -> tuple[Taint, ...]:
    found: dict[Hashable, Taint] = {}
    for taint in taints:
        earlier = found.setdefault(taint.identity, taint)
        if earlier.marks != taint.marks:
            weaker = taint if len(taint.marks) < len(earlier.marks) or ALL in earlier.marks else earlier
            found[taint.identity] = weaker._replace(marks=common(earlier.marks, taint.marks))
    if len(found) <= _MOST_TAINTS:
        return tuple(found.values())
    return tuple(sorted(found.values(), key=lambda taint: -taint.rank)[:_MOST_TAINTS])


def merged(candidates: Iterable[Value]) -> Value:
    """A value that may be any of them."""
    values = list({id(value): value for value in candidates}.values())
    if len(values) <= 1:
        return values[0] if values else EMPTY
    texts = tuple(dict.fromkeys(text for value in values for text in value.texts))
    keys = dict.fromkeys(key for value in values for key in value.fields)
    names = [value.name for value in values if value.name]
    return Value(
        distinct(taint for value in values for taint in value.taints),
        texts if len(texts) <= _MOST_TEXTS else (_start_of(texts),),
        len(texts) == 1 and all(value.is_exact for value in values),
        next((value.shape for value in values if value.shape), ""),
        {key: merged(_parts_under(key, values)) for key in keys},
        min(names, key=lambda name: name.startswith("."), default=""),
        next((value.options for value in values if value.options), {}),
        tuple(dict.fromkeys(target for value in values for target in value.targets))[:_MOST_TARGETS],
        _either_truth(values) if any(value.proves for value in values) else None,
    )


def _parts_under(key: str, values: list[Value]) -> Iterator[Value]:
    for value in values:
        if key in value.fields:
            yield value.fields[key].inexact()
        elif value.taints and not key.startswith("<"):
            yield Value(tuple(taint.part(key) for taint in value.taints))


def _either_truth(values: list[Value]) -> Truth:
    when_true = when_false = None
    for value in values:
        when_true, when_false = either(when_true, value.truth.when_true), either(when_false, value.truth.when_false)
    return Truth(when_true, when_false)


def contents(value: Value, key: str = "[]") -> Value:
    """Any one of the items of a list, or of the values of a table."""
    known = [part for name, part in value.fields.items() if name not in (KEYS, CHOSEN_BY)]
    if value.taints or not known:
        instances = tuple(target for target in value.targets if target.kind == "instance")
        known.append(Value(tuple(taint.part(key) for taint in value.taints), name=value.name, targets=instances))
    return merged(known).inexact()


def keys_of(value: Value) -> Value:
    written = [literal(key, is_exact=False) for key in value.fields if not key.startswith("<")]
    chosen = [value.fields[KEYS]] if KEYS in value.fields else []
    given = [Value(tuple(taint.part(KEYS) for taint in value.taints))] if value.taints else []
    return merged((*written, *chosen, *given))


def item_of(value: Value) -> Value:
    """What a loop over it yields."""
    if value.shape == TABLE:
        return keys_of(value)
    if value.constants and not value.shape:
        return merged(literal(character, is_exact=False) for character in value.text)
    return contents(value)


def appended(items: Value, item: Value) -> Value:
    count = len(items.positions)
    has_place = items.shape == LIST and ITEMS not in items.fields and not items.taints and count < _MOST_TEXTS
    return items.adding(str(count) if has_place else ITEMS, item)


def extended(items: Value, more: Value) -> Value:
    for item in more.positions:
        items = appended(items, item)
    if more.shape != LIST:
        return items.adding(ITEMS, item_of(more))
    return items.adding(ITEMS, more.fields[ITEMS]) if ITEMS in more.fields else items


def updated(table: Value, more: Value) -> Value:
    return table.but(taints=distinct((*table.taints, *more.taints)), fields={**table.fields, **more.fields})
