"""Calls near one that a test makes, and calls made up for a function that no test reaches."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from prgate.checks.dynamic.behaviour.calls.clues import Clues
from prgate.checks.dynamic.behaviour.calls.neighbours import interleaved, neighbours
from prgate.checks.dynamic.behaviour.calls.samples import NUMBER, TEXT, fields, is_open, samples
from prgate.checks.dynamic.behaviour.calls.targets import Target
from prgate.checks.dynamic.behaviour.calls.values import NULL, UNDEFINED, Value, number, pair, string
from prgate.code.codebase import Codebase
from prgate.code.parameters import Parameter, parameters
from prgate.code.symbols import SymbolKind

_GUESSES = (TEXT, NUMBER, Value("list", parts=tuple(map(number, (3, 1, 2)))))
_MOST_GUESSES = 27
_MOST_BORROWED = 3
_SECOND_STEPS = 40


class Variations:
    def __init__(self, base: Codebase, target: Target, clues: Clues) -> None:
        self._base, self._target, self._clues = base, target, clues
        self._seen: dict[str, dict[Value, None]] = {}
        """What the tests pass for each parameter."""

    def learn(self, call: Value) -> None:
        for index, part in enumerate(call.parts):
            if not part.has_live_object:
                self._seen.setdefault(self._parameter(call, index).name, {})[part] = None

    def near(self, call: Value) -> Iterator[Value]:
        """One argument differs. Those that the changed lines name get twice the turns."""
        sources = []
        for index in range(len(call.parts)):
            parameter = self._parameter(call, index)
            sources += [self._replaced(call, index, parameter)] * (1 + (parameter.name in self._clues.words))
        given = {self._parameter(call, index).name for index in range(len(call.parts))}
        omitted = [p for p in self._target.parameters if p.default is not None and p.name not in given]
        omitted.sort(key=lambda parameter: parameter.name not in self._clues.words)
        sources += [self._added(call, parameter) for parameter in omitted if parameter.name in self._clues.words]
        sources.append(interleaved(self._added(call, p) for p in omitted if p.name not in self._clues.words))
        return chain(self._shortened(call), interleaved(sources))

    def further(self, call: Value, seed: int) -> Iterator[Value]:
        """Two steps away, chosen by a chance that is the same in every run."""
        chance = random.Random(seed)
        first_steps = list(islice(self.near(call), _SECOND_STEPS))
        chance.shuffle(first_steps)
        for first in first_steps:
            second_steps = list(islice(self.near(first), _SECOND_STEPS))
            yield from chance.sample(second_steps, len(second_steps) // 4)

    def _parameter(self, call: Value, index: int) -> Parameter:
        known, name = self._target.parameters, call.name_of(index)
        if name:
            return next((parameter for parameter in known if parameter.name == name), Parameter(name))
        positional = [parameter for parameter in known if not parameter.is_keyword_only]
        if index < len(positional) and not positional[index].is_variadic:
            return positional[index]
        return next((parameter for parameter in known if parameter.is_variadic), Parameter("*", is_variadic=True))

    def _shortened(self, call: Value) -> Iterator[Value]:
        """Without an optional argument. A caller that passes on all its own says nothing of the defaults."""
        for index in range(max(call.positional - 1, 0), len(call.parts)):
            parameter = self._parameter(call, index)
            is_optional = parameter.default is not None or parameter.is_variadic
            if is_optional and call.parts[index] not in self._samples(parameter.default or ""):
                yield call.without_part(index)

    def _replaced(self, call: Value, index: int, parameter: Parameter) -> Iterator[Value]:
        value = call.parts[index]
        if value.kind == "blank":
            return iter(())
        if value in (NULL, UNDEFINED):
            return (call.with_part(index, other) for other in self._values_for(parameter))
        others = [*self._with_fields(value, parameter), *self._samples(parameter.annotation)]
        others += self._samples(parameter.default or "")
        if (
            self._target.is_python
            and value.kind in ("list", "tuple", "str")
            and "iterable" in f"{parameter.name} {parameter.annotation}".lower()
        ):
            others.insert(0, Value("new", "iter", (value,), origin="builtins:iter"))
        # One argument inside another is how prefixes and suffixes go wrong.
        texts = [part.text for part in call.parts if part.kind == value.kind == "str" and part != value]
        others += [
            string(joined) for text in texts for joined in (text, text + "a", text + value.text, value.text + text)
        ]
        varied = neighbours(value, self._clues) if is_open(parameter.annotation, self._lookup) else iter(())
        return (call.with_part(index, other) for other in interleaved([varied, others, self._borrowed(parameter)]))

    def _added(self, call: Value, parameter: Parameter) -> Iterator[Value]:
        if self._target.is_python:
            return (call.with_keyword(parameter.name, value) for value in self._values_for(parameter))
        gap = [UNDEFINED] * (self._target.parameters.index(parameter) - len(call.parts))
        return (call.with_parts((*call.parts, *gap, value)) for value in self._values_for(parameter))

    def _values_for(self, parameter: Parameter) -> Iterator[Value]:
        starts = [
            *self._borrowed(parameter),
            *self._samples(parameter.annotation),
            *self._samples(parameter.default or ""),
        ]
        starts = [value for value in dict.fromkeys(starts) if value not in (NULL, UNDEFINED)]
        yield from starts
        yield from (other for value in starts for other in self._with_fields(value, parameter))
        if is_open(parameter.annotation, self._lookup):
            yield from interleaved(neighbours(value, self._clues) for value in starts[:_MOST_BORROWED])

    def _with_fields(self, value: Value, parameter: Parameter) -> Iterator[Value]:
        """An object of options, with one more of those that its type declares."""
        if value.kind == "dict":
            for name, _, values in fields(parameter.annotation, self._lookup):
                kept = [entry for entry in value.parts if entry.parts[0] != string(name)]
                yield from (value.with_parts((*kept, pair(string(name), item))) for item in values)

    def _borrowed(self, parameter: Parameter) -> list[Value]:
        """What other tests pass, one of each kind first."""
        seen = [value for value in self._seen.get(parameter.name, ()) if value.kind != "blank"]
        kinds = {value.kind: value for value in reversed(seen)}
        return list(dict.fromkeys([*kinds.values(), *seen]))[: len(kinds) + _MOST_BORROWED]

    def _samples(self, annotation: str) -> list[Value]:
        return samples(annotation, self._lookup)

    def _lookup(self, name: str) -> str:
        symbol = self._base.resolve(self._target.base.path, name)
        return symbol.text if symbol and symbol.kind in (SymbolKind.TYPE, SymbolKind.VARIABLE) else ""

    def made_up(self, module: str) -> list[Value]:
        """One call where the types are written, and guesses where they are not. None if a type is not plain."""
        target = self._target
        if not target.symbol:
            return []
        if not target.has_receiver:
            return self._calls(target.parameters)
        owner = target.symbol.owner
        receiver = Value("new", owner, origin=f"{module}:{owner}")
        if target.symbol.name == "__init__" or target.parameters[0].name == "cls":
            receivers = [
                Value("named" if target.parameters[0].name == "cls" else "blank", owner, origin=receiver.origin)
            ]
        else:
            constructor = self._base.symbol_named(target.base.path, f"{owner}.__init__")
            calls = self._calls(parameters(constructor)[1:] if constructor else [])
            receivers = [Value("new", owner, call.parts, call.names, receiver.origin) for call in calls]
        pairs = islice(product(receivers, self._calls(target.parameters[1:])), _MOST_GUESSES)
        return [call.with_parts((first, *call.parts)) for first, call in pairs]

    def _calls(self, known: Sequence[Parameter]) -> list[Value]:
        required = [parameter for parameter in known if parameter.default is None and not parameter.is_variadic]
        options = [self._samples(p.annotation)[:1] if p.annotation else _GUESSES for p in required]
        names = tuple(parameter.name for parameter in required if parameter.is_keyword_only)
        return [Value("call", parts=parts, names=names) for parts in islice(product(*options), _MOST_GUESSES)]
