"""Rust. Attributes are decorators, a macro is a call, `mod` and `impl` are classes, and `&`, `*` and `as` are lost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.languages.idioms import IdiomLowering, children_of_kind
from prgate.code.languages.rust.macros import macro_arguments
from prgate.code.lowering import field_text, named_children
from prgate.code.tree import NOTHING, TRUE, Node, op

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_PANICS = ("panic", "unreachable", "todo", "unimplemented")


class RustLowering(IdiomLowering):
    LENGTHS = ("len",)
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "await_expression"), "inner"),
        **dict.fromkeys(("else_clause", "unsafe_block", "async_block"), "last"),
        **dict.fromkeys(("generic_function", "generic_type", "generic_type_with_turbofish"), "first"),
        **dict.fromkeys(("attribute_item", "inner_attribute_item", "match_pattern"), "inner"),
        **dict.fromkeys(("identifier", "type_identifier", "field_identifier", "self", "super", "crate"), "name"),
        **dict.fromkeys(("scoped_identifier", "scoped_type_identifier"), "path"),
        **dict.fromkeys(("integer_literal", "float_literal"), "number"),
        **dict.fromkeys(("string_literal", "raw_string_literal", "char_literal"), "string"),
        **dict.fromkeys(("source_file", "declaration_list"), "block"),
        **dict.fromkeys(("array_expression", "tuple_expression", "tuple_pattern", "slice_pattern"), "list"),
        **dict.fromkeys(("assignment_expression", "compound_assignment_expr"), "assign"),
        **dict.fromkeys(("const_item", "static_item"), "constant_item"),
        **dict.fromkeys(("mod_item", "impl_item"), "class"),
        **dict.fromkeys(("function_item", "closure_expression"), "function"),
        "_": "name",
        "type_cast_expression": "value",
        "binary_expression": "op",
        "index_expression": "index",
        "if_expression": "if",
        "while_expression": "while",
        "break_expression": "break",
        "continue_expression": "continue",
        "return_expression": "return",
    }

    def on_block(self, source: SgNode) -> Node:
        return Node("block", parts=lambda: list(self._statements(source)))

    def _statements(self, source: SgNode) -> Iterator[Node]:
        """The grammar has an item's attributes beside it. An inner one belongs to every item."""
        inner = [self.lower(child) for child in children_of_kind(source, "inner_attribute_item")]
        attributes: list[Node] = []
        for child in named_children(source):
            node = self.lower(child)
            if child.kind() == "attribute_item":
                attributes.append(node)
            elif child.kind() != "inner_attribute_item":
                yield self.decorated(node, (*inner, *attributes)) if node.kind in ("function", "class") else node
                attributes = []

    def on_attribute(self, source: SgNode) -> Node:
        values = filter(None, [self.optional(source, "value")])
        return Node("call", parts=(self.on_first(source), *values, *self._tokens(source.field("arguments"))))

    def on_class(self, source: SgNode) -> Node:
        name = field_text(source, "name") or self.field(source, "type").last_name
        return Node("class", name, (Node("list"), self.field(source, "body"), NOTHING))

    def on_function(self, source: SgNode) -> Node:
        declared = (item for item in named_children(source.field("parameters")) if item.kind() != "attribute_item")
        names = [self.lower(item.field("pattern") or item.find(kind="self") or item) for item in declared]
        return self.function(field_text(source, "name"), names, self.field(source, "body"))

    def on_constant_item(self, source: SgNode) -> Node:
        return Node("assign", parts=(self.field(source, "name"), self.field(source, "value")))

    def on_let_declaration(self, source: SgNode) -> Node:
        binding = Node("assign", "", (self.field(source, "pattern"), self.field(source, "value")), source)
        if otherwise := self.optional(source, "alternative"):
            return Node("if", parts=(op("not", self.on_let_condition(source)), otherwise, binding))
        return binding

    def on_let_condition(self, source: SgNode) -> Node:
        return Node("call", parts=(Node("name", "matches"), self.field(source, "value"), self.field(source, "pattern")))

    def on_path(self, source: SgNode) -> Node:
        return self.member(self.field(source, "path"), field_text(source, "name"))

    def on_field_expression(self, source: SgNode) -> Node:
        return self.member(self.field(source, "value"), field_text(source, "field"))

    def on_reference_expression(self, source: SgNode) -> Node:
        value = self.field(source, "value")
        return op("&", value) if children_of_kind(source, "mutable_specifier") else value

    def on_unary_expression(self, source: SgNode) -> Node:
        return self.on_first(source) if source.text().startswith("*") else self.on_op(source)

    def on_call_expression(self, source: SgNode) -> Node:
        return self.call(self.field(source, "function"), self.children(source.field("arguments")))

    def on_struct_expression(self, source: SgNode) -> Node:
        return self.construction(self.field(source, "name"), self.children(source.field("body")))

    def on_field_initializer(self, source: SgNode) -> Node:
        return Node("keyword", field_text(source, "field"), [self.field(source, "value")])

    def on_macro_invocation(self, source: SgNode) -> Node:
        name, arguments = self.field(source, "macro"), self._tokens(named_children(source)[-1])
        if name.dotted in _PANICS:
            return Node("raise", parts=arguments)
        return Node("list", parts=arguments) if name.dotted == "vec" else Node("call", "!", (name, *arguments))

    def _tokens(self, tokens: SgNode | None) -> Iterator[Node]:
        if not tokens:
            return
        for argument in macro_arguments(tokens):
            parts = [self.lower(part) for part in argument]
            node = parts[0] if len(parts) == 1 else Node("token_tree", parts=parts)
            is_named = node.kind == "assign" and node.value == "="
            yield Node("keyword", node.parts[0].value, node.parts[1:], node.origin) if is_named else node

    def on_for_expression(self, source: SgNode) -> Node:
        return Node("loop", parts=[self.field(source, name) for name in ("pattern", "value", "body")])

    def on_loop_expression(self, source: SgNode) -> Node:
        return Node("loop", "while", (NOTHING, TRUE, self.field(source, "body")))

    def on_match_expression(self, source: SgNode) -> Node:
        return Node("switch", parts=(self.field(source, "value"), *self.children(source.field("body"))))

    def on_match_arm(self, source: SgNode) -> Node:
        return self.case(source, [self.field(source, "pattern")], [self.field(source, "value")])
