"""Where things stand in a file's text, for the checks that edit a copy of it."""

from collections.abc import Iterable

from prgate.code.symbols import Symbol
from prgate.code.tree import Node

Span = tuple[int, int]


def span_of(node: Node) -> Span | None:
    """None for a node that the lowering made up."""
    return (node.origin.range().start.index, node.origin.range().end.index) if node.origin else None


def function_expression(symbol: Symbol) -> Span | None:
    """None for a function that is declared, and not a value that is assigned."""
    function = symbol.definition.declaration.function
    return (function.range().start.index, function.range().end.index) if function else None


def with_insertions(text: str, insertions: Iterable[tuple[int, str]]) -> str:
    """Those at one offset stay in the order given."""
    pieces, done = [], 0
    for offset, inserted in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [text[done:offset], inserted]
        done = offset
    return "".join(pieces) + text[done:]
