"""Whether code does any work, or only logs and hands back what was written into it."""

from collections.abc import Collection, Iterator, Sequence

from prgate.checks.static.leftovers.vocabulary import names, pattern
from prgate.code.tree import LITERALS, Node

_CONTAINERS = ("list", "table", "keyword", "op", "template", "typed", "block", "return")
_EMPTY = ("unit_expression", "default_expression", "continue_statement", "break_statement", "continue", "break", "next")
_EMPTY_NAMES = ("None", "CompletedTask", "Empty")


def function_in(definition: Node) -> Node | None:
    """The function that a definition is or holds, as `const f = () => ...` does."""
    return next((node for node in definition.walk() if node.kind == "function"), None)


def statements_of(block: Node) -> Iterator[Node]:
    for statement in block.parts:
        if statement.kind in ("block", "sequence"):
            yield from statements_of(statement)
        else:
            yield statement


def is_logging(node: Node) -> bool:
    return node.kind == "call" and bool(pattern("logging").search(node.dotted))


def is_random(node: Node) -> bool:
    return node.is_call(*names("random"))


def is_constant(node: Node, known: Collection[str] = ()) -> bool:
    """Made of literals, chance and the `known` names alone."""
    if node.kind in (*LITERALS, *_EMPTY):
        return True
    if node.kind in ("name", "member"):
        return node.dotted in known or node.last_name in _EMPTY_NAMES
    if node.kind != "call":
        return node.kind in _CONTAINERS and all(is_constant(part, known) for part in node.parts)
    callee, *arguments = node.parts
    is_record = node.last_name[:1].isupper() and callee.kind == "name" and _is_construction(node)
    if not (is_record or is_random(node) or node.is_call(*names("wrappers"))):
        return False
    # `Task.FromResult` and `random.random` name a library, where `response.json` reads a value.
    owner = callee.parts[0] if callee.kind == "member" else None
    is_library = owner is None or owner.dotted.lower() in ("random", "rand", "time", "asyncio", "datetime", "res")
    is_on_constant = is_library or (owner and (owner.last_name[:1].isupper() or is_constant(owner, known)))
    return bool(is_on_constant) and all(is_constant(argument, known) for argument in arguments)


def is_idle(statements: Sequence[Node], known: Collection[str] = ()) -> bool:
    """They only log, and name and return constants."""
    constants = set(known)
    for statement in statements:
        if (
            statement.kind == "assign"
            and statement.parts[0].kind == "name"
            and is_constant(statement.parts[1], constants)
        ):
            constants.add(statement.parts[0].value)
        elif not is_logging(statement) and not is_constant(statement, constants):
            return False
    return True


def stock_value(node: Node) -> Node | None:
    """The first value in it that is evidently invented: a stock name, or something called a mock."""
    for part in node.walk():
        is_stock = part.kind in ("string", "template") and pattern("made_up_value").search(part.value)
        if is_stock or (part.kind in ("name", "member") and pattern("made_up_name").search(part.value)):
            return part
    return None


def _is_construction(call: Node) -> bool:
    """In Go and C# a function's name has a capital too, so a record needs `new`, or named fields."""
    return len(call.parts) > 1 and (call.is_new or call.text.startswith("new ") or not call.arguments)
