"""Calls near a given one."""

import random
from collections.abc import Iterator
from itertools import chain, islice

from prgate.checks.dynamic.behaviour.calls.clues import Clues
from prgate.checks.dynamic.behaviour.calls.neighbours import interleaved, neighbours
from prgate.checks.dynamic.behaviour.calls.samples import compared_with, fields, is_open, own_types, samples
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.checks.dynamic.behaviour.calls.values import NULL, UNDEFINED, PlainValue, pair, string
from prgate.code.codebase import Codebase
from prgate.code.parameters import Parameter

_TURNS_IF_NAMED = 4
_MOST_BORROWED = 3
_SECOND_STEPS = 40


class Variations:
    def __init__(self, base: Codebase, target: Callee, clues: Clues) -> None:
        self._target, self._clues = target, clues
        self._lookup = own_types(base, target.base.path)
        self._seen: dict[str, dict[PlainValue, None]] = {}
        """What the tests pass for each parameter."""

    def learn(self, call: PlainValue) -> None:
        for index, part in enumerate(call.parts):
            if not part.has_live_object:
                self._seen.setdefault(self._parameter(call, index).name, {})[part] = None

    def near(self, call: PlainValue) -> Iterator[PlainValue]:
        """One argument differs. Those that the changed lines name get more turns."""
        sources = []
        for index in range(len(call.parts)):
            parameter = self._parameter(call, index)
            sources += [self._replaced(call, index, parameter)] * self._turns(parameter.name)
        given = {self._parameter(call, index).name for index in range(len(call.parts))}
        optional = (parameter for parameter in self._target.parameters if parameter.default is not None)
        added = {parameter.name: self._added(call, parameter) for parameter in optional if parameter.name not in given}
        sources += [calls for name, calls in added.items() if name in self._clues.words] * _TURNS_IF_NAMED
        sources.append(interleaved(calls for name, calls in added.items() if name not in self._clues.words))
        return chain(self._shortened(call), interleaved(sources))

    def further(self, call: PlainValue) -> Iterator[PlainValue]:
        """Two steps away, chosen by a chance that is the same in every run."""
        chance = random.Random(0)
        first_steps = list(islice(self.near(call), _SECOND_STEPS))
        chance.shuffle(first_steps)
        for first in first_steps:
            second_steps = list(islice(self.near(first), _SECOND_STEPS))
            yield from chance.sample(second_steps, len(second_steps) // 4)

    def _turns(self, name: str) -> int:
        return _TURNS_IF_NAMED if name in self._clues.words and name != "self" else 1

    def _parameter(self, call: PlainValue, index: int) -> Parameter:
        known, name = self._target.parameters, call.name_of(index)
        if name:
            return next((parameter for parameter in known if parameter.name == name), Parameter(name))
        positional = [parameter for parameter in known if not parameter.is_keyword_only]
        if index < len(positional) and not positional[index].is_variadic:
            return positional[index]
        return next((parameter for parameter in known if parameter.is_variadic), Parameter("*", is_variadic=True))

    def _shortened(self, call: PlainValue) -> Iterator[PlainValue]:
        """Without an optional argument. A caller that passes on all its own says nothing of the defaults."""
        for index in range(max(call.positional - 1, 0), len(call.parts)):
            parameter = self._parameter(call, index)
            is_optional = parameter.default is not None or parameter.is_variadic
            if is_optional and call.parts[index] not in self._samples(parameter.default or ""):
                yield call.without_part(index)

    def _replaced(self, call: PlainValue, index: int, parameter: Parameter) -> Iterator[PlainValue]:
        value = call.parts[index]
        if value.kind == "blank":
            return iter(())
        if value in (NULL, UNDEFINED):
            return (call.with_part(index, other) for other in self._values_for(parameter))
        others = [*self._with_fields(value, parameter), *self._samples(parameter.annotation)]
        others += self._samples(parameter.default or "")
        others += [*self._exhaustible(value, parameter), *_joined_with_others(value, call)]
        varied = neighbours(value, self._clues) if is_open(parameter.annotation, self._lookup) else iter(())
        return (call.with_part(index, other) for other in interleaved([varied, others, self._borrowed(parameter)]))

    def _exhaustible(self, value: PlainValue, parameter: Parameter) -> Iterator[PlainValue]:
        """Where any iterable is welcome, one that can be read only once."""
        is_iterable = "iterable" in f"{parameter.name} {parameter.annotation}".lower()
        if self._target.is_python and is_iterable and value.kind in ("list", "tuple", "str"):
            yield PlainValue("new", "iter", (value,), origin="builtins:iter")

    def _added(self, call: PlainValue, parameter: Parameter) -> Iterator[PlainValue]:
        if self._target.is_python:
            return (call.with_keyword(parameter.name, value) for value in self._values_for(parameter))
        gap = [UNDEFINED] * (self._target.parameters.index(parameter) - len(call.parts))
        return (call.with_parts((*call.parts, *gap, value)) for value in self._values_for(parameter))

    def _values_for(self, parameter: Parameter) -> Iterator[PlainValue]:
        starts = [
            *self._borrowed(parameter),
            *self._samples(parameter.annotation),
            *self._samples(parameter.default or ""),
        ]
        starts = [value for value in dict.fromkeys(starts) if value not in (NULL, UNDEFINED)]
        if not starts and self._target.symbol:
            starts = compared_with(parameter.name, self._target.symbol.text)
        yield from starts
        yield from (other for value in starts for other in self._with_fields(value, parameter))
        if is_open(parameter.annotation, self._lookup):
            yield from interleaved(neighbours(value, self._clues) for value in starts[:_MOST_BORROWED])

    def _with_fields(self, value: PlainValue, parameter: Parameter) -> Iterator[PlainValue]:
        """An object of options, with one more of those that its type declares."""
        if value.kind == "dict":
            for name, _, values in fields(parameter.annotation, self._lookup):
                kept = [entry for entry in value.parts if entry.parts[0] != string(name)]
                yield from (value.with_parts((*kept, pair(string(name), item))) for item in values)

    def _borrowed(self, parameter: Parameter) -> list[PlainValue]:
        """What other tests pass, one of each kind first."""
        seen = [value for value in self._seen.get(parameter.name, ()) if value.kind != "blank"]
        kinds = {value.kind: value for value in reversed(seen)}
        return list(dict.fromkeys([*kinds.values(), *seen]))[: len(kinds) + _MOST_BORROWED]

    def _samples(self, annotation: str) -> list[PlainValue]:
        return samples(annotation, self._lookup)


def _joined_with_others(value: PlainValue, call: PlainValue) -> Iterator[PlainValue]:
    """One argument inside another is how prefixes and suffixes go wrong."""
    for other in call.parts:
        if other.kind == value.kind == "str" and other != value:
            yield from map(string, (other.text, other.text + "a", other.text + value.text, value.text + other.text))
