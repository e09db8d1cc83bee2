"""A number from the request that decides how much the server reads or allocates, with no upper limit."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, HabitRule, Handler, code_of
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions
from prgate.code.routes import definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding

_ALLOCATION = HabitRule("unbounded-size", 770, "Refuse a number above a fixed maximum, or lower it to that.")
_PAGE = _ALLOCATION.as_warning
"""A page can be no larger than its table."""
_EFFECTS = {_ALLOCATION: "how much is allocated", _PAGE: "how many records are read"}
_COMPARISONS = (">", ">=", "<", "<=", "in", "not in")


def unbounded_sizes(file: File) -> Iterator[Finding]:
    """At most one for each handler."""
    for handler in file.handlers:
        values = Values(handler)
        for use, size, rule in _sizes(handler.node):
            if values.is_request_data(size) and not _is_limited(handler, size, values):
                message = f"The request decides {_EFFECTS[rule]}, and `{size.text[:60]}` has no upper limit."
                yield file.finding(rule, use, message, identity=f"{handler.name} {last_word(size)}")
                break


def _sizes(function: Node) -> Iterator[tuple[Node, Node, HabitRule]]:
    """Each use of a size, with the size."""
    for node in function.parts[1].walk():
        if node.kind == "call" and node.arguments and is_one_of("allocations", node.last_name):
            yield node, node.arguments[-1 if node.last_name in ("make", "Repeat") else 0], _ALLOCATION
        elif node.is_op("*") and node.parts[0].kind in ("string", "list"):
            yield node, node.parts[1], _ALLOCATION
        elif node.kind == "call" and node.arguments and is_one_of("page_sizes", node.last_name):
            yield node, node.arguments[0], _PAGE
        elif node.is_call("findMany", "findAll", "findAndCountAll", "findAndCount", "find", "paginate"):
            options = (part for part in node.walk() if part.kind == "keyword" and is_one_of("page_sizes", part.value))
            yield from ((node, option.parts[0], _PAGE) for option in options)


def _is_limited(handler: Handler, size: Node, values: Values) -> bool:
    made_from = list(values.expanded(size))
    parameters = [
        values.parameters[node.value] for node in made_from if node.kind == "name" and node.value in values.parameters
    ]
    details = [detail for parameter in parameters for detail in (parameter.default, parameter.annotation) if detail]
    before = handler.route.guards if handler.route else ()
    declared = [part for node in (*details, *before) for part in node.walk()]
    if any(_may_limit(handler.file, node) for node in (*made_from, *declared) if node.kind != "string"):
        return True
    names = {last_word(node) for node in made_from if values.is_request_data(node)} - {""}
    for comparison in (node for node in handler.node.walk() if node.is_op(*_COMPARISONS)):
        is_lower_limit = any(part.kind == "number" and part.value in ("0", "1") for part in comparison.parts)
        if not is_lower_limit and any(last_word(part) in names for part in comparison.parts):
            return True
    return False


def _may_limit(file: File, node: Node) -> bool:
    """By its name, or as a schema or a type of the repository's that sets a limit."""
    is_checked = mentions("validation_calls", node.value) or node.is_call("parse", "safeParse")
    if is_checked or is_one_of("limits", node.value):
        return True
    symbol = definition_of(file.codebase, file.path, node.dotted) if node.last_name[:1].isupper() else None
    words = re.findall(r"\w+", code_of(symbol)) if symbol else ()
    return any(is_one_of("limits", word) for word in words)
