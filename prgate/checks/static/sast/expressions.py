"""Which data an expression passes on, as far as its syntax tells."""

import re

from prgate.checks.static.sast.definitions import COMPREHENSIONS, KEYS, POSITION, Key, is_position, only_value
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.syntax import (
    CALLS,
    FUNCTIONS,
    MEMBERS,
    NAMES,
    PAIRS,
    Node,
    arguments,
    callee,
    key_of,
    kinds,
    last_name,
    receiver,
    returned,
)

RECORDS = kinds("dictionary object literal_value")
SEQUENCES = kinds("list tuple set list_comprehension set_comprehension generator_expression")
PARSED = kinds("data cleaned_data validated_data")
"""Where a schema keeps its fields."""

_TESTS = kinds("comparison_operator not_operator regex type type_annotation") | FUNCTIONS
_TUPLES = kinds("tuple expression_list")
_CONTAINERS = re.compile(r"\w*(Path|URL\w*|String\w*|IO|Template|Buffer|Map|Set|Dict|Array|Parser)")
_STORE_OR_MODEL = re.compile(r"[A-Z]+[a-z]\w*|db|(\w+_)?session|conn(ection)?")
_PLAIN_METHODS = kinds("dict model_dump toString")


def is_test(node: Node) -> bool:
    return node.kind in _TESTS or node.operator in ("==", "===", "!=", "!==", "<", ">", "!", "-", "typeof")


def is_arithmetic(node: Node) -> bool:
    """In JavaScript these give a number, whatever they are given."""
    is_sign = node.kind == "unary_expression" and node.operator == "+"
    return node.module.language == "javascript" and (is_sign or node.operator in ("*", "/", "%", "**"))


def is_opaque(program: Program, member: Node) -> bool:
    """A method or field of an object, which need not give what the object was made from."""
    holder = receiver(member) if member.kind in MEMBERS and member.module.language != "go" else None
    made = only_value(holder) if holder and holder.kind in NAMES else holder
    if not made or made.kind not in CALLS or last_name(member) in PARSED | _PLAIN_METHODS:
        return False
    if built := [value for factory in program.targets(made) for value in returned(factory)]:
        return all(_hides(only_value(value) if value.kind in NAMES else value, member) for value in built)
    return _hides(made, member)


def _hides(made: Node | None, member: Node) -> bool:
    if not made or made.kind not in CALLS:
        return False
    is_given = any(node.text.startswith("**") or key_of(node) == last_name(member) for node in arguments(made))
    name = last_name(callee(made))
    return name[:1].isupper() and not _CONTAINERS.fullmatch(name) and not is_given


def defaults_of(look_up: Node) -> list[Node]:
    """The fall-back of Python's `get(key, default)`. In `get(Order, id)`, or in Go, that argument is a key."""
    given = arguments(look_up)
    if look_up.module.language != "python" or not given or _STORE_OR_MODEL.fullmatch(last_name(given[0])):
        return []
    return [node for node in given[1:2] if node.kind not in PAIRS or key_of(node) == "default"]


def is_tuple(node: Node) -> bool:
    """One whose items keep their places when it is unpacked."""
    return node.kind in _TUPLES and not any(item.kind in (*_TUPLES, "list_splat") for item in node.children)


def carriers(node: Node, key: Key) -> list[Node]:
    """The children whose data an expression passes on."""
    children = node.children
    if node.kind in PAIRS:
        return children[:1] if key == KEYS else children[1:]
    if node.kind in RECORDS and key:
        names = (child.text if child.kind in NAMES else key_of(child) for child in children)
        return [child for child, name in zip(children, names, strict=True) if name in (None, key[0])]
    if is_tuple(node) and is_position(key):
        return children[int(key[0].removeprefix(POSITION)) :][:1]
    if node.operator in ("and", "&&"):
        # The left side is the result only when it is empty.
        return children[1:]
    if node.kind in COMPREHENSIONS:
        return children[:1]
    tested = {"conditional_expression": 1, "ternary_expression": 0}.get(node.kind)
    return [child for index, child in enumerate(children) if index != tested]
