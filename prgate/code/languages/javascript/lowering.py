"""JavaScript and TypeScript. Types are dropped."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, field_text, named_children
from prgate.code.tree import NOTHING, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_ESCAPED_QUOTE = re.compile(r"""\\(["'`])""")


class JavaScriptLowering(Lowering):
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "await_expression"), "inner"),
        **dict.fromkeys(("else_clause", "finally_clause", "lexical_declaration", "variable_declaration"), "inner"),
        **dict.fromkeys(("as_expression", "satisfies_expression", "non_null_expression"), "typed"),
        **dict.fromkeys(("identifier", "property_identifier", "this", "shorthand_property_identifier_pattern"), "name"),
        **dict.fromkeys(("arrow_function", "function_expression", "function_declaration"), "function"),
        **dict.fromkeys(("method_definition", "generator_function", "generator_function_declaration"), "function"),
        **dict.fromkeys(("assignment_expression", "augmented_assignment_expression"), "assign"),
        **dict.fromkeys(("binary_expression", "unary_expression"), "op"),
        **dict.fromkeys(("program", "statement_block"), "block"),
        **dict.fromkeys(("array", "array_pattern"), "list"),
        **dict.fromkeys(("object", "object_pattern"), "table"),
        **dict.fromkeys(("switch_case", "switch_default"), "case"),
        **dict.fromkeys(("for_statement", "while_statement"), "while"),
        "pair_pattern": "pair",
        "template_string": "string",
        "call_expression": "call",
        "if_statement": "if",
        "for_in_statement": "for",
        "update_expression": "update",
        "return_statement": "return",
        "throw_statement": "raise",
    }

    def on_typed(self, source: SgNode) -> Node:
        return self.lower(named_children(source)[0])

    def on_string(self, source: SgNode) -> Node:
        pieces = source.named_children()
        text = "".join("{}" if piece.kind() == "template_substitution" else piece.text() for piece in pieces)
        values = [self.on_inner(piece) for piece in pieces if piece.kind() == "template_substitution"]
        return Node("template" if values else "string", _ESCAPED_QUOTE.sub(r"\1", text), values)

    def on_regex(self, source: SgNode) -> Node:
        return Node("string", source.text())

    def on_member_expression(self, source: SgNode) -> Node:
        member = self.on_member(source)
        # Chai's `expect(a).to.have.length(2)` is no length.
        is_length = member.value == "length" and not member.dotted.startswith("expect.")
        return Node("call", parts=(Node("name", "len"), member.parts[0])) if is_length else member

    def on_shorthand_property_identifier(self, source: SgNode) -> Node:
        return Node("keyword", source.text(), [self.on_name(source)])

    def on_variable_declarator(self, source: SgNode) -> Node:
        value = self.field(source, "value")
        # `const holds: Equal<A, B> = true` is a test that the compiler runs.
        if value.kind in ("constant", "name") and field_text(source, "type").lstrip(": ") not in ("", "boolean"):
            value = Node("typed", parts=[value])
        return Node("assign", parts=(self.field(source, "name"), value))

    def on_export_statement(self, source: SgNode) -> Node:
        return self.lower(source.field("declaration") or source.field("value"))

    def on_function(self, source: SgNode) -> Node:
        single = source.field("parameter")
        given = [single] if single else named_children(source.field("parameters"))
        parameters = [self.lower(one.field("pattern") or one.field("left") or one) for one in given]
        return self.function(field_text(source, "name"), parameters, self.field(source, "body"))

    def on_try_statement(self, source: SgNode) -> Node:
        handlers = []
        if clause := source.field("handler"):
            handlers.append(
                Node("handler", field_text(clause, "parameter"), (NOTHING, self.field(clause, "body")), clause)
            )
        return Node("try", parts=(self.field(source, "body"), NOTHING, self.field(source, "finalizer"), *handlers))

    def on_import_statement(self, source: SgNode) -> Node:
        names = {}
        for name in source.find_all(kind="identifier"):
            parent = name.parent()
            names[name.text()] = (parent and field_text(parent, "name")) or name.text()
        keywords = [Node("keyword", local, [Node("string", original)]) for local, original in names.items()]
        return Node("import", self.field(source, "source").value, keywords)
