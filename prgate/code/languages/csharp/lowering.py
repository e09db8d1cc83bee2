"""C#. Attributes are decorators, and a call's one type argument is its keyword `of`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.languages.idioms import IdiomLowering, children_of_kind
from prgate.code.lowering import field_text, named_children
from prgate.code.tree import LITERALS, NOTHING, Node, op

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_STRINGS = ("string_literal", "verbatim_string_literal", "raw_string_literal", "character_literal")
_TYPES = ("class_declaration", "struct_declaration", "record_declaration", "interface_declaration")
_FUNCTIONS = ("method_declaration", "constructor_declaration", "local_function_statement", "lambda_expression")


class CSharpLowering(IdiomLowering):
    LENGTHS = ("Count", "Length")
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "await_expression"), "inner"),
        **dict.fromkeys(("finally_clause", "arrow_expression_clause", "collection_element"), "inner"),
        **dict.fromkeys(("expression_element", "constant_pattern", "global_statement"), "inner"),
        **dict.fromkeys(("generic_name", "typeof_expression", "as_expression"), "first"),
        **dict.fromkeys(("local_declaration_statement", "field_declaration"), "last"),
        **dict.fromkeys(("identifier", "implicit_parameter", "predefined_type"), "name"),
        **dict.fromkeys(("integer_literal", "real_literal"), "number"),
        **dict.fromkeys(_STRINGS, "string"),
        **dict.fromkeys(_TYPES, "class"),
        **dict.fromkeys(_FUNCTIONS, "function"),
        **dict.fromkeys(("compilation_unit", "declaration_list", "preproc_else"), "block"),
        **dict.fromkeys(("collection_expression", "tuple_expression"), "list"),
        **dict.fromkeys(("binary_expression", "prefix_unary_expression"), "op"),
        **dict.fromkeys(("for_statement", "while_statement"), "while"),
        **dict.fromkeys(("throw_statement", "throw_expression"), "raise"),
        **dict.fromkeys(("switch_section", "switch_expression_arm"), "case"),
        "implicit_array_creation_expression": "last",
        "attribute_argument": "argument",
        "implicit_object_creation_expression": "object_creation_expression",
        "qualified_name": "member",
        "preproc_elif": "preproc_if",
        "assignment_expression": "assign",
        "if_statement": "if",
        "conditional_expression": "conditional",
        "foreach_statement": "for",
        "return_statement": "return",
    }

    def on_namespace_declaration(self, source: SgNode) -> Node:
        return self.field(source, "body")

    def on_preproc_if(self, source: SgNode) -> Node:
        condition, *rest = self.children(source)
        otherwise = rest.pop() if source.field("alternative") else NOTHING
        return Node("if", parts=(condition, Node("block", parts=rest), otherwise))

    def on_class(self, source: SgNode) -> Node:
        bases = [base for listed in children_of_kind(source, "base_list") for base in self.children(listed)]
        parts = (Node("list", parts=bases), self.field(source, "body"), Node("block", parts=self._attributes(source)))
        return Node("class", field_text(source, "name"), parts)

    def on_function(self, source: SgNode) -> Node:
        listed = source.field("parameters")
        declared = [listed] if listed and listed.kind() == "implicit_parameter" else named_children(listed)
        names = [self.lower(item.field("name") or item) for item in declared]
        function = self.function(field_text(source, "name"), names, self.field(source, "body"))
        return self.decorated(function, self._attributes(source))

    def _attributes(self, source: SgNode) -> Iterator[Node]:
        for listed in children_of_kind(source, "attribute_list"):
            for attribute in children_of_kind(listed, "attribute"):
                arguments = self.children(attribute.find(kind="attribute_argument_list"))
                yield Node("call", "", (self.field(attribute, "name"), *arguments), attribute)
        yield from (Node("name", word.text(), origin=word) for word in children_of_kind(source, "modifier"))

    def on_property_declaration(self, source: SgNode) -> Node:
        return Node("assign", parts=(self.field(source, "name"), self.field(source, "value")))

    def on_variable_declaration(self, source: SgNode) -> Node:
        variables = [self._variable(declarator) for declarator in children_of_kind(source, "variable_declarator")]
        return variables[0] if len(variables) == 1 else Node("list", parts=variables)

    def _variable(self, declarator: SgNode) -> Node:
        target, *values = self.children(declarator)
        return Node(
            "assign", "", (target, _converted(values[-1], declarator.parent()) if values else NOTHING), declarator
        )

    def on_cast_expression(self, source: SgNode) -> Node:
        return _converted(self.field(source, "value"), source)

    def on_argument(self, source: SgNode) -> Node:
        value, name = self.on_last(source), field_text(source, "name")
        if source.text().startswith(("ref ", "out ")):
            return op("&", value)
        return Node("keyword", name, [value]) if name else value

    def on_declaration_expression(self, source: SgNode) -> Node:
        return self.field(source, "name")

    def on_member_access_expression(self, source: SgNode) -> Node:
        owner = self.optional(source, "expression") or Node("name", source.text().partition(".")[0])
        member = self.member(owner, self.field(source, "name").value)
        holder = source.parent()
        is_called = holder and holder.kind() == "invocation_expression"
        # NUnit's `Has.Count.EqualTo(2)` is no length.
        is_length = member.value in self.LENGTHS and not is_called and not owner.dotted.startswith("Has")
        return self.length(owner) if is_length else member

    def on_conditional_access_expression(self, source: SgNode) -> Node:
        return self.member(self.field(source, "condition"), self.field(named_children(source)[-1], "name").value)

    def on_postfix_unary_expression(self, source: SgNode) -> Node:
        operand = self.on_first(source)
        return operand if source.text().endswith("!") else Node("update", parts=[operand])

    def on_invocation_expression(self, source: SgNode) -> Node:
        callee = source.field("function") or source
        types = children_of_kind(callee.field("name") or callee, "type_argument_list")
        given = [Node("keyword", "of", [self.on_inner(listed)]) for listed in types]
        return self.call(self.field(source, "function"), (*self.children(source.field("arguments")), *given))

    def on_element_access_expression(self, source: SgNode) -> Node:
        return Node("index", parts=(self.field(source, "expression"), *self.children(source.field("subscript"))))

    def on_object_creation_expression(self, source: SgNode) -> Node:
        given = children_of_kind(source, "argument_list")
        initial = [self.lower(part) for part in children_of_kind(source, "initializer_expression")]
        arguments = [argument for listed in given for argument in self.children(listed)]
        if not arguments and initial and initial[0].kind == "list":
            return initial[0]
        entries = (entry for table in initial for entry in table.parts)
        return self.construction(self.optional(source, "type") or Node("name", "new"), (*arguments, *entries))

    def on_array_creation_expression(self, source: SgNode) -> Node:
        if children_of_kind(source, "initializer_expression"):
            return self.on_last(source)
        return (
            Node("list")
            if source.text().endswith("[0]")
            else self.construction(Node("name", "Array"), self.children(source))
        )

    def on_initializer_expression(self, source: SgNode) -> Node:
        items = self.children(source)
        if not items or any(item.kind != "assign" for item in items):
            return Node("list", parts=items)
        return Node("table", parts=[Node("keyword", item.parts[0].text, item.parts[1:], item.origin) for item in items])

    def on_interpolated_string_expression(self, source: SgNode) -> Node:
        pieces = children_of_kind(source, "string_content", "interpolation")
        text = "".join("{}" if piece.kind() == "interpolation" else piece.text() for piece in pieces)
        values = (part for piece in children_of_kind(source, "interpolation") for part in self.children(piece)[1:2])
        return Node("template", text, values)

    def on_using_statement(self, source: SgNode) -> Node:
        return Node("with", parts=(Node("list", parts=[self.on_first(source)]), self.field(source, "body")))

    def on_switch_statement(self, source: SgNode) -> Node:
        return Node("switch", parts=(self.field(source, "value"), *self.children(source.field("body"))))

    def on_switch_expression(self, source: SgNode) -> Node:
        return Node("switch", parts=self.children(source))

    def on_case(self, source: SgNode) -> Node:
        parts = named_children(source)
        labels = [part for part in parts if part.kind().endswith(("pattern", "discard"))]
        return self.case(source, map(self.lower, labels), map(self.lower, parts[len(labels) :]))

    def on_try_statement(self, source: SgNode) -> Node:
        final = self.lower(next(iter(children_of_kind(source, "finally_clause")), None))
        handlers = map(self._handler, children_of_kind(source, "catch_clause"))
        return Node("try", parts=(self.field(source, "body"), NOTHING, final, *handlers))

    def _handler(self, clause: SgNode) -> Node:
        """One with a filter catches only what the filter lets through."""
        caught = children_of_kind(clause, "catch_declaration")
        types = [self.lower(part) for part in children_of_kind(clause, "catch_filter_clause")]
        types = types or [self.field(declared, "type") for declared in caught]
        return self.handler(clause, "".join(field_text(declared, "name") for declared in caught), types)


def _converted(value: Node, typed: SgNode | None) -> Node:
    """`Money price = 5` runs a conversion that the project wrote."""
    kind = typed and typed.field("type")
    is_converted = kind and kind.kind() in ("identifier", "generic_name") and value.kind in (*LITERALS, "name")
    return Node("typed", parts=[value]) if is_converted else value
