"""Go. A pointer loses its `*`, and a struct is a class whose bases are the types that it embeds."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from prgate.code.lowering import Lowering, detailed, field_text, named_children, with_trait
from prgate.code.tree import NOTHING, TRUE, Node

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class GoLowering(Lowering):
    DECLARES = ":="
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_expression", "expression_statement", "expression_list"), "inner"),
        **dict.fromkeys(("literal_element", "var_declaration", "const_declaration", "var_spec_list"), "inner"),
        **dict.fromkeys(("import_declaration", "import_spec_list", "type_declaration"), "inner"),
        **dict.fromkeys(("pointer_type", "parenthesized_type", "type_elem"), "inner"),
        **dict.fromkeys(("identifier", "field_identifier", "type_identifier", "package_identifier"), "name"),
        **dict.fromkeys(("selector_expression", "qualified_type"), "member"),
        **dict.fromkeys(("expression_switch_statement", "type_switch_statement"), "switch"),
        **dict.fromkeys(("type_conversion_expression", "type_assertion_expression"), "cast"),
        **dict.fromkeys(("int_literal", "float_literal"), "number"),
        **dict.fromkeys(("interpreted_string_literal", "raw_string_literal", "rune_literal"), "string"),
        **dict.fromkeys(("short_var_declaration", "assignment_statement"), "assign"),
        **dict.fromkeys(("var_spec", "const_spec"), "spec"),
        **dict.fromkeys(("function_declaration", "method_declaration", "func_literal"), "function"),
        **dict.fromkeys(("expression_case", "default_case", "type_case", "communication_case"), "case"),
        **dict.fromkeys(("inc_statement", "dec_statement"), "update"),
        **dict.fromkeys(("source_file", "statement_list"), "block"),
        "binary_expression": "op",
        "call_expression": "call",
        "index_expression": "index",
        "variadic_argument": "spread",
        "keyed_element": "pair",
        "return_statement": "return",
    }

    def on_block(self, source: SgNode) -> Node:
        inside = named_children(source)
        return super().on_block(inside[0] if inside and inside[0].kind() == "statement_list" else source)

    def on_string(self, source: SgNode) -> Node:
        string = Node("string", source.text()[1:-1].replace('\\"', '"'))
        return with_trait(string, "raw") if source.kind() == "raw_string_literal" else string

    def on_cast(self, source: SgNode) -> Node:
        return Node("cast", field_text(source, "type"), [self.field(source, "operand")])

    def on_slice_type(self, source: SgNode) -> Node:
        return Node("index", parts=(Node("name", "slice"), self.field(source, "element")))

    def on_generic_type(self, source: SgNode) -> Node:
        return self.field(source, "type")

    def on_import_spec(self, source: SgNode) -> Node:
        path = self.field(source, "path").value
        local = field_text(source, "name") or package_name(path)
        return Node("import", path, [with_trait(Node("keyword", local, [Node("string", "*")]), "module")])

    def on_type_spec(self, source: SgNode) -> Node:
        definition = source.field("type")
        if not definition or definition.kind() != "struct_type":
            return Node("type_spec", field_text(source, "name"), [self.lower(definition)])
        embedded, fields = [], []
        for declared in (item for listed in named_children(definition) for item in named_children(listed)):
            names = self._typed_names(declared)
            embedded += [] if names else [self.field(declared, "type")]
            tagged = (detailed(name, default=self.optional(declared, "tag")) for name in names)
            fields += [Node("assign", "", (name, NOTHING), declared) for name in tagged]
        parts = (Node("list", parts=embedded), Node("block", parts=fields), NOTHING)
        return Node("class", field_text(source, "name"), parts)

    def _typed_names(self, source: SgNode) -> list[Node]:
        names = (self.lower(name) for name in source.field_children("name") if name.is_named())
        return [detailed(name, annotation=self.optional(source, "type")) for name in names]

    def on_switch(self, source: SgNode) -> Node:
        cases = [self.lower(part) for part in named_children(source) if part.kind().endswith("_case")]
        subject = self.optional(source, "value") or Node("constant", "true")
        if alias := self.optional(source, "alias"):
            subject = Node("assign", parts=(alias, subject))
        choice = Node("switch", "", (subject, *cases), source)
        first = self.optional(source, "initializer")
        return Node("sequence", parts=(first, choice)) if first else choice

    def on_case(self, source: SgNode) -> Node:
        parts = named_children(source)
        statements = [node for part in parts if part.kind() == "statement_list" for node in self.children(part)]
        labels = [self.lower(part) for part in parts if part.kind() != "statement_list"]
        is_several = source.kind() == "expression_case" and labels and labels[0].kind == "list"
        return self.case(source, labels[0].parts if is_several else labels, statements)

    def on_unary_expression(self, source: SgNode) -> Node:
        return self.field(source, "operand") if field_text(source, "operator") == "*" else self.on_op(source)

    def on_composite_literal(self, source: SgNode) -> Node:
        return detailed(self.on_literal_value(source.field("body")), annotation=self.optional(source, "type"))

    def on_literal_value(self, source: SgNode | None) -> Node:
        items = self.children(source)
        return Node("table" if items and items[0].kind == "keyword" else "list", parts=items)

    def on_spec(self, source: SgNode) -> Node:
        names = self._typed_names(source)
        target = names[0] if len(names) == 1 else Node("list", parts=names)
        return Node("assign", parts=(target, self.field(source, "value")))

    def on_function(self, source: SgNode) -> Node:
        parameters = self._parameters(source.field("parameters"))
        function = self.function(field_text(source, "name"), parameters, self.field(source, "body"))
        receiver = next(iter(self._parameters(source.field("receiver"))), None)
        result = source.field("result")
        if result and result.kind() == "parameter_list":
            result = next((declared.field("type") for declared in named_children(result)), None)
        return detailed(function, receiver=receiver, annotation=self.lower(result) if result else None)

    def _parameters(self, listed: SgNode | None) -> list[Node]:
        parameters = []
        for declared in named_children(listed):
            unnamed = detailed(Node("name", "_", origin=declared), annotation=self.optional(declared, "type"))
            parameters += self._typed_names(declared) or [unnamed]
            if declared.kind() == "variadic_parameter_declaration":
                with_trait(parameters[-1], "rest")
        return parameters

    def on_if_statement(self, source: SgNode) -> Node:
        first, choice = self.field(source, "initializer"), self.on_if(source)
        return choice if first is NOTHING else Node("sequence", parts=(first, choice))

    def on_for_statement(self, source: SgNode) -> Node:
        *header, body = named_children(source)
        if header and header[0].kind() == "range_clause":
            return Node("loop", parts=(self.field(header[0], "left"), self.field(header[0], "right"), self.lower(body)))
        return Node("loop", "while", (NOTHING, self.lower(header[0]) if header else TRUE, self.lower(body)))


def package_name(path: str) -> str:
    """By convention: `yaml` for `gopkg.in/yaml.v3`, `echo` for `.../echo/v4`, `git` for `.../go-git`."""
    last = re.sub(r"[./]v\d+$", "", path).rpartition("/")[2]
    return re.sub(r"^go-|[.-]go$", "", last).replace("-", "")
