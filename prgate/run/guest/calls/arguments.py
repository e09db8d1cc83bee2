"""Describes arguments as JSON for the gate to vary, and builds the arguments that it sends back.

The kinds are those of `PlainValue` in the gate. What cannot be written out stays here, and is referred to by a label.
"""

from __future__ import annotations

import contextlib
import dataclasses
import datetime
import decimal
import enum
import functools
import importlib
import inspect
import io
import pathlib
import re
import types
from collections.abc import Sequence
from typing import Any

from .rendering import is_own, overrides
from .watching import constructions

Value = dict[str, Any]

_MOST_ITEMS = 30
_MOST_VALUES = 300
_LONGEST_TEXT = 2000
_DEEPEST = 5
_CONSTANTS = {"null": None, "true": True, "false": False}
_COLLECTIONS = {"list": list, "tuple": tuple, "set": set, "dict": dict, "pair": tuple}
_SCALARS: dict[str, Any] = {"int": int, "float": float, "str": str, "bytes": lambda text: text.encode("latin-1")}
# The arguments from which an equal object can be made.
_RECIPES: dict[type, Any] = {
    range: lambda value: (value.start, value.stop, value.step) if value.start or value.step != 1 else (value.stop,),
    slice: lambda value: (value.start, value.stop, value.step),
    frozenset: lambda value: (set(value),),
    decimal.Decimal: lambda value: (str(value),),
    pathlib.PosixPath: lambda value: (str(value),),
    datetime.date: lambda value: (value.year, value.month, value.day),
    datetime.datetime: lambda value: None if value.tzinfo or value.microsecond else value.timetuple()[:6],
    datetime.timedelta: lambda value: None if value.microseconds else (value.days, value.seconds),
    io.BytesIO: lambda value: None if value.tell() else (value.getvalue(),),
    io.StringIO: lambda value: None if value.tell() else (value.getvalue(),),
}
_SEQUENCE_ITERATORS = {type(iter(sequence)) for sequence in ([0], (0,), "a", "é", range(1))}


class Arguments:
    """Those of one call."""

    def __init__(self) -> None:
        self.live: dict[str, Any] = {}
        self._budget = _MOST_VALUES

    def describe(self, value: Any, label: str, depth: int = 0) -> Value:
        self._budget -= 1
        kind = type(value).__name__
        if value is None or type(value) is bool:
            return {"kind": "constant", "text": "null" if value is None else str(value).lower()}
        if type(value) in (int, float):
            return {"kind": kind, "text": repr(value)}
        if type(value) in (str, bytes) and len(value) <= _LONGEST_TEXT:
            return {"kind": kind, "text": value if kind == "str" else value.decode("latin-1")}
        if depth < _DEEPEST and self._budget > 0:
            with contextlib.suppress(Exception):
                if described := self._composite(value, label, depth + 1):
                    return described
        return self._live(value, label)

    def _live(self, value: Any, label: str) -> Value:
        self.live[label] = value
        return {"kind": "live", "text": variable_name(value, label), "label": label}

    def _composite(self, value: Any, label: str, depth: int) -> Value | None:
        def parts(items: Any) -> list[Value]:
            return [self.describe(item, f"{label}[{index}]", depth) for index, item in enumerate(items)]

        cls: Any = type(value)
        if cls in (list, tuple, set, dict):
            if len(value) > _MOST_ITEMS:
                return None
            if cls is dict:
                return {"kind": "dict", "parts": [{**pair, "kind": "pair"} for pair in parts(value.items())]}
            return {"kind": cls.__name__, "parts": parts(sorted(value, key=repr) if cls is set else value)}
        if isinstance(value, enum.Enum):
            return {**_member(value), "parts": [_member(other) for other in list(cls)[:_MOST_ITEMS]]}
        if isinstance(value, (type, types.FunctionType, types.BuiltinFunctionType)):
            is_named = _imported(origin(value)) is value
            return {"kind": "named", "text": value.__qualname__, "origin": origin(value)} if is_named else None
        if cls in _SEQUENCE_ITERATORS:
            _, (sequence,), *position = value.__reduce__()
            rest = sequence[position[0] if position else 0 :]
            return {"kind": "new", "text": "iter", "origin": "builtins:iter", "parts": parts([rest])}
        if cls in _RECIPES:
            recipe = _RECIPES[cls](value)
            return None if recipe is None else {**_new(cls), "parts": parts(recipe)}
        return self._own_object(value, label, depth) if is_own(cls) else None

    def _own_object(self, value: Any, label: str, depth: int) -> Value | None:
        """Varied only through its constructor, so that it is always one that a caller could have made."""
        cls, is_value = type(value), overrides(value, "__eq__")
        if is_value and not dataclasses.is_dataclass(value) and _is_made_from_text(value):
            return {**_new(cls), "parts": [self.describe(str(value), label, depth)]}
        keywords, is_whole = _fields_as_arguments(value)
        positional: tuple[Any, ...] = ()
        is_exact = is_value and is_whole
        if not is_exact and (cls, id(value)) in constructions:
            positional, keywords = constructions[cls, id(value)]
        if keywords is None:
            return None
        names = [parameter.name for parameter in _parameters(cls)]
        named = labelled(names, positional, keywords)
        parts = [self.describe(item, f"{label}.{name}", depth) for name, item in named]
        rebuilt = {**_new(cls), "parts": parts, "names": list(keywords)}
        return rebuilt if is_exact else {**self._live(value, label), "parts": [rebuilt]}

    def build(self, value: Value) -> Any:
        kind, text = value["kind"], value.get("text", "")
        if kind == "constant":
            return _CONSTANTS[text]
        if kind in _SCALARS:
            return _SCALARS[kind](text)
        if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](map(self.build, value.get("parts", ())))
        if kind == "live":
            return self.live[value["label"]]
        found = _imported(value["origin"])
        if kind == "blank":
            return found.__new__(found)
        if kind == "named":
            return found
        positional, keywords = self.build_all(value)
        return found(*positional, **keywords)

    def build_all(self, call: Value) -> tuple[list[Any], dict[str, Any]]:
        values = [self.build(part) for part in call.get("parts", ())]
        names = call.get("names", ())
        split = len(values) - len(names)
        return values[:split], {name: values[split + index] for index, name in enumerate(names)}


