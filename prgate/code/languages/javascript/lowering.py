"""JavaScript and TypeScript. Casts are dropped."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, detailed, field_text, named_children, with_trait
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
        **dict.fromkeys(("class_declaration", "abstract_class_declaration"), "class"),
        **dict.fromkeys(("field_definition", "public_field_definition"), "class_field"),
        **dict.fromkeys(("spread_element", "rest_pattern"), "spread"),
        **dict.fromkeys(("type_identifier", "predefined_type", "super", "private_property_identifier"), "name"),
        **dict.fromkeys(("type_annotation", "parenthesized_type", "literal_type", "decorator"), "inner"),
        **dict.fromkeys(("computed_property_name", "readonly_type"), "inner"),
        "nested_type_identifier": "member",
        "union_type": "op",
        "ternary_expression": "conditional_expression",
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
        return detailed(Node("string", source.text()), traits=frozenset(("regex", "raw")))

    def is_computed(self, pair: SgNode, key: Node) -> bool:
        return pair.text().startswith("[")

    def on_new_expression(self, source: SgNode) -> Node:
        parts = (self.field(source, "constructor"), *self.children(source.field("arguments")))
        return with_trait(Node("call", parts=parts), "new")

    def on_subscript_expression(self, source: SgNode) -> Node:
        return Node("index", parts=(self.field(source, "object"), self.field(source, "index")))

    def on_generic_type(self, source: SgNode) -> Node:
        return Node("index", parts=(self.field(source, "name"), *self.children(source.field("type_arguments"))))

    def on_array_type(self, source: SgNode) -> Node:
        return Node("index", parts=(Node("name", "Array"), *self.children(source)))

    def on_type_assertion(self, source: SgNode) -> Node:
        return self.lower(named_children(source)[-1])

    def on_while(self, source: SgNode) -> Node:
        condition, body = self.field(source, "condition"), self.field(source, "body")
        first = self.field(source, "initializer") if field_text(source, "initializer").strip(";") else NOTHING
        return Node("loop", "while", (first, condition, body))

    def on_for(self, source: SgNode) -> Node:
        loop = super().on_for(source)
        return with_trait(loop, "keys") if field_text(source, "operator") == "in" else loop

    def on_switch_statement(self, source: SgNode) -> Node:
        return Node("switch", parts=(self.field(source, "value"), *self.children(source.field("body"))))

    def on_case(self, source: SgNode) -> Node:
        label = self.optional(source, "value")
        return self.case(source, [label] if label else [], self.children(source)[bool(label) :])

    def on_class(self, source: SgNode) -> Node:
        heritage = next((part for part in named_children(source) if part.kind() == "class_heritage"), None)
        clauses = (clause for clause in named_children(heritage) if clause.kind() != "implements_clause")
        bases = Node("list", parts=[self.lower(clause.field("value") or clause) for clause in clauses])
        body = source.field("body")
        members = Node("block", parts=lambda: self._members(body), origin=body)
        decorators = Node("block", parts=[*self._decorators(source.parent()), *self._decorators(source)])
        return Node("class", field_text(source, "name"), (bases, members, decorators))

    def _members(self, body: SgNode | None) -> list[Node]:
        """TypeScript's grammar has a method's decorators beside it, and JavaScript's inside it."""
        members: list[Node] = []
        decorators: list[Node] = []
        for source in named_children(body):
            member = self.lower(source)
            if source.kind() == "decorator":
                decorators.append(member)
                continue
            decorators += self._decorators(source)
            if member.kind == "function" and decorators:
                member = member.with_parts((*member.parts[:2], Node("block", parts=decorators)))
            members.append(member)
            decorators = []
        return members

    def _decorators(self, source: SgNode | None) -> list[Node]:
        return [self.lower(part) for part in named_children(source) if part.kind() == "decorator"]

    def on_class_field(self, source: SgNode) -> Node:
        name = self.lower(source.field("name") or source.field("property"))
        detailed(name, annotation=self.optional(source, "type"), decorators=tuple(self._decorators(source)))
        return Node("assign", parts=(name, self.field(source, "value")))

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
        target = detailed(self.field(source, "name"), annotation=self.optional(source, "type"))
        return Node("assign", parts=(target, value))

    def on_export_statement(self, source: SgNode) -> Node:
        """What is exported from another module counts as imported from it."""
        if exported := source.field("declaration") or source.field("value"):
            is_default = any(token.kind() == "default" for token in source.children())
            return with_trait(self.lower(exported), "default") if is_default else self.lower(exported)
        names = [
            _imported(field_text(item, "alias") or field_text(item, "name"), field_text(item, "name"))
            for item in source.find_all(kind="export_specifier")
        ]
        if not source.field("source"):
            return Node("export", parts=names)
        if whole := source.find(kind="namespace_export"):
            names.append(with_trait(_imported(whole.text().split()[-1], "*"), "module"))
        return Node("import", self.field(source, "source").value, names or [_imported("*", "*")])

    def on_function(self, source: SgNode) -> Node:
        single = source.field("parameter")
        given = [single] if single else named_children(source.field("parameters"))
        function = self.function(field_text(source, "name"), map(self._parameter, given), self.field(source, "body"))
        return detailed(function, annotation=self.optional(source, "return_type"))

    def _parameter(self, source: SgNode) -> Node:
        target = self.lower(source.field("pattern") or source.field("left") or source)
        if target.kind == "spread" and target.parts:
            target = with_trait(target.parts[0], "rest")
        default = self.optional(source, "value") or self.optional(source, "right")
        decorators = tuple(self._decorators(source))
        return detailed(target, annotation=self.optional(source, "type"), default=default, decorators=decorators)

    def on_try_statement(self, source: SgNode) -> Node:
        handlers = []
        if clause := source.field("handler"):
            handlers.append(
                Node("handler", field_text(clause, "parameter"), (NOTHING, self.field(clause, "body")), clause)
            )
        return Node("try", parts=(self.field(source, "body"), NOTHING, self.field(source, "finalizer"), *handlers))

    def on_import_statement(self, source: SgNode) -> Node:
        names = []
        for item in source.find_all(kind="import_specifier"):
            names.append(_imported(field_text(item, "alias") or field_text(item, "name"), field_text(item, "name")))
        for name in source.find_all(kind="identifier"):
            holder = name.parent()
            if holder and holder.kind() != "import_specifier":
                trait = "default" if holder.kind() == "import_clause" else "module"
                names.append(with_trait(_imported(name.text(), name.text()), trait))
        return Node("import", self.lower(source.field("source") or source.find(kind="string")).value, names)


def _imported(local: str, original: str) -> Node:
    return Node("keyword", local, [Node("string", original)])
