"""One small syntax tree for all languages. Nodes are equal when only layout, comments or quoting differ.

    kind       value      parts
    name       the name
    string     its text                       (also number, and constant: true, false or null)
    member     attribute  owner
    index                 owner, keys...
    call                  callee, arguments...
    spread     * or **    value
    keyword    its name   value               (also an entry of a table)
    op         operator   operands...
    list                  items...            (also table, block)
    assign     operator   target, value
    if                    condition, then, otherwise
    conditional_expression                    the same three
    switch                subject, cases...
    case                  labels, body        (no labels: the default)
    loop                  target, iterable, body            (or "while": first statement, condition, body)
    try                   body, otherwise, finally, handlers...
    handler    variable   caught types, body
    with                  items, body
    function   name       parameters, body, decorators      (a class has its bases for parameters)
    import     module     a keyword for each local name
    assert, return, raise                     what they hold

Anything else keeps its grammar's kind. Types, defaults and traits are details, which equality ignores."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ast_grep_py import SgNode

LITERALS = ("string", "number", "constant")


class Details(NamedTuple):
    annotation: Node | None = None
    """The type of a parameter, a variable, a field or a Go literal; a function's result type."""
    default: Node | None = None
    """A parameter's default; a Go field's tag."""
    decorators: tuple[Node, ...] = ()
    """Those of a parameter or a field."""
    receiver: Node | None = None
    """A Go method's, as a name with an annotation."""
    key: Node | None = None
    """The expression that gives a table's entry its key, unless the key is written out."""
    traits: frozenset[str] = frozenset()
    """A call: new, tagged. A string: raw, regex. A parameter: rest, keywords. A loop: keys (`for in`).
    An imported name: module, default. A definition: default (it is the default export)."""


_NO_DETAILS = Details()
_STORING = threading.Lock()


class Node:
    __slots__ = ("_hash", "_parts", "details", "kind", "origin", "value")

    def __init__(
        self,
        kind: str,
        value: str = "",
        parts: Iterable[Node] | Callable[[], Iterable[Node]] = (),
        origin: SgNode | None = None,
    ) -> None:
        """Parts given as a function are made when first asked for: most tests in a file are never looked into."""
        self.kind, self.value, self.origin = kind, value, origin
        self._parts = parts if callable(parts) else tuple(parts)
        self._hash: int | None = None
        self.details = _NO_DETAILS

    @property
    def parts(self) -> tuple[Node, ...]:
        parts = self._parts
        if not callable(parts):
            return parts
        made = tuple(parts())
        # Another thread may have made them meanwhile, and nodes are told apart by identity.
        with _STORING:
            if callable(self._parts):
                self._parts = made
            return self._parts

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.kind, self.value, self.parts))
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node) or (self.kind, self.value) != (other.kind, other.value):
            return False
        return self is other or (hash(self) == hash(other) and self.parts == other.parts)

    def __repr__(self) -> str:
        return f"({' '.join(filter(None, [self.kind, self.value, *map(repr, self.parts)]))})"

    @property
    def line(self) -> int:
        return self.origin.range().start.line + 1 if self.origin else 0

    @property
    def last_line(self) -> int:
        return self.origin.range().end.line + 1 if self.origin else 0

    @property
    def span(self) -> tuple[int, int]:
        """Where it starts and ends in the file's text, in characters."""
        if self.origin is None:
            return 0, 0
        extent = self.origin.range()
        return extent.start.index, extent.end.index

    @property
    def annotation(self) -> Node | None:
        return self.details.annotation

    @property
    def default(self) -> Node | None:
        return self.details.default

    @property
    def decorators(self) -> tuple[Node, ...]:
        return self.parts[2].parts if self.kind in ("function", "class") else self.details.decorators

    @property
    def receiver(self) -> Node | None:
        return self.details.receiver

    def has(self, trait: str) -> bool:
        return trait in self.details.traits

    @property
    def is_regex(self) -> bool:
        return self.has("regex")

    @property
    def is_new(self) -> bool:
        return self.has("new")

    @property
    def source(self) -> str:
        return self.origin.text() if self.origin else ""

    @property
    def text(self) -> str:
        """On one line: as written, or else spelled out."""
        if self.origin or not self.parts:
            return " ".join(self.source.split()) or self.value
        parts = [part.text for part in self.parts]
        if self.kind == "op":
            return f"{self.value} {parts[0]}" if len(parts) == 1 else f" {self.value} ".join(parts)
        return f"{parts[0]}({', '.join(parts[1:])})" if self.kind == "call" else ", ".join(parts)

    @property
    def dotted(self) -> str:
        """`a.b.c` for a name, a member or a call of one; the arguments of calls on the way are left out."""
        if self.kind == "member":
            return f"{self.parts[0].dotted}.{self.value}"
        if self.kind == "call":
            return self.parts[0].dotted
        return self.value if self.kind == "name" else ""

    @property
    def last_name(self) -> str:
        return self.dotted.rpartition(".")[2]

    @property
    def arguments(self) -> tuple[Node, ...]:
        """A call's positional arguments."""
        return tuple(part for part in self.parts[1:] if part.kind != "keyword") if self.kind == "call" else ()

    def keyword(self, name: str) -> Node | None:
        return next((part.parts[0] for part in self.parts if part.kind == "keyword" and part.value == name), None)

    @property
    def is_statement(self) -> bool:
        """Nothing uses its value."""
        parent = self.origin and self.origin.parent()
        return bool(parent and parent.kind() == "expression_statement")

    def is_op(self, *operators: str) -> bool:
        return self.kind == "op" and self.value in operators

    def is_call(self, *names: str) -> bool:
        return self.kind == "call" and self.last_name in names

    def walk(self) -> Iterator[Node]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.parts)

    def with_parts(self, parts: Iterable[Node]) -> Node:
        new = tuple(parts)
        is_same = len(new) == len(self.parts) and all(a is b for a, b in zip(new, self.parts, strict=True))
        if is_same:
            return self
        node = Node(self.kind, self.value, new, self.origin)
        node.details = self.details
        return node


NOTHING = Node("block")
TRUE, FALSE, NULL = (Node("constant", value) for value in ("true", "false", "null"))


def op(operator: str, *operands: Node) -> Node:
    return Node("op", operator, operands)


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    if node.kind == "name":
        return values.get(node.value, node)
    return node.with_parts(substituted(part, values) for part in node.parts)


def is_literal(node: Node) -> bool:
    """Written out in full, with nothing to look up or call."""
    if node.kind in ("list", "table", "keyword", "op"):
        return all(map(is_literal, node.parts))
    return node.kind in LITERALS


def words_in(node: Node) -> set[str]:
    """The names, attributes and keys that it mentions."""
    return {one.value for one in node.walk() if one.kind in ("name", "member", "keyword")}


def literals_in(node: Node) -> list[str]:
    return [one.value for one in node.walk() if one.kind in (*LITERALS, "template")]


def likeness(first: set[Node], second: set[Node]) -> float:
    """From 0, for nothing in common, to 1."""
    return 2 * len(first & second) / (len(first) + len(second) or 1)
