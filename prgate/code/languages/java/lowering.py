"""Java. Annotations are decorators, `A.class` is the name `A`, and type arguments are dropped."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.languages.idioms import IdiomLowering, children_of_kind
from prgate.code.lowering import field_text, named_children
from prgate.code.tree import NOTHING, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_NUMBERS = ("decimal_integer_literal", "hex_integer_literal", "binary_integer_literal")


class JavaLowering(IdiomLowering):
    LENGTHS = ("size", "length")
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "finally_clause"), "inner"),
        **dict.fromkeys(("generic_type", "class_literal", "superclass"), "first"),
        **dict.fromkeys(("identifier", "type_identifier", "this", "super"), "name"),
        **dict.fromkeys(("scoped_identifier", "scoped_type_identifier"), "member"),
        **dict.fromkeys((*_NUMBERS, "decimal_floating_point_literal"), "number"),
        **dict.fromkeys(("string_literal", "character_literal"), "string"),
        **dict.fromkeys(("program", "class_body", "interface_body", "enum_body", "constructor_body"), "block"),
        **dict.fromkeys(("class_declaration", "interface_declaration", "enum_declaration"), "class"),
        **dict.fromkeys(("method_declaration", "constructor_declaration", "lambda_expression"), "function"),
        **dict.fromkeys(("local_variable_declaration", "field_declaration", "constant_declaration"), "variables"),
        **dict.fromkeys(("array_initializer", "element_value_array_initializer"), "list"),
        **dict.fromkeys(("binary_expression", "unary_expression"), "op"),
        **dict.fromkeys(("for_statement", "while_statement"), "while"),
        **dict.fromkeys(("switch_block_statement_group", "switch_rule"), "case"),
        "record_declaration": "class",
        "enum_body_declarations": "block",
        "marker_annotation": "annotation",
        "try_with_resources_statement": "try_statement",
        "cast_expression": "value",
        "array_access": "index",
        "element_value_pair": "pair",
        "assignment_expression": "assign",
        "if_statement": "if",
        "ternary_expression": "conditional",
        "update_expression": "update",
        "assert_statement": "assert",
        "return_statement": "return",
        "throw_statement": "raise",
    }

    def on_class(self, source: SgNode) -> Node:
        interfaces = children_of_kind(source, "super_interfaces", "extends_interfaces")
        bases = [base for clause in interfaces for listed in named_children(clause) for base in self.children(listed)]
        bases += filter(None, [self.optional(source, "superclass")])
        parts = (Node("list", parts=bases), self.field(source, "body"), Node("block", parts=self._annotations(source)))
        return Node("class", field_text(source, "name"), parts)

    def on_function(self, source: SgNode) -> Node:
        listed = source.field("parameters")
        declared = [listed] if listed and listed.kind() == "identifier" else named_children(listed)
        names = [self.lower(item.field("name") or item.find(kind="identifier")) for item in declared]
        function = self.function(field_text(source, "name"), names, self.field(source, "body"))
        return self.decorated(function, self._annotations(source))

    def _annotations(self, source: SgNode) -> list[Node]:
        """With the modifiers as names, since `private` can keep a framework from calling a method."""
        words = (word for modifiers in children_of_kind(source, "modifiers") for word in modifiers.children())
        return [self.lower(word) if word.is_named() else Node("name", word.text(), origin=word) for word in words]

    def on_annotation(self, source: SgNode) -> Node:
        return Node("call", parts=(self.field(source, "name"), *self.children(source.field("arguments"))))

    def on_variables(self, source: SgNode) -> Node:
        variables = [self._variable(declarator) for declarator in source.field_children("declarator")]
        # A field that a framework fills, such as `@Mock Cart cart`, has its annotation for a value.
        annotations = [node for node in self._annotations(source) if node.kind == "call"]
        if len(variables) == 1 and variables[0].parts[1] is NOTHING and annotations:
            return Node("assign", parts=(variables[0].parts[0], annotations[0]))
        return variables[0] if len(variables) == 1 else Node("list", parts=variables)

    def _variable(self, source: SgNode) -> Node:
        return Node("assign", "", (self.field(source, "name"), self.field(source, "value")), source)

    def on_method_invocation(self, source: SgNode) -> Node:
        callee = self.member(self.field(source, "object"), field_text(source, "name"))
        return self.call(callee, self.children(source.field("arguments")))

    def on_field_access(self, source: SgNode) -> Node:
        owner, name = self.field(source, "object"), field_text(source, "field")
        return self.length(owner) if name == "length" else self.member(owner, name)

    def on_method_reference(self, source: SgNode) -> Node:
        callee = self.member(self.on_first(source), source.text().rpartition("::")[2].strip())
        return self.function("", (), Node("call", "", [callee], source))

    def on_object_creation_expression(self, source: SgNode) -> Node:
        members = map(self.lower, children_of_kind(source, "class_body"))
        return self.construction(self.field(source, "type"), (*self.children(source.field("arguments")), *members))

    def on_array_creation_expression(self, source: SgNode) -> Node:
        return self.optional(source, "value") or self.construction(Node("name", "Array"), self.children(source))

    def on_instanceof_expression(self, source: SgNode) -> Node:
        return Node("call", parts=(Node("name", "isinstance"), *self.children(source)[:2]))

    def on_enhanced_for_statement(self, source: SgNode) -> Node:
        return Node("loop", parts=[self.field(source, name) for name in ("name", "value", "body")])

    def on_switch_expression(self, source: SgNode) -> Node:
        return Node("switch", parts=(self.field(source, "condition"), *self.children(source.field("body"))))

    def on_case(self, source: SgNode) -> Node:
        labels = [label for clause in children_of_kind(source, "switch_label") for label in self.children(clause)]
        statements = (part for part in named_children(source) if part.kind() != "switch_label")
        return self.case(source, labels, map(self.lower, statements))

    def on_try_statement(self, source: SgNode) -> Node:
        body = self.field(source, "body")
        if resources := named_children(source.field("resources")):
            body = Node("block", parts=[Node("with", parts=(Node("list", parts=map(self._variable, resources)), body))])
        final = self.lower(next(iter(children_of_kind(source, "finally_clause")), None))
        handlers = map(self._handler, children_of_kind(source, "catch_clause"))
        return Node("try", parts=(body, NOTHING, final, *handlers))

    def _handler(self, clause: SgNode) -> Node:
        caught = clause.find(kind="catch_formal_parameter") or clause
        return self.handler(clause, field_text(caught, "name"), self.children(caught.find(kind="catch_type")))
