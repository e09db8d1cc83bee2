"""Ruby. A block is a call's last argument, a symbol is a string, and `a.b` is a call unless it is assigned to."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar

from prgate.code.languages.idioms import IdiomLowering, children_of_kind
from prgate.code.lowering import field_text, named_children, with_trait
from prgate.code.tree import NOTHING, Node, op

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_LISTS = ("array", "string_array", "symbol_array", "left_assignment_list", "right_assignment_list")
_CLAUSES = ("rescue", "else", "ensure")


class RubyLowering(IdiomLowering):
    DECLARES = "="
    LENGTHS = ("size", "length", "count")
    RENAMED: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("parenthesized_statements", "superclass", "pattern", "in", "interpolation"), "inner"),
        **dict.fromkeys(("identifier", "constant", "instance_variable", "global_variable", "self"), "name"),
        **dict.fromkeys(("program", "body_statement", "block_body", "then", "else", "do", "ensure"), "statements"),
        **dict.fromkeys(("method", "singleton_method", "block", "do_block"), "function"),
        **dict.fromkeys(("integer", "float"), "number"),
        **dict.fromkeys(("bare_string", "bare_symbol", "delimited_symbol"), "string"),
        **dict.fromkeys(("simple_symbol", "hash_key_symbol"), "symbol"),
        **dict.fromkeys(("assignment", "operator_assignment"), "assign"),
        **dict.fromkeys(("if_modifier", "elsif"), "if"),
        **dict.fromkeys(("binary", "unary"), "op"),
        **dict.fromkeys(_LISTS, "list"),
        "unless_modifier": "unless",
        "while_modifier": "while",
        "module": "class",
        "begin": "statements",
        "hash": "table",
        "element_reference": "index",
        "next": "continue",
    }

    def on_statements(self, source: SgNode) -> Node:
        return Node("block", parts=lambda: self._body(source))

    def _body(self, source: SgNode) -> list[Node]:
        """Any body may end in `rescue` and `ensure`."""
        plain = takewhile(lambda child: child.kind() not in _CLAUSES, named_children(source))
        statements = [self._statement(child) for child in plain]
        clauses = {clause.kind(): clause for clause in children_of_kind(source, *_CLAUSES)}
        if not clauses:
            return statements
        otherwise, final = self.lower(clauses.get("else")), self.lower(clauses.get("ensure"))
        handlers = map(self._handler, children_of_kind(source, "rescue"))
        return [Node("try", "", (Node("block", parts=statements), otherwise, final, *handlers), source)]

    def _statement(self, source: SgNode | None) -> Node:
        """A name that stands alone is a call, as `skip` is."""
        node = self.lower(source)
        if source and source.kind() == "identifier":
            return Node("raise", origin=source) if node.value == "raise" else Node("call", "", [node], source)
        return node.parts[0] if source and source.kind() == "begin" and len(node.parts) == 1 else node

    def _handler(self, clause: SgNode) -> Node:
        variable = field_text(clause, "variable").removeprefix("=>").strip()
        return self.handler(clause, variable, self.children(clause.field("exceptions")) or [_standard_error()])

    def on_rescue_modifier(self, source: SgNode) -> Node:
        fallback = Node("block", parts=[self.on_last(source)])
        handler = Node("handler", "", (Node("list", parts=[_standard_error()]), fallback), source)
        return Node("try", parts=(Node("block", parts=[self.field(source, "body")]), NOTHING, NOTHING, handler))

    def on_class(self, source: SgNode) -> Node:
        bases = Node("list", parts=filter(None, [self.optional(source, "superclass")]))
        return Node("class", self.field(source, "name").last_name, (bases, self.field(source, "body"), NOTHING))

    def on_function(self, source: SgNode) -> Node:
        names = [self.lower(item.field("name") or item) for item in named_children(source.field("parameters"))]
        return self.function(field_text(source, "name"), names, self.field(source, "body"))

    def on_lambda(self, source: SgNode) -> Node:
        return self.field(source, "body")

    def on_scope_resolution(self, source: SgNode) -> Node:
        return self.member(self.field(source, "scope"), field_text(source, "name"))

    def on_call(self, source: SgNode) -> Node:
        callee = self.member(self.field(source, "receiver"), field_text(source, "method") or "call")
        arguments = [*self.children(source.field("arguments")), *filter(None, [self.optional(source, "block")])]
        if callee.dotted == "raise":
            return Node("raise", parts=arguments)
        return self.construction(callee, arguments) if callee.value == "new" else self.call(callee, arguments)

    def on_yield(self, source: SgNode) -> Node:
        return Node("call", parts=(Node("name", "yield"), *self.children(source.find(kind="argument_list"))))

    def on_return(self, source: SgNode) -> Node:
        return Node("return", parts=self.children(source.find(kind="argument_list")))

    def on_assign(self, source: SgNode) -> Node:
        assignment = super().on_assign(source)
        target, value = assignment.parts
        if target.kind == "call":
            return Node("assign", "=", (target.parts[0], value))
        return Node("assign", "=", assignment.parts) if target.value.startswith(("@", "$")) else assignment

    def on_pair(self, source: SgNode) -> Node:
        """`{a:}` is short for `{a: a}`."""
        key = self.field(source, "key")
        return Node("keyword", key.value or key.text, [self.optional(source, "value") or Node("name", key.value)])

    def on_symbol(self, source: SgNode) -> Node:
        return Node("string", source.text().removeprefix(":"))

    def on_string(self, source: SgNode) -> Node:
        pieces = [piece for piece in named_children(source) if piece.kind() != "heredoc_end"]
        text = "".join("{}" if piece.kind() == "interpolation" else piece.text() for piece in pieces)
        values = [self.lower(piece) for piece in pieces if piece.kind() == "interpolation"]
        return Node("template" if values else "string", text.replace('\\"', '"').replace("\\'", "'"), values)

    def on_regex(self, source: SgNode) -> Node:
        return with_trait(self.on_string(source), "regex")

    def on_heredoc_beginning(self, source: SgNode) -> Node:
        """Its text follows the line that it begins on."""
        later = (sibling for holder in (source, *source.ancestors()) for sibling in holder.next_all()[:2])
        bodies = (sibling for sibling in later if sibling.kind() == "heredoc_body")
        body = next(bodies, None)
        if body is None:
            return Node("heredoc", source.text())
        string = self.on_string(body)
        return Node(string.kind, "\n".join(map(str.strip, string.value.split("\n"))), string.parts, body)

    def on_if(self, source: SgNode) -> Node:
        then = self._statement(source.field("consequence") or source.field("body"))
        return Node("if", parts=(self.field(source, "condition"), then, self.field(source, "alternative")))

    def on_unless(self, source: SgNode) -> Node:
        condition, then, otherwise = self.on_if(source).parts
        return Node("if", parts=(op("not", condition), then, otherwise))

    def on_for(self, source: SgNode) -> Node:
        return Node("loop", parts=[self.field(source, name) for name in ("pattern", "value", "body")])

    def on_case(self, source: SgNode) -> Node:
        cases = [
            self.case(clause, map(self.lower, children_of_kind(clause, "pattern")), self.field(clause, "body").parts)
            for clause in children_of_kind(source, "when")
        ]
        cases += [self.case(clause, (), self.lower(clause).parts) for clause in children_of_kind(source, "else")]
        return Node("switch", parts=(self.field(source, "value"), *cases))


def _standard_error() -> Node:
    """What a bare `rescue` catches."""
    return Node("name", "StandardError")
