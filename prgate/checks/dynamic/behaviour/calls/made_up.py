"""Calls made up for a function that no test reaches."""

from collections.abc import Sequence
from itertools import islice, product

from prgate.checks.dynamic.behaviour.calls.samples import NUMBER, TEXT, Lookup, own_types, samples
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.checks.dynamic.behaviour.calls.values import PlainValue, number
from prgate.code.codebase import Codebase
from prgate.code.parameters import Parameter, parameters

_GUESSES = (TEXT, NUMBER, PlainValue("list", parts=tuple(map(number, (3, 1, 2)))))
_MOST_GUESSES = 27


def made_up_calls(base: Codebase, target: Callee, module: str) -> list[PlainValue]:
    """One where the types are written, several guesses where they are not, and none if a type is not plain."""
    lookup = own_types(base, target.base.path)
    if not target.has_receiver:
        return _calls(target.parameters, lookup)
    pairs = product(_receivers(base, target, module, lookup), _calls(target.parameters[1:], lookup))
    return [call.with_parts((receiver, *call.parts)) for receiver, call in islice(pairs, _MOST_GUESSES)]


def _receivers(base: Codebase, target: Callee, module: str, lookup: Lookup) -> list[PlainValue]:
    owner = target.base.owner
    origin, constructor = f"{module}:{owner}", f"{owner}.{'__init__' if target.is_python else 'constructor'}"
    if target.parameters[0].name == "cls":
        return [PlainValue("named", owner, origin=origin)]
    if target.base.name == constructor:
        return [PlainValue("blank", owner, origin=origin)]
    written = base.symbol_named(target.base.path, constructor)
    if target.is_python:
        needed = parameters(written)[1:] if written else _fields(base, target)
    else:
        needed = parameters(written) if written else []
    return [PlainValue("new", owner, call.parts, call.names, origin) for call in _calls(needed, lookup)]


def _fields(base: Codebase, target: Callee) -> list[Parameter]:
    """Those of a dataclass that have no default."""
    members = (symbol for symbol in base.symbols(target.base.path) if symbol.owner == target.base.owner)
    declared = (member.text.partition(":") for member in members if "=" not in member.text)
    return [Parameter(name, annotation.strip()) for name, _, annotation in declared if name.isidentifier()]


def _calls(known: Sequence[Parameter], lookup: Lookup) -> list[PlainValue]:
    required = [parameter for parameter in known if parameter.default is None and not parameter.is_variadic]
    options = [samples(needed.annotation, lookup)[:1] if needed.annotation else _GUESSES for needed in required]
    names = tuple(parameter.name for parameter in required if parameter.is_keyword_only)
    return [PlainValue("call", parts=parts, names=names) for parts in islice(product(*options), _MOST_GUESSES)]