def labelled(names: Sequence[str], positional: Sequence[Any], keywords: dict[str, Any]) -> list[tuple[str, Any]]:
    labels = [*names, *(f"args[{index}]" for index in range(len(positional)))]
    return [*((labels[index], value) for index, value in enumerate(positional)), *keywords.items()]


def _fields_as_arguments(value: Any) -> tuple[dict[str, Any] | None, bool]:
    """The attributes that its constructor takes, if it has all that are required, and whether it has no others."""
    state = value._asdict() if hasattr(value, "_asdict") else getattr(value, "__dict__", {})
    if dataclasses.is_dataclass(value):
        state = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    defaults = {parameter.name: parameter.default for parameter in _parameters(type(value))}
    if any(default is inspect.Parameter.empty and name not in state for name, default in defaults.items()):
        return None, False
    # What equals its default is left out, so that each side applies its own.
    given = {name: state[name] for name in defaults if name in state and state[name] is not defaults[name]}
    return given, bool(state) and state.keys() <= defaults.keys()


def origin(value: Any) -> str:
    return f"{value.__module__}:{value.__qualname__}"


def variable_name(value: Any, label: str) -> str:
    """What a reader would call it: `cart` for `self`, and `db` for `self.db`."""
    if label == "self":
        return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", type(value).__name__).lower()
    return label.rpartition(".")[2]


def _new(cls: type) -> Value:
    return {"kind": "new", "text": cls.__name__, "origin": origin(cls)}


def _member(member: enum.Enum) -> Value:
    cls = type(member)
    return {"kind": "named", "text": f"{cls.__name__}.{member.name}", "origin": f"{origin(cls)}.{member.name}"}


def _imported(place: str) -> Any:
    module, _, name = place.partition(":")
    return functools.reduce(getattr, name.split("."), importlib.import_module(module))


def _parameters(cls: type) -> list[inspect.Parameter]:
    parameters = inspect.signature(cls).parameters.values()
    return [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]


def _is_made_from_text(value: Any) -> bool:
    """As a version or an address is."""
    try:
        return overrides(value, "__str__") and bool(type(value)(str(value)) == value)
    except Exception:
        return False
