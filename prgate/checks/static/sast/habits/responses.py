"""What a handler answers with, and the values that an answer or a line of a log holds."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import Handler
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, mentions
from prgate.code.tree import Node

_CONTAINERS = ("template", "table", "list", "keyword", "spread")
_JOINING = ("+", "%", "or", "??", "&")


def responses_in(handler: Handler, scope: Node) -> Iterator[Node]:
    """The calls that answer the client and the values that the handler returns, less those for development only."""
    waiting = list(scope.parts)
    while waiting:
        node = waiting.pop(0)
        is_returned = node.kind == "return" and node.parts and handler.route and handler.file.language != "go"
        is_assigned = node.kind == "assign" and node.parts[0].dotted == "ctx.body"
        if _is_response(node) or is_assigned or (is_returned and not _is_response(node.parts[0])):
            yield node
        elif not _is_for_development(node):
            waiting[:0] = node.parts


def _is_response(node: Node) -> bool:
    return node.kind == "call" and is_one_of("responses", node.dotted)


def _is_for_development(node: Node) -> bool:
    if node.kind not in ("if", "conditional_expression") and not node.is_op("and"):
        return False
    return any(mentions("development", part.value) for part in node.parts[0].walk())


def shown_in(node: Node, values: Values | None = None, depth: int = 3) -> Iterator[Node]:
    """The values whose whole content a response or a log line holds."""
    parts = node.parts[1:] if node.kind in ("call", "assign") else node.parts
    for part in parts:
        yield from contents_of(part, values, depth)


def contents_of(node: Node, values: Values | None, depth: int) -> Iterator[Node]:
    if _is_for_development(node):
        return
    is_container = node.kind in _CONTAINERS or node.is_op(*_JOINING)
    if is_container or (node.kind == "call" and is_one_of("formatting_calls", node.last_name)) or _is_response(node):
        yield from shown_in(node, values, depth)
        return
    if node.kind == "list_comprehension":
        yield from contents_of(node.parts[0], values, depth)
    yield node
    if values and node.kind == "name" and depth:
        for value in values.assigned.get(node.value, ()):
            yield from contents_of(value, values, depth - 1)
