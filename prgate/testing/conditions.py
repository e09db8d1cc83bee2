"""Assertions as plain conditions, so that one rule serves every framework's way of writing them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce

from prgate.code.parsing import parse
from prgate.code.tree import FALSE, NOTHING, TRUE, Node, op, substituted
from prgate.system.data import bundled

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "and": "or"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_SLOTS = ("a", "b", "c")


@dataclass(frozen=True)
class Link:
    """One name in a chain such as `expect(a).not.toBe(b)`, with what it is called on and with."""

    name: str
    owner: Node
    parts: tuple[Node, ...] = ()

    @property
    def arguments(self) -> tuple[Node, ...]:
        return tuple(part for part in self.parts if part.kind != "keyword")

    @property
    def keywords(self) -> tuple[Node, ...]:
        return tuple(part for part in self.parts if part.kind == "keyword")


def links_of(node: Node) -> list[Link]:
    """From left to right."""
    links: list[Link] = []
    while node is not NOTHING:
        callee, given = (node.parts[0], node.parts[1:]) if node.kind == "call" else (node, ())
        if callee.kind not in ("name", "member"):
            break
        node = callee.parts[0] if callee.kind == "member" else NOTHING
        links.insert(0, Link(callee.value, node, given))
    return links


def unlisted(name: str, arguments: Sequence[Node]) -> Node:
    """A condition, or a part of one, that nobody wrote in these words."""
    return Node("call", parts=[Node("name", name), *arguments])


def all_of(terms: Sequence[Node]) -> Node | None:
    return reduce(lambda first, second: op("and", first, second), terms) if terms else None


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
    given = dict(zip(_SLOTS, arguments, strict=False)) | {f"_{keyword.value}": keyword.parts[0] for keyword in keywords}
    given["rest"] = Node("list", parts=[*arguments[1:], *keywords])
    terms = [_without_unused_keywords(_chosen(term, given), given) for term in operands(template, "and")]
    terms = [substituted(term, given) for term in terms if not _lacks(term, given)]
    return all_of(terms) or unlisted(name, [*arguments, *keywords])


def _chosen(term: Node, given: Mapping[str, Node]) -> Node:
    return next((choice for choice in operands(term, "or") if not _lacks(choice, given)), term)


@cache
def _template(family: str, name: str) -> Node | None:
    for text, names in bundled("assertions.yml")[family].items():
        if name in names:
            return _bare(parse(text, "python").root.parts[0])
    return None


def _bare(node: Node) -> Node:
    """A template's own text must never be shown as the author's."""
    return Node(node.kind, node.value, map(_bare, node.parts))


def _lacks(node: Node, given: Mapping[str, Node]) -> bool:
    slots = (part.value for part in node.walk() if part.kind == "name")
    return any((slot in _SLOTS or slot.startswith("_")) and slot not in given for slot in slots)


def _without_unused_keywords(node: Node, given: Mapping[str, Node]) -> Node:
    kept = (part for part in node.parts if part.kind != "keyword" or not _lacks(part, given))
    return node.with_parts(_without_unused_keywords(part, given) for part in kept)
