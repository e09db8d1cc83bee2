"""Python, read by tree-sitter so that syntax newer than this interpreter's is no obstacle."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, detailed, field_text, named_children, with_trait
from prgate.code.tree import NOTHING, Node, op

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_ESCAPED_QUOTE = re.compile(r"""\\(["'])""")
_RAW = re.compile(r"(?i)[bf]?r")


class PythonLowering(Lowering):
    DECLARES = "="
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "await", "decorator"), "inner"),
        **dict.fromkeys(("as_pattern_target", "with_item", "else_clause", "finally_clause"), "inner"),
        **dict.fromkeys(("list", "tuple", "set", "expression_list", "pattern_list", "tuple_pattern"), "list"),
        **dict.fromkeys(("comparison_operator", "boolean_operator", "not_operator"), "op"),
        **dict.fromkeys(("binary_operator", "unary_operator"), "op"),
        **dict.fromkeys(("assignment", "augmented_assignment"), "assign"),
        **dict.fromkeys(("integer", "float"), "number"),
        **dict.fromkeys(("import_statement", "import_from_statement"), "import"),
        **dict.fromkeys(("list_splat", "dictionary_splat", "list_splat_pattern"), "spread"),
        **dict.fromkeys(("type", "case_pattern", "type_parameter"), "inner"),
        **dict.fromkeys(("subscript", "generic_type"), "index"),
        "union_type": "op",
        "member_type": "member",
        "match_statement": "match",
        "module": "block",
        "identifier": "name",
        "attribute": "member",
        "keyword_argument": "pair",
        "dictionary": "table",
        "for_statement": "for",
        "while_statement": "while",
        "case_clause": "case",
        "assert_statement": "assert",
        "return_statement": "return",
        "raise_statement": "raise",
        "lambda": "function_definition",
        "with_clause": "list",
    }

    def on_block(self, source: SgNode) -> Node:
        def statements() -> list[Node]:
            return [part for part in self.children(source) if part.kind not in ("string", "ellipsis")]

        return Node("block", parts=statements)

    def on_string(self, source: SgNode) -> Node:
        pieces = [child for child in source.named_children() if child.kind() in ("string_content", "interpolation")]
        text = "".join(piece.text() if piece.kind() == "string_content" else "{}" for piece in pieces)
        values = [self.field(piece, "expression") for piece in pieces if piece.kind() == "interpolation"]
        string = Node("template" if values else "string", _ESCAPED_QUOTE.sub(r"\1", text), values)
        return with_trait(string, "raw") if _RAW.match(source.text()) else string

    def on_concatenated_string(self, source: SgNode) -> Node:
        pieces = self.children(source)
        values = [value for piece in pieces for value in piece.parts]
        string = Node("template" if values else "string", "".join(piece.value for piece in pieces), values)
        return detailed(string, traits=pieces[0].details.traits)

    def is_computed(self, pair: SgNode, key: Node) -> bool:
        return pair.kind() == "pair" and key.kind not in ("string", "number")

    def on_index(self, source: SgNode) -> Node:
        owner, *keys = self.children(source)
        is_generic = source.kind() == "generic_type" and keys[0].kind == "list"
        return Node("index", parts=(owner, *(keys[0].parts if is_generic else keys)))

    def on_conditional_expression(self, source: SgNode) -> Node:
        then, condition, otherwise = self.children(source)
        return Node("conditional_expression", parts=(condition, then, otherwise))

    def on_for(self, source: SgNode) -> Node:
        return self._with_else(super().on_for(source), source)

    def on_while(self, source: SgNode) -> Node:
        return self._with_else(super().on_while(source), source)

    def _with_else(self, loop: Node, source: SgNode) -> Node:
        otherwise = self.optional(source, "alternative")
        loop.origin = source
        return Node("sequence", parts=(loop, otherwise)) if otherwise else loop

    def on_match(self, source: SgNode) -> Node:
        cases = self.children(source.field("body"))
        return Node("switch", parts=(self.field(source, "subject"), *cases))

    def on_case(self, source: SgNode) -> Node:
        """The labels of `case _` are none, and a guard is the first statement."""
        patterns = [part for part in named_children(source) if part.kind() == "case_pattern" and part.text() != "_"]
        lowered = map(self.lower, patterns)
        labels = [label for part in lowered for label in (part.parts if part.kind == "union_pattern" else [part])]
        guard = self.children(source.field("guard"))
        return self.case(source, labels, [*guard, *self.field(source, "consequence").parts])

    def on_list(self, source: SgNode) -> Node:
        items = self.children(source)
        return Node("list", parts=sorted(items, key=repr) if source.kind() == "set" else items)

    def on_op(self, source: SgNode) -> Node:
        """`a < b < c` makes two demands."""
        whole = super().on_op(source)
        signs = whole.value.split()
        if len(whole.parts) == 3 and len(signs) == 2:
            return op("and", op(signs[0], *whole.parts[:2]), op(signs[1], *whole.parts[1:]))
        return whole

    def on_assign(self, source: SgNode) -> Node:
        assignment = super().on_assign(source)
        target, value = assignment.parts
        detailed(target, annotation=self.optional(source, "type"))
        # `base: Base = derived` is a test that the type checker runs.
        is_typed = value.kind == "name" and source.field("type")
        return assignment.with_parts((target, Node("typed", parts=[value]))) if is_typed else assignment

    def on_as_pattern(self, source: SgNode) -> Node:
        value, target = self.children(source)
        return Node("assign", parts=(target, value))

    def on_function_definition(self, source: SgNode) -> Node:
        declared = named_children(source.field("parameters"))
        parameters = [self._parameter(parameter) for parameter in declared if parameter.find(kind="identifier")]
        function = self.function(field_text(source, "name"), parameters, self.field(source, "body"))
        return detailed(function, annotation=self.optional(source, "return_type"))

    def _parameter(self, source: SgNode) -> Node:
        name = self.lower(source.find(kind="identifier"))
        if source.text().startswith("*"):
            with_trait(name, "keywords" if source.text().startswith("**") else "rest")
        return detailed(name, annotation=self.optional(source, "type"), default=self.optional(source, "value"))

    def on_class_definition(self, source: SgNode) -> Node:
        bases = Node("list", parts=self.children(source.field("superclasses")))
        return Node("class", field_text(source, "name"), (bases, self.field(source, "body"), NOTHING))

    def on_decorated_definition(self, source: SgNode) -> Node:
        *decorators, definition = self.children(source)
        return definition.with_parts((*definition.parts[:2], Node("block", parts=decorators)))

    def on_if_statement(self, source: SgNode) -> Node:
        rest = NOTHING
        for clause in reversed([source, *source.field_children("alternative")]):
            if clause.kind() == "else_clause":
                rest = self.lower(clause)
            else:
                rest = Node(
                    "if", "", (self.field(clause, "condition"), self.field(clause, "consequence"), rest), clause
                )
        return rest

    def on_try_statement(self, source: SgNode) -> Node:
        clauses = named_children(source)
        last = {clause.kind(): clause for clause in clauses}
        handlers = [self._handler(clause) for clause in clauses if clause.kind().startswith("except")]
        otherwise, final = self.lower(last.get("else_clause")), self.lower(last.get("finally_clause"))
        return Node("try", parts=(self.field(source, "body"), otherwise, final, *handlers))

    def _handler(self, clause: SgNode) -> Node:
        *caught, body = self.children(clause)
        variable = ""
        if caught and caught[-1].kind == "assign":
            variable, caught[-1] = caught[-1].parts[0].value, caught[-1].parts[1]
        types = [one for item in caught for one in (item.parts if item.kind == "list" else [item])]
        return Node("handler", variable, (Node("list", parts=types), body), clause)

    def on_with_statement(self, source: SgNode) -> Node:
        return Node("with", parts=self.children(source))

    def on_import(self, source: SgNode) -> Node:
        names = []
        for item in source.field_children("name"):
            original = field_text(item, "name") or item.text()
            names.append(Node("keyword", field_text(item, "alias") or original, [Node("string", original)]))
        if source.find(kind="wildcard_import"):
            names.append(Node("keyword", "*", [Node("string", "*")]))
        return Node("import", field_text(source, "module_name"), names)
