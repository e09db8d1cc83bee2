"""Go. A composite literal loses its type, and a pointer its `*`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, field_text, named_children
from prgate.code.tree import NOTHING, TRUE, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class GoLowering(Lowering):
    DECLARES = ":="
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "expression_list"), "inner"),
        **dict.fromkeys(("literal_element", "var_declaration", "const_declaration"), "inner"),
        **dict.fromkeys(("identifier", "field_identifier"), "name"),
        **dict.fromkeys(("int_literal", "float_literal"), "number"),
        **dict.fromkeys(("interpreted_string_literal", "raw_string_literal"), "string"),
        **dict.fromkeys(("short_var_declaration", "assignment_statement"), "assign"),
        **dict.fromkeys(("var_spec", "const_spec"), "spec"),
        **dict.fromkeys(("function_declaration", "method_declaration", "func_literal"), "function"),
        **dict.fromkeys(("expression_case", "default_case", "type_case", "communication_case"), "case"),
        **dict.fromkeys(("inc_statement", "dec_statement"), "update"),
        **dict.fromkeys(("source_file", "statement_list"), "block"),
        "binary_expression": "op",
        "call_expression": "call",
        "selector_expression": "member",
        "keyed_element": "pair",
        "return_statement": "return",
    }

    def on_block(self, source: SgNode) -> Node:
        inside = named_children(source)
        return super().on_block(inside[0] if inside and inside[0].kind() == "statement_list" else source)

    def on_string(self, source: SgNode) -> Node:
        return Node("string", source.text()[1:-1].replace('\\"', '"'))

    def on_unary_expression(self, source: SgNode) -> Node:
        return self.field(source, "operand") if field_text(source, "operator") == "*" else self.on_op(source)

    def on_composite_literal(self, source: SgNode) -> Node:
        return self.on_literal_value(source.field("body"))

    def on_literal_value(self, source: SgNode | None) -> Node:
        items = self.children(source)
        return Node("table" if items and items[0].kind == "keyword" else "list", parts=items)

    def on_spec(self, source: SgNode) -> Node:
        return Node("assign", parts=(self.field(source, "name"), self.field(source, "value")))

    def on_function(self, source: SgNode) -> Node:
        declared = named_children(source.field("parameters"))
        names = [name for one in declared for name in one.field_children("name") or [one] if name.is_named()]
        return self.function(field_text(source, "name"), map(self.lower, names), self.field(source, "body"))

    def on_if_statement(self, source: SgNode) -> Node:
        first, choice = self.field(source, "initializer"), self.on_if(source)
        return choice if first is NOTHING else Node("sequence", parts=(first, choice))

    def on_for_statement(self, source: SgNode) -> Node:
        *header, body = named_children(source)
        if header and header[0].kind() == "range_clause":
            return Node("loop", parts=(self.field(header[0], "left"), self.field(header[0], "right"), self.lower(body)))
        return Node("loop", "while", (NOTHING, self.lower(header[0]) if header else TRUE, self.lower(body)))
