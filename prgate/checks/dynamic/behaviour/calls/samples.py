"""Values made up from a type as it is written, in Python or TypeScript."""

import functools
import re
from collections.abc import Callable, Iterator

from prgate.checks.dynamic.behaviour.calls.values import FALSE, NULL, TRUE, UNDEFINED, PlainValue, number, pair, string
from prgate.code.codebase import Codebase
from prgate.code.symbols import SymbolKind

Lookup = Callable[[str], str]
"""The definition of one of the project's own types, by its name. Empty for any other."""

TEXT, NUMBER = string("green tea"), number(3)

_DEEPEST = 3
_SCALARS = {
    **dict.fromkeys(("str", "string", "AnyStr"), (TEXT,)),
    **dict.fromkeys(("int", "number"), (NUMBER,)),
    **dict.fromkeys(("bool", "boolean"), (TRUE, FALSE)),
    **dict.fromkeys(("True", "true"), (TRUE,)),
    **dict.fromkeys(("False", "false"), (FALSE,)),
    **dict.fromkeys(("None", "null"), (NULL,)),
    "undefined": (UNDEFINED,),
    "float": (number(2.5),),
    "bytes": (PlainValue("bytes", "green tea"),),
    "Decimal": (PlainValue("new", "Decimal", (string("2.5"),), origin="decimal:Decimal"),),
    "date": (PlainValue("new", "date", tuple(map(number, (2024, 2, 29))), origin="datetime:date"),),
}
_COLLECTIONS = {
    **dict.fromkeys(("list", "sequence", "iterable", "collection", "array", "readonlyarray"), "list"),
    **dict.fromkeys(("dict", "mapping", "record"), "dict"),
    "tuple": "tuple",
    "set": "set",
}
_GENERIC = re.compile(r"(?:readonly )?(?:\w+\.)*(\w+)(?:[\[<](.*)[\]>])?")
_FIELD = re.compile(r"(?:readonly )?(\w+)(\??): ?(.+)")
_COMPARISON = r"(?:[=!]==?|[<>]=?)"
_LITERAL = r"""(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])|"[\w .-]*"|'[\w .-]*'"""
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)


def own_types(codebase: Codebase, path: str) -> Lookup:
    def definition(name: str) -> str:
        symbol = codebase.resolve(path, name)
        return symbol.text if symbol and symbol.kind in (SymbolKind.TYPE, SymbolKind.VARIABLE) else ""

    return functools.cache(definition)


def samples(annotation: str, lookup: Lookup, depth: int = 0) -> list[PlainValue]:
    """One for each alternative of a union; none for a type that is not plain data. A literal gives itself."""
    if depth > _DEEPEST:
        return []
    found = (value for option in _split(annotation, "|") for value in _samples(option, lookup, depth + 1))
    return list(dict.fromkeys(found))


def compared_with(name: str, function: str) -> list[PlainValue]:
    """The literals that a function's text compares a parameter with, which show its type where none is written."""
    parameter = rf"(?<![\w$.]){re.escape(name)}(?![\w$.(\[])"
    patterns = (rf"{parameter} {_COMPARISON} ({_LITERAL})", rf"({_LITERAL}) {_COMPARISON} {parameter}")
    literals = (literal for pattern in patterns for literal in re.findall(pattern, function))
    return samples("|".join(literals), lambda name: "")


def is_open(annotation: str, lookup: Lookup) -> bool:
    """False for a type that lists its values, outside which a call would be ill-typed."""
    choices = re.compile(r"""Literal\[|^\W*["'][^"']*["'] ?\|""")
    return not choices.search(annotation) and not choices.search(_definition(annotation, lookup))


def fields(annotation: str, lookup: Lookup, depth: int = 0) -> Iterator[tuple[str, bool, list[PlainValue]]]:
    """Of an object type: each field's name, whether it is required, and its samples."""
    text = annotation if annotation.startswith("{") else _definition(annotation, lookup)
    if not text.startswith("{"):
        return
    for member in _split(text.strip()[1:-1], ";,\n"):
        if found := _FIELD.fullmatch(member):
            yield found[1], not found[2], samples(found[3], lookup, depth)


def _definition(annotation: str, lookup: Lookup) -> str:
    text = _COMMENT.sub("", lookup(annotation)) if annotation.isidentifier() else ""
    return re.sub(r"^[^={]*=?", "", text).strip().removesuffix(";")


def _samples(option: str, lookup: Lookup, depth: int) -> list[PlainValue]:
    if quoted := re.fullmatch(r"""(["'])([^"'\\]*)\1""", option):
        return [string(quoted[2])]
    if re.fullmatch(r"-?\d{1,18}(\.\d+)?", option):
        return [number(float(option) if "." in option else int(option))]
    if option.endswith("[]") and option != "[]":
        return _collection("list", [option[:-2].strip("()")], lookup, depth)
    if members := list(fields(option, lookup, depth)):
        required = [(name, values) for name, is_required, values in members if is_required]
        is_plain = all(values for _, values in required)
        return (
            [PlainValue("dict", parts=tuple(pair(string(n), values[0]) for n, values in required))] if is_plain else []
        )
    generic = _GENERIC.fullmatch(option)
    if not generic:
        return []
    name, arguments = generic[1], _split(generic[2] or "", ",")
    if name in ("Optional", "Union", "Literal"):
        options = [*arguments, "None"] if name == "Optional" else arguments
        return samples("|".join(options), lookup, depth - 1)
    if name.lower() in _COLLECTIONS:
        return _collection(_COLLECTIONS[name.lower()], arguments, lookup, depth)
    return list(_SCALARS.get(name) or samples(_definition(name, lookup), lookup, depth))


def _collection(kind: str, arguments: list[str], lookup: Lookup, depth: int) -> list[PlainValue]:
    loose = ("Any", "any", "unknown", "object", "T")
    items = [[NUMBER] if text in loose else samples(text, lookup, depth) for text in arguments if text != "..."]
    if not all(items):
        return []
    untyped = [TEXT, NUMBER] if kind == "dict" else [NUMBER]
    first = [values[0] for values in items] or untyped
    if kind == "dict":
        return [PlainValue(kind, parts=(pair(first[0], first[-1]),))]
    others = {NUMBER: (number(1), number(2)), TEXT: (string("Coffee"),)}.get(first[0], ())
    is_fixed = kind == "tuple" and arguments and "..." not in arguments
    return [PlainValue(kind, parts=tuple(first) if is_fixed else (first[0], *others))]


def _split(text: str, separators: str) -> list[str]:
    """Outside brackets."""
    pieces, depth = [""], 0
    for character in text.replace("=>", "→"):
        if character in "([{<":
            depth += 1
        elif character in ")]}>":
            depth -= 1
        if character in separators and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces if piece.strip()]
