"""A number from the request that decides how much the server reads or allocates, with no upper limit."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, Handler
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, last_word
from prgate.code.routes import definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding, Severity

UNBOUNDED_SIZE = "unbounded-size"

_FIX = "Refuse a number above a fixed maximum, or lower it to that."
_UPPER_LIMIT = (">", ">=", "<", "<=", "in", "not in")


def unbounded_sizes(file: File) -> Iterator[Finding]:
    for handler in file.handlers:
        values = Values(handler)
        for use, size, severity in _sizes(handler.node):
            if values.is_request_data(size) and not _is_limited(handler, size, values):
                effect = "how much is allocated" if severity is Severity.REVIEW else "how many records are read"
                message = f"The request decides {effect}, and `{size.text[:60]}` has no upper limit."
                identity = f"{handler.name} {last_word(size)}"
                yield file.finding(
                    use, UNBOUNDED_SIZE, message, fix=_FIX, identity=identity, cwe=770, severity=severity
                )
                break


def _sizes(function: Node) -> Iterator[tuple[Node, Node, Severity]]:
    """A page can be no larger than its table, so that only warns."""
    for node in function.parts[1].walk():
        if node.kind == "call" and node.arguments and is_one_of("allocations", node.last_name):
            yield node, node.arguments[-1 if node.last_name in ("make", "Repeat") else 0], Severity.REVIEW
        elif node.is_op("*") and node.parts[0].kind in ("string", "list"):
            yield node, node.parts[1], Severity.REVIEW
        elif node.kind == "call" and node.arguments and is_one_of("page_sizes", node.last_name):
            yield node, node.arguments[0], Severity.WARN
        elif node.is_call("findMany", "findAll", "findAndCountAll", "findAndCount", "find", "paginate"):
            options = (part for part in node.walk() if part.kind == "keyword" and is_one_of("page_sizes", part.value))
            yield from ((node, option.parts[0], Severity.WARN) for option in options)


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
    for comparison in (node for node in handler.node.walk() if node.is_op(*_UPPER_LIMIT)):
        is_lower_limit = any(part.kind == "number" and part.value in ("0", "1") for part in comparison.parts)
        if not is_lower_limit and any(last_word(part) in names for part in comparison.parts):
            return True
    return False


def _may_limit(file: File, node: Node) -> bool:
    """By its name, or as a schema or a type of the repository's that sets a limit."""
    if (
        is_one_of("limits", node.value)
        or is_one_of("validation_names", node.value)
        or node.is_call("parse", "safeParse")
    ):
        return True
    symbol = definition_of(file.codebase, file.path, node.dotted) if node.last_name[:1].isupper() else None
    return bool(
        symbol
        and any(
            is_one_of("limits", word)
            for word in symbol.text.replace("=", " ").replace("(", " ").replace(",", " ").split()
        )
    )
