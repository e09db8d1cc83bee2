"""Data that a function makes up where it should fetch or compute it."""

from prgate.checks.static.leftovers.functions import FunctionBody
from prgate.checks.static.leftovers.idleness import (
    is_constant,
    is_idle,
    is_random,
    stock_value,
)
from prgate.checks.static.leftovers.vocabulary import pattern
from prgate.code.symbols import Symbol
from prgate.code.tree import Node, literals_in


def made_up_data(new: FunctionBody, old: FunctionBody | None) -> Node | None:
    return _admitted(new, old) or _invented(new, old)


def _admitted(new: FunctionBody, old: FunctionBody | None) -> Node | None:
    """A constant that follows a new comment which says that the real thing would be different."""
    symbol = new.symbol
    for comment in symbol.source.comments:
        is_inside = symbol.first_line <= comment.line <= symbol.last_line
        if is_inside and pattern("admission").search(comment.text) and not (old and comment.text in old.symbol.text):
            following = (node for node in _values_given(new.node) if node.line >= comment.line)
            value = next(following, None)
            if not value or not _is_next_code(symbol, comment.line, value.line):
                continue
            # An empty list is where real work starts, too.
            if (is_constant(value, new.parameters) and literals_in(value)) or (old and _replaces_a_call(new, old)):
                return value
    return None


def _is_next_code(symbol: Symbol, comment: int, line: int) -> bool:
    between = symbol.source.lines[comment : line - 1]
    return all(
        text.strip().startswith(("#", "//", "*")) or "sleep" in text.lower() or not text.strip() for text in between
    )


def _invented(new: FunctionBody, old: FunctionBody | None) -> Node | None:
    """Stock values or chance, where the function had real work to do: it did some, or it ignores its input."""
    if old and is_idle(old.statements):
        return None
    values = [value for value in _values_given(new.node) if _is_records(value) or _clue(value)]
    had = set(old.node.walk()) if old and values else set()
    for value in values:
        if _is_records(value) and value not in had and (_is_fallback(value, new) or _fills_in(value, new, had)):
            return value
        clue = _clue(value)
        if not clue or clue in had or not _is_made_of(value, clue, new.parameters):
            continue
        if old and _replaces_a_call(new, old):
            return value
        is_whole = new.parameters and is_idle(new.statements, new.parameters) and clue.kind == "string"
        if not is_random(clue) and (
            _is_fallback(value, new) or (is_whole and not pattern("made_up_name").search(new.symbol.name))
        ):
            return value
    return None


def _clue(value: Node) -> Node | None:
    return stock_value(value) or next(filter(is_random, value.walk()), None)


def _is_records(value: Node) -> bool:
    """Rows as a query would give them, written out."""
    are_rows = value.kind == "list" and all(row.kind in ("table", "call") and row.parts[1:] for row in value.parts)
    return are_rows and len(value.parts) > 1 and is_constant(value)


def _is_fallback(value: Node, function: FunctionBody) -> bool:
    return any(value in set(node.walk()) for node in function.node.walk() if node.kind == "handler")


def _fills_in(value: Node, function: FunctionBody, had: set[Node]) -> bool:
    """It is given to a variable that a call used to fill."""
    filled = {node.parts[0] for node in had if node.kind == "assign" and not is_constant(node.parts[1])}
    return any(
        node.kind == "assign" and node.parts[1] is value and node.parts[0] in filled for node in function.node.walk()
    )


def _is_made_of(value: Node, clue: Node, parameters: set[str]) -> bool:
    is_named = clue.kind in ("name", "member") and clue.value not in parameters
    return (is_named and value.last_name == clue.value) or (not is_named and is_constant(value, parameters))


def _replaces_a_call(new: FunctionBody, old: FunctionBody) -> bool:
    before, after = ({node.dotted for node in side.node.walk() if node.kind == "call"} for side in (old, new))
    return bool(before - after) and not any(map(is_random, old.node.walk()))


def _values_given(function: Node) -> list[Node]:
    """What it returns or assigns, in order. In Rust and Ruby a block's last expression is returned."""
    values = []
    for node in function.parts[1].walk():
        if node.kind in ("return", "assign") and node.parts:
            values.append(node.parts[-1])
        elif node.kind == "block" and node.parts and not node.parts[-1].is_statement:
            values += [last for last in node.parts[-1:] if last.kind in ("list", "table", "call", "name", "number")]
    return sorted(values, key=lambda value: value.line)
