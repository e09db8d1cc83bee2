"""The many ways of building a string, a path or a URL from pieces."""

import re
from collections.abc import Mapping, Sequence

from prgate.checks.static.sast.taint.marks import SAFE, TEXT
from prgate.checks.static.sast.taint.values import HOLE, ITEMS, LIST, Taint, Value, distinct, item_of, literal

BRACES = re.compile(r"\{(\w*)[^{}]*\}")
PERCENTS = re.compile(r"%(?:\((\w+)\))?[-+#.\d]*[a-zA-Z]")
RESETTING_SEPARATOR = "\1/"
"""Stands between the pieces of a path where an absolute piece discards all before it."""
FOLDER, RESOLVED = "folder", "resolved"
"""Traits: more of a path follows it; the path that holds it has no `..` left."""

_NUMERIC = re.compile(r"[%:][-+#.,\d]*[dfxt]\}?$")
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", "0": "\2", "x00": "\2"}
_LONGEST_TEXT = 2000


def unescaped(text: str) -> str:
    """A null character gets a stand-in, since it marks a hole here."""
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[0]), text) if "\\" in text else text


def concatenated(pieces: Sequence[Value]) -> Value:
    text = ""
    taints: list[Taint] = []
    for piece in pieces:
        if "/" in piece.text:
            taints = [taint.having(FOLDER) for taint in taints]
        taints += [_after(text, taint) for taint in piece.all_taints]
        text = (text + piece.text)[:_LONGEST_TEXT]
    return Value(distinct(taints), (text,))


def _after(text: str, taint: Taint) -> Taint:
    traits = taint.traits - {RESOLVED} if text else taint.traits
    return taint._replace(before=(text + taint.before)[-_LONGEST_TEXT:], marks=taint.marks | {TEXT}, traits=traits)


def separated(separator: str, pieces: Sequence[Value]) -> Value:
    between = literal(separator)
    return concatenated([part for piece in pieces for part in (between, piece)][1:])


def items_joined(separator: Value, items: Value) -> Value:
    pieces = items.positions
    if items.shape != LIST or ITEMS in items.fields:
        pieces = [*pieces, items.fields.get(ITEMS) or item_of(items), Value()]
    return concatenated([part for piece in pieces for part in (separator, piece)][1:])


def interpolated(text: str, values: Sequence[Value]) -> Value:
    """The tree has `{}` in the place of each value."""
    first, *others = text.split("{}", len(values))
    pieces = [piece for value, after in zip(values, others, strict=False) for piece in (value, literal(after))]
    return concatenated([literal(first), *pieces])


def filled(template: Value, holes: re.Pattern[str], plain: Sequence[Value], named: Mapping[str, Value]) -> Value:
    """A template's text with each value in its place. One that is formatted as a number is harmless."""
    text = template.text
    pieces: list[Value] = [Value(template.taints, ("",))]
    unplaced = {id(value): value for value in (*plain, *named.values())}
    done = 0
    for position, hole in enumerate(holes.finditer(text)):
        index = int(hole[1]) if (hole[1] or "").isdigit() else position
        value = named.get(hole[1]) or next(iter(plain[index:] or plain[-1:]), None) or named.get("**", Value())
        unplaced.pop(id(value), None)
        pieces += [literal(text[done : hole.start()]), value.marked(SAFE) if _NUMERIC.search(hole[0]) else value]
        done = hole.end()
    # A template that is not all constant may have places that cannot be seen.
    return concatenated([*pieces, literal(text[done:]), *(unplaced.values() if HOLE in text else ())])
