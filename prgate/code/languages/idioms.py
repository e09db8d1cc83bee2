"""What the lowerings of Java, C#, Rust and Ruby have in common."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, named_children, with_trait
from prgate.code.tree import FALSE, NOTHING, NULL, TRUE, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_QUOTED = re.compile(r"""[@$a-z]*#*("+|')(.*?)\1#*(?:u8)?""", re.DOTALL)
_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")
_SUFFIXED_NUMBER = re.compile(r"([\d.]+)(?:[A-Za-z]{1,2}|[iuf]\d+|[iu]size)")


class IdiomLowering(Lowering):
    LENGTHS: ClassVar[tuple[str, ...]] = ()
    """The members that give a collection's length, which becomes `len(a)` as in Python."""

    def member(self, owner: Node, name: str) -> Node:
        return Node("name", name) if owner is NOTHING else Node("member", name, [owner])

    def call(self, callee: Node, arguments: Iterable[Node] = ()) -> Node:
        given = tuple(arguments)
        if callee.kind == "member" and callee.value in self.LENGTHS and not given:
            return self.length(callee.parts[0])
        return Node("call", parts=(callee, *given))

    def length(self, collection: Node) -> Node:
        return Node("call", parts=(Node("name", "len"), collection))

    def construction(self, kind: Node, arguments: Iterable[Node]) -> Node:
        return with_trait(Node("call", parts=(kind, *arguments)), "new")

    def decorated(self, definition: Node, decorators: Iterable[Node]) -> Node:
        return definition.with_parts((*definition.parts[:2], Node("block", parts=decorators)))

    def handler(self, clause: SgNode, variable: str, types: Iterable[Node]) -> Node:
        return Node("handler", variable, (Node("list", parts=types), self.field(clause, "body")), clause)

    def on_first(self, source: SgNode) -> Node:
        return self.lower(next(iter(named_children(source)), None))

    def on_last(self, source: SgNode) -> Node:
        return self.lower(next(reversed(named_children(source)), None))

    def on_value(self, source: SgNode) -> Node:
        return self.field(source, "value")

    def on_null_literal(self, source: SgNode) -> Node:
        return Node("constant", NULL.value)

    def on_boolean_literal(self, source: SgNode) -> Node:
        return Node("constant", (TRUE if source.text() == "true" else FALSE).value)

    def on_number(self, source: SgNode) -> Node:
        suffixed = _SUFFIXED_NUMBER.fullmatch(source.text().replace("_", ""))
        if not suffixed or source.text().lower().startswith(("0x", "0b")):
            return super().on_number(source)
        number = float(suffixed[1])
        return Node("number", str(int(number) if number.is_integer() else number))

    def on_string(self, source: SgNode) -> Node:
        quoted = _QUOTED.fullmatch(source.text())
        text = quoted[2] if quoted else source.text()
        return Node("string", "" if not text.strip('"') else _ESCAPED_QUOTE.sub(r"\1", text))

    def on_conditional(self, source: SgNode) -> Node:
        return Node("conditional_expression", parts=self.on_if(source).parts)

    def on_break(self, source: SgNode) -> Node:
        return Node("break_statement")

    def on_continue(self, source: SgNode) -> Node:
        return Node("continue_statement")


def children_of_kind(source: SgNode | None, *kinds: str) -> list[SgNode]:
    return [child for child in named_children(source) if child.kind() in kinds]
