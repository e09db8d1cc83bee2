"""Assertions as plain conditions, so that one rule serves every framework's way of writing them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from prgate.code.languages.python.lowering import PythonLowering
from prgate.code.tree import FALSE, TRUE, Node, op, substituted
from prgate.system.data import bundled

_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "and": "or"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_SLOTS = ("a", "b", "c")


def negated(condition: Node) -> Node:
    if condition in (TRUE, FALSE):
        return TRUE if condition == FALSE else FALSE
    if condition.is_op("not"):
        return condition.parts[0]
    if condition.is_op("and", "or"):
        return op(_OPPOSITES[condition.value], *map(negated, condition.parts))
    if condition.is_op(*_OPPOSITES):
        return op(_OPPOSITES[condition.value], *condition.parts)
    return op("not", condition)


def operands(condition: Node, operator: str) -> Iterator[Node]:
    """The terms of a chain of `and`, or of `or`."""
    if condition.is_op("not") and condition.parts[0].is_op(*_OPPOSITES, "not"):
        condition = negated(condition.parts[0])
    if condition.is_op(operator):
        for part in condition.parts:
            yield from operands(part, operator)
    else:
        yield condition


def meaning(family: str, name: str, arguments: Sequence[Node], keywords: Sequence[Node] = ()) -> Node | None:
    """The condition that policies/assertions.yml gives an assertion, or None if it is not listed."""
    template = _template(family, name)
    if template is None:
        return None
    given = dict(zip(_SLOTS, arguments, strict=False)) | {f"_{one.value}": one.parts[0] for one in keywords}
    given["rest"] = Node("list", parts=[*arguments[1:], *keywords])
    terms = [_without_unused_keywords(term, given) for term in operands(template, "and")]
    terms = [substituted(term, given) for term in terms if not _lacks(term, given)]
    if not terms:
        return Node("call", parts=[Node("name", name), *arguments, *keywords])
    return terms[0] if len(terms) == 1 else op("and", *terms)


@cache
def _template(family: str, name: str) -> Node | None:
    from ast_grep_py import SgRoot

    for text, names in bundled("assertions.yml")[family].items():
        if name in names:
            return _bare(PythonLowering().lower(SgRoot(text, "python").root()).parts[0])
    return None


def _bare(node: Node) -> Node:
    """A template's own text must never be shown as the author's."""
    return Node(node.kind, node.value, map(_bare, node.parts))


def _lacks(node: Node, given: Mapping[str, Node]) -> bool:
    slots = (one.value for one in node.walk() if one.kind == "name")
    return any((slot in _SLOTS or slot.startswith("_")) and slot not in given for slot in slots)


def _without_unused_keywords(node: Node, given: Mapping[str, Node]) -> Node:
    kept = (part for part in node.parts if part.kind != "keyword" or not _lacks(part, given))
    return node.with_parts(_without_unused_keywords(part, given) for part in kept)
