"""The local names of a body, and what those that never change are set to."""

from collections.abc import Iterator

from prgate.code.tree import NOTHING, Node

_REBINDING = ("loop", "function", "update", "named_expression", "for_in_clause")
_SHARING = ("global_statement", "nonlocal_statement")


def variables_of(body: Node) -> dict[str, Node | None]:
    """None for a name that is, or may be, set more than once."""
    found: dict[str, Node | None] = {}
    for node in body.walk():
        for name, value in _bindings(node):
            found[name] = None if name in found else value
    return found


def _bindings(node: Node) -> Iterator[tuple[str, Node | None]]:
    if node.kind == "assign":
        target, value = node.parts
        yield from _targets(target, None if node.value or value == NOTHING else value)
    elif node.kind in _REBINDING or (node.is_op("&") and len(node.parts) == 1):
        yield from _targets(node.parts[0], None)
    elif node.kind in _SHARING:
        yield from ((part.value, None) for part in node.parts)


def _targets(target: Node, value: Node | None) -> Iterator[tuple[str, Node | None]]:
    if target.kind == "name":
        yield target.value, value
    elif target.kind in ("list", "table", "keyword"):
        if value and value.kind == "list" and len(value.parts) == len(target.parts):
            yield from (found for pair in zip(target.parts, value.parts, strict=True) for found in _targets(*pair))
            return
        for position, part in enumerate(target.parts):
            yield from _targets(part, value and Node("item", part.value if part.parts else str(position), [value]))
