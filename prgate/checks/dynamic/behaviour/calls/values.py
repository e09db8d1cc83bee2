"""Arguments as data that can be varied here and built in the sandbox, and as text that a person can paste."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

_PYTHON_CONSTANTS = {"null": "None", "true": "True", "false": "False"}
_DEEPEST = 30
_NUMBERS = {
    "int": re.compile(r"-?[0-9]{1,2000}"),
    "float": re.compile(r"-?(?:[0-9]+\.?[0-9]*(?:e[+-]?[0-9]+)?|inf|nan)"),
}
_BRACKETS = {"call": ("(", ")"), "tuple": ("(", ")"), "list": ("[", "]"), "dict": ("{", "}"), "set": ("{", "}")}


class PlainValue(msgspec.Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """kind                         text            parts
    constant                     null, undefined, true or false
    int, float, str, bytes       the value
    list, tuple, set, dict, pair                 the items; those of a dict are pairs
    call                                         the arguments
    new                          the class       the arguments of its constructor
    history                                      how an object of JavaScript was made, and the steps that followed
    step                         a method        its arguments
    blank                        the class, of the object that a constructor is about to fill
    named                        its name        for the member of an enum, all the members
    live                         a name for it   how a similar one is made, if that is known

    A live object is a test's own, and stays in the sandbox.
    """

    kind: str
    text: str = ""
    parts: tuple["PlainValue", ...] = ()
    names: tuple[str, ...] = ()
    """Of the last parts, which are given by keyword."""
    origin: str = ""
    """Where a class or a name is imported from, as "module:name"."""
    label: str = ""
    """By which the sandbox finds a live object."""

    @property
    def positional(self) -> int:
        return len(self.parts) - len(self.names)

    @property
    def has_live_object(self) -> bool:
        return any(inner.kind == "live" for inner in self.walk())

    def is_sound(self, depth: int = 0) -> bool:
        """Whether it is shaped as the table above says. The code under review could report anything."""
        is_number = self.kind not in _NUMBERS or _NUMBERS[self.kind].fullmatch(self.text)
        has_pairs = self.kind != "dict" or all(part.kind == "pair" for part in self.parts)
        has_parts = len(self.parts) == 2 if self.kind == "pair" else len(self.parts) >= len(self.names)
        if depth > _DEEPEST or not (is_number and has_pairs and has_parts):
            return False
        return all(part.is_sound(depth + 1) for part in self.parts)

    def name_of(self, index: int) -> str:
        return self.names[index - self.positional] if index >= self.positional else ""

    def with_parts(self, parts: Iterable["PlainValue"]) -> "PlainValue":
        return replace(self, parts=tuple(parts))

    def with_part(self, index: int, part: "PlainValue") -> "PlainValue":
        return self.with_parts((*self.parts[:index], part, *self.parts[index + 1 :]))

    def with_keyword(self, name: str, part: "PlainValue") -> "PlainValue":
        return replace(self, parts=(*self.parts, part), names=(*self.names, name))

    def without_part(self, index: int) -> "PlainValue":
        names = tuple(name for name in self.names if name != self.name_of(index))
        return replace(self, parts=(*self.parts[:index], *self.parts[index + 1 :]), names=names)

    def walk(self) -> Iterator["PlainValue"]:
        yield self
        if self.kind not in ("live", "named"):
            for part in self.parts:
                yield from part.walk()


NULL, UNDEFINED, TRUE, FALSE = (PlainValue("constant", text) for text in ("null", "undefined", "true", "false"))


def string(text: str) -> PlainValue:
    return PlainValue("str", text)


def number(value: float) -> PlainValue:
    return PlainValue("int" if isinstance(value, int) else "float", repr(value))


def pair(key: PlainValue, value: PlainValue) -> PlainValue:
    return PlainValue("pair", parts=(key, value))


def written(value: PlainValue, is_python: bool) -> str:
    parts = [written(part, is_python) for part in value.parts] if value.kind not in ("live", "named") else []
    keywords = [f"{name}={part}" for name, part in zip(value.names, parts[value.positional :], strict=False)]
    inside = ", ".join([*parts[: value.positional], *keywords])
    match value.kind:
        case "constant" if is_python:
            return _PYTHON_CONSTANTS.get(value.text, value.text)
        case "str":
            return _quoted(value.text)
        case "bytes":
            return repr(value.text.encode("latin-1", "replace"))
        case "pair":
            return ": ".join(parts)
        case "new" if not is_python:
            return f"new {value.text}({inside})"
        case "new" | "step":
            return f"{value.text}({inside})"
        case "history" if parts:
            name = value.parts[0].text[:1].lower() + value.parts[0].text[1:]
            return "; ".join([f"{name} = {parts[0]}", *(f"{name}.{step}" for step in parts[1:]), name])
        case "tuple" if len(parts) == 1:
            return f"({inside},)"
        case "set" if not parts:
            return "set()"
    opening, closing = _BRACKETS.get(value.kind, ("", ""))
    return opening + inside + closing if opening else value.text


def _quoted(text: str) -> str:
    """With an escape for whatever would be invisible."""
    shown = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() and not unicodedata.combining(c) else ascii(c)[1:-1] for c in shown)
