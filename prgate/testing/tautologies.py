"""Conditions that hold whatever the code under test does."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from prgate.code.tree import FALSE, NULL, TRUE, Node, op
from prgate.testing.conditions import COMPARISONS, negated, operands

_OPERATORS: Mapping[str, Callable[[Any, Any], object]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, whole: item in whole,
    "not in": lambda item, whole: item not in whole,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_CONSTANTS = {TRUE: True, FALSE: False, NULL: None}
_MIRRORED = {"<": ">", "<=": ">=", "!=": "!="}


def constant_truth(condition: Node) -> bool | None:
    """None unless it is made of literals alone."""
    try:
        return bool(_value(condition))
    except (ValueError, TypeError):
        return None


def _value(node: Node) -> object:
    if node.kind == "constant":
        return _CONSTANTS[node]
    if node.kind == "number":
        return float(node.value)
    if node.kind == "string":
        return node.value
    if node.kind == "list":
        return [_value(part) for part in node.parts]
    if node.kind == "call" and node.dotted == "len" and [argument.kind for argument in node.arguments] == ["list"]:
        return len([_value(part) for part in node.arguments[0].parts])
    if node.is_op("not"):
        return not _value(node.parts[0])
    if node.is_op(*_OPERATORS) and len(node.parts) == 2:
        return _OPERATORS[node.value](*map(_value, node.parts))
    raise ValueError(node.kind)


def is_self_comparison(condition: Node) -> bool:
    return condition.is_op("==", "<=", ">=") and condition.parts[0] == condition.parts[1]


def is_plain(node: Node) -> bool:
    """Gives the same value each time that it is read."""
    return not any(part.kind == "call" and part.dotted != "len" for part in node.walk())


def why_always_true(condition: Node) -> str | None:
    """For a condition that looks like a real check."""
    condition = bare(condition)
    if thing := _never_false(condition):
        return f"{thing} is always true"
    if condition.kind == "unfinished":
        return "the method that would compare is never called"
    if condition.is_call("called_once", "called_with", "called_once_with", "not_called", "has_calls"):
        return "a mock answers any method whose name lacks `assert_`"
    if condition.is_op("in") and condition.parts[0] == Node("string"):
        return "the empty string is in every string"
    if _bounds_a_length(condition):
        return "a length is never negative"
    if condition.is_op("in") and condition.parts[1].kind == "list" and is_plain(condition):
        item, choices = condition.parts
        # In a set, it tests that the value can be hashed.
        if choices.source.startswith("{") and choices.parts == (item,):
            return None
        return "the value is among its own choices" if item in choices.parts else None
    if condition.is_call("isinstance") and [argument.dotted for argument in condition.arguments[1:]] == ["object"]:
        return "everything is an object"
    if condition.is_op("or"):
        terms = [_as_inequality(term) for term in operands(condition, "or")]
        if any(constant_truth(term) or why_always_true(term) for term in terms):
            return "one side of the `or` always holds"
        if any(is_plain(term) and negated(term) in terms for term in terms):
            return "it accepts both a condition and its opposite"
    return None


def _as_inequality(term: Node) -> Node:
    """A length above zero is any length but zero."""
    is_filled = term.is_op(">") and term.parts[0].dotted == "len" and term.parts[1] == Node("number", "0")
    return op("!=", *term.parts) if is_filled else term


def bare(condition: Node) -> Node:
    """The comparison in `expect(a >= 0).toBe(true)`, or in `reflect.DeepEqual(a, b)`."""
    if condition.dotted in ("reflect.DeepEqual", "cmp.Equal", "bytes.Equal") and len(condition.arguments) == 2:
        return op("==", *condition.arguments)
    if not condition.is_op("==") or len(condition.parts) != 2 or TRUE not in condition.parts:
        return condition
    left, right = condition.parts
    inner = right if left == TRUE else left
    is_yes_or_no = all(term == TRUE or term.is_op("not", *COMPARISONS) for term in operands(inner, "or"))
    return inner if is_yes_or_no else condition


def _never_false(node: Node) -> str | None:
    if node.kind == "list" and any(not part.text.startswith(("*", "...")) for part in node.parts):
        return "a tuple" if node.text.startswith("(") else "a list with something in it"
    if node.kind == "template" and node.source.startswith(("f", "F", "`")) and re.match(r"[^{$]", node.value):
        return "a text"
    return {"generator_expression": "a generator", "function": "a function that is not called"}.get(node.kind)


def _bounds_a_length(condition: Node) -> bool:
    if not condition.is_op(">", ">=", "<", "<=", "!=") or len(condition.parts) != 2:
        return False
    relation, (length, bound) = condition.value, condition.parts
    if length.kind == "number":
        relation, length, bound = _MIRRORED.get(relation, "<"), bound, length
    is_length = length.kind == "call" and length.dotted in ("len", "calls")
    if not is_length or bound.kind != "number" or relation in ("<", "<="):
        return False
    return bound.value.startswith("-") or (relation == ">=" and bound.value == "0")
