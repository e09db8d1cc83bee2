"""Takes apart the many ways of building a string or a path from pieces."""

import re

from prgate.checks.static.sast.definitions import UPDATES, only_value, search
from prgate.checks.static.sast.syntax import CALLS, NAMES, STRINGS, Node, arguments, callee, key_of, last_name, receiver

Piece = str | Node
HOLE = "\0"
"""Stands for a piece that is not constant."""

_BRACES = re.compile(r"\{(\w*)[^{}]*\}")
_PERCENTS = re.compile(r"%(?:\((\w+)\))?[-+#.\d]*[a-zA-Z]")
_NUMERIC = re.compile(r"[%:][-+#.,\d]*[dfxt]\}?$")
_CONVERSIONS = re.compile(r"bytes|bytearray|bytes\.fromhex|Buffer\.(from|alloc)|Uint8Array|(base64\.)?b64decode")
_PATH_JOIN = re.compile(r"(.*\b(\w*path\.([jJ]oin|resolve)|joinpath)|join|(\w+\.)?(Pure\w*)?Path)$")


def pieces(node: Node) -> list[Piece] | None:
    """In order; None for an expression that joins nothing."""
    if node.kind in STRINGS:
        return [_piece(child) for child in node.children if child.kind not in ("string_start", "string_end")]
    if node.kind == "concatenated_string":
        return [*node.children]
    if node.kind in ("binary_operator", "binary_expression") or node.kind in UPDATES:
        return _operands(node)
    return _called(node) if node.kind in CALLS else None


def _piece(child: Node) -> Piece:
    is_hole = child.kind in ("interpolation", "template_substitution") and child.children
    return (HOLE if _NUMERIC.search(child.text) else child.children[0]) if is_hole else child.text


def _operands(node: Node) -> list[Piece] | None:
    operator = node.operator.removesuffix("=") if node.kind in UPDATES else node.operator
    left, right = node.children[0].bare, node.children[-1].bare
    if operator == "+":
        found: list[Piece] = [right]
        # A loop, because a long sum would be too deep for recursion.
        while left.kind == node.kind and left.operator == "+":
            found.append(left.children[-1])
            left = left.children[0].bare
        return [left, *reversed(found)]
    if node.module.language != "python" or operator not in ("/", "%"):
        return None
    if operator == "/":
        return [left, "/", right]
    return _filled(left, _PERCENTS, right.children if right.kind in ("tuple", "dictionary") else [right])


def _called(call: Node) -> list[Piece] | None:
    function, given = callee(call), arguments(call)
    holder, method = receiver(function), last_name(function)
    if function.text in ("fmt.Sprintf", "util.format") and given:
        return _filled(given[0], _PERCENTS, given[1:])
    if function.text == "fmt.Fprintf" and given[1:]:
        return _filled(given[1], _PERCENTS, given[2:])
    if holder and method in ("format", "format_map") and call.module.language == "python":
        return _filled(holder, _BRACES, given)
    if holder and method == "concat":
        return [holder, *given]
    if _PATH_JOIN.match(function.text) and method:
        parts = [holder, *given] if holder and method == "joinpath" else given
        return _between("/", parts)
    if holder and holder.kind in STRINGS and method == "join" and given:
        listed = given[0].children if given[0].kind in ("list", "tuple") else given
        return _between(holder, listed)
    return None


def _between(separator: Piece, parts: list[Node]) -> list[Piece]:
    return [piece for part in parts for piece in (separator, part)][1:]


def _filled(template: Node, placeholder: re.Pattern[str], values: list[Node]) -> list[Piece]:
    """A template's text with each value in its place. A value formatted as a number is left out."""
    text = sketch(template)
    named = {key: value for value in values if (key := key_of(value)) and value.kind in ("pair", "keyword_argument")}
    plain = [value for value in values if value not in named.values()]
    found: list[Piece] = []
    used, done = set(), 0
    for position, hole in enumerate(placeholder.finditer(text)):
        index = int(hole[1]) if (hole[1] or "").isdigit() else position
        value = named.get(hole[1]) or next(iter(plain[index:]), None)
        found += [text[done : hole.start()], value if value and not _NUMERIC.search(hole[0]) else HOLE]
        used.add(value)
        done = hole.end()
    # A template that is not all constant can carry data too, and have places that cannot be seen.
    unplaced = [value for value in values if value not in used and (HOLE in text or value.text.startswith("*"))]
    return [*([template] if HOLE in text else []), *found, text[done:], *unplaced]


def sketch(piece: Piece, depth: int = 4) -> str:
    """The constant text of a piece, with a hole for whatever else is in it."""
    if isinstance(piece, str):
        return piece
    node = piece.bare
    if node.kind in NAMES:
        found = search(node)
        first = [write.values[0] for write in found.writes if write.replaces]
        if not depth or found.parameter or len(first) != 1:
            return HOLE
        return sketch(first[0], depth - 1) + HOLE * (len(found.writes) > 1)
    parts = pieces(node) if depth or node.kind in STRINGS else None
    return HOLE if parts is None else "".join(sketch(part, max(depth - 1, 0)) for part in parts)


def is_constant(node: Node, depth: int = 6) -> bool:
    """Text or bytes that are the same on every run."""
    node = node.bare
    if node.kind in NAMES:
        value = only_value(node) if depth else None
        return value is not None and is_constant(value, depth - 1)
    if node.kind in CALLS:
        holder = receiver(callee(node))
        if holder and last_name(callee(node)) == "encode":
            return is_constant(holder, depth)
        is_conversion = _CONVERSIONS.fullmatch(callee(node).text)
        return bool(is_conversion) and all(is_constant(given, depth) for given in arguments(node))
    if node.kind in ("binary_operator", "binary_expression", "list", "array", "type_conversion_expression"):
        return all(is_constant(child, depth) for child in node.children if child.kind != "slice_type")
    return node.kind in ("integer", "number") or (node.kind in STRINGS and HOLE not in sketch(node))
