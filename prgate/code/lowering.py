"""Turns a tree-sitter tree into nodes. Each language adds a method `on_KIND` for the kinds of its grammar."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from prgate.code.tree import NOTHING, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_IGNORED = frozenset(
    (
        "comment",
        "line_comment",
        "block_comment",
        "heredoc_body",
        "line_continuation",
        "empty_statement",
        "pass_statement",
    )
)
_PUNCTUATION = frozenset("()[]{},;:\n")
_OPERATORS = {"===": "==", "!==": "!=", "is": "==", "is not": "!=", "&&": "and", "||": "or", "!": "not"}
_CONSTANTS = {"true": "true", "false": "false", **dict.fromkeys(("none", "nil", "null", "undefined"), "null")}


class Lowering:
    RENAMED: ClassVar[Mapping[str, str]] = {}
    """Kinds that need only the common tree's name. "inner" stands for the one node inside."""
    DECLARES: ClassVar[str | None] = None
    """The assignment that makes a local name. Any other may set a name that outer code shares."""

    def lower(self, source: SgNode | None) -> Node:
        if source is None:
            return NOTHING
        kind = source.kind()
        if kind in _CONSTANTS:
            return Node("constant", _CONSTANTS[kind], origin=source)
        kind = self.RENAMED.get(kind, kind)
        try:
            node: Node = getattr(self, f"on_{kind}", self._as_written)(source)
        except (ValueError, IndexError):
            # Where the parser lost its way, a node has other children than its kind promises.
            node = Node("ERROR", parts=self.children(source))
        node.origin = node.origin or (None if node is NOTHING else source)
        return node

    def field(self, source: SgNode, name: str) -> Node:
        return self.lower(source.field(name))

    def optional(self, source: SgNode, name: str) -> Node | None:
        found = source.field(name)
        return self.lower(found) if found else None

    def children(self, source: SgNode | None) -> list[Node]:
        return [self.lower(child) for child in named_children(source)]

    def function(self, name: str, parameters: Iterable[Node], body: Node) -> Node:
        body = body if body.kind == "block" else Node("block", parts=[body])
        return Node("function", name, (Node("list", parts=parameters), body, NOTHING))

    def on_name(self, source: SgNode) -> Node:
        return Node("name", source.text())

    def on_number(self, source: SgNode) -> Node:
        text = source.text().replace("_", "")
        try:
            number = int(text, 0) if text.isalnum() and "e" not in text.lower() else float(text)
            return Node("number", str(int(number) if number == int(number) else number))
        except (ValueError, OverflowError):
            return Node("number", text)

    def on_inner(self, source: SgNode) -> Node:
        parts = self.children(source)
        return parts[0] if len(parts) == 1 else Node("list", parts=parts)

    def on_block(self, source: SgNode) -> Node:
        return Node("block", parts=lambda: self.children(source))

    def on_call(self, source: SgNode) -> Node:
        given = source.field("arguments")
        is_list = given and given.kind() in ("argument_list", "arguments")
        arguments = self.children(given) if is_list else [self.lower(given)]
        call = Node("call", parts=[self.field(source, "function"), *arguments])
        return with_trait(call, "tagged") if given and given.kind() == "template_string" else call

    def on_index(self, source: SgNode) -> Node:
        return Node("index", parts=self.children(source))

    def on_spread(self, source: SgNode) -> Node:
        return Node("spread", "**" if source.text().startswith("**") else "*", self.children(source))

    def case(self, source: SgNode, labels: Iterable[Node], statements: Iterable[Node]) -> Node:
        return Node("case", "", (Node("list", parts=labels), Node("block", "", statements, source)), source)

    def on_member(self, source: SgNode) -> Node:
        owner, *_, attribute = named_children(source)
        return Node("member", attribute.text(), [self.lower(owner)])

    def on_pair(self, source: SgNode) -> Node:
        key, value = self.children(source)
        entry = Node("keyword", key.value or key.text, [value])
        return detailed(entry, key=key) if self.is_computed(source, key) else entry

    def is_computed(self, pair: SgNode, key: Node) -> bool:
        return key.kind not in ("name", "string", "number")

    def on_op(self, source: SgNode) -> Node:
        operator = _tokens(source)
        operands = self.children(source)
        if operator == "-" and len(operands) == 1 and operands[0].kind == "number":
            return Node("number", f"-{operands[0].value}")
        return Node("op", _OPERATORS.get(operator, operator), operands)

    def on_assign(self, source: SgNode) -> Node:
        operator = "" if _tokens(source) == self.DECLARES else _tokens(source)
        return Node("assign", operator, (self.field(source, "left"), self.field(source, "right")))

    def on_if(self, source: SgNode) -> Node:
        return Node("if", parts=[self.field(source, name) for name in ("condition", "consequence", "alternative")])

    def on_while(self, source: SgNode) -> Node:
        return Node("loop", "while", (NOTHING, self.field(source, "condition"), self.field(source, "body")))

    def on_for(self, source: SgNode) -> Node:
        return Node("loop", parts=[self.field(source, name) for name in ("left", "right", "body")])

    def _as_written(self, source: SgNode) -> Node:
        kind, parts = source.kind(), self.children(source)
        if any(part.kind == "ERROR" for part in parts):
            return Node("ERROR", parts=parts)
        if kind in self.RENAMED:
            return Node(self.RENAMED[kind], parts=parts)
        return Node(kind, source.text() if source.is_leaf() else _tokens(source), parts)


def detailed(node: Node, **details: Any) -> Node:
    if node is not NOTHING:
        node.details = node.details._replace(**details)
    return node


def with_trait(node: Node, trait: str) -> Node:
    return detailed(node, traits=node.details.traits | {trait})


def named_children(source: SgNode | None) -> list[SgNode]:
    return [child for child in source.named_children() if child.kind() not in _IGNORED] if source else []


def field_text(source: SgNode, name: str) -> str:
    found = source.field(name)
    return found.text() if found else ""


def _tokens(source: SgNode) -> str:
    tokens = (child.kind() for child in source.children() if not child.is_named())
    return " ".join(token for token in tokens if token not in _PUNCTUATION)
