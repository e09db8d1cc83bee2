"""The definitions and imports of JavaScript and TypeScript."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from prgate.code.frontend import Declaration, Frontend, Import, SymbolKind
from prgate.code.languages.javascript.imports import imports_in
from prgate.code.languages.javascript.lookup import JavaScriptLookup
from prgate.code.languages.javascript.lowering import JavaScriptLowering
from prgate.code.lowering import field_text, named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_CASTS = ("as_expression", "satisfies_expression", "non_null_expression")
_NAME_AND_VALUE = {
    "variable_declarator": ("name", "value"),
    "public_field_definition": ("name", "value"),
    "assignment_expression": ("left", "right"),
    "pair": ("key", "value"),
}
_EXPORTS = re.compile(r"(?:module\.)?exports\b\.?")
# The grammar fails on `importOriginal<typeof import("./a")>()`, which Vitest's users write all the time.
_TYPE_IMPORT = re.compile(r"""(?<=<)(typeof )?import\(["'][^"'\n]*["']\)""")


class JavaScriptFrontend(Frontend):
    lowering = JavaScriptLowering()
    lookup = JavaScriptLookup

    def parseable(self, text: str) -> str:
        return _TYPE_IMPORT.sub(lambda found: "Module".ljust(len(found[0])), text)

    def declaration(self, node: SgNode) -> Declaration | None:
        kind = node.kind()
        if kind in _NAME_AND_VALUE:
            return _assigned(node, *_NAME_AND_VALUE[kind])
        if kind == "export_statement" and (value := node.field("value")):
            return _holding("default", value)
        return _registration(node) if kind == "call_expression" else super().declaration(node)

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        if is_member:
            return "private" not in visibility and not declaration.name.startswith(("#", "_"))
        return "export" in visibility

    def simplified(self, node: SgNode, kind: str) -> Sequence[SgNode] | None:
        if kind in _CASTS:
            return node.children()[:1]
        if kind == "optional_parameter":
            return [child for child in node.children() if child.kind() != "?"]
        if kind == "export_statement" and any(child.kind() == "type" for child in node.children()):
            return ()
        return super().simplified(node, kind)

    def imports(self, root: SgNode) -> Iterator[Import]:
        return imports_in(root)

    def default_export(self, root: SgNode) -> str:
        for statement in named_children(root):
            if statement.kind() == "export_statement" and any(
                part.kind() == "default" for part in statement.children()
            ):
                exported = statement.field("declaration") or statement.field("value")
            elif (assignment := statement.child(0)) and field_text(assignment, "left") == "module.exports":
                exported = assignment.field("right")
            else:
                continue
            named = exported and (exported.field("name") or exported.field("constructor") or exported)
            return named.text() if named and "identifier" in named.kind() else "default"
        return "default"


def _assigned(node: SgNode, name_field: str, value_field: str) -> Declaration | None:
    name, value = field_text(node, name_field).strip("'\""), node.field(value_field)
    if node.kind() == "assignment_expression" and _EXPORTS.match(name):
        name = _EXPORTS.sub("", name, count=1) or "default"
    if not re.fullmatch(r"[\w$#.-]+", name) or (value and value.text().startswith("require(")):
        return None
    declaration = _holding(name, value)
    # Data in an object is part of that object, and assigning to a field of another is a statement.
    is_plain = declaration.kind is SymbolKind.VARIABLE and (node.kind() == "pair" or "." in name)
    return None if is_plain else declaration


def _holding(name: str, value: SgNode | None) -> Declaration:
    while value and value.kind() in _CASTS:
        value = value.child(0)
    if value is None:
        return Declaration(name, SymbolKind.VARIABLE)
    if function := _function_in(value):
        return Declaration(name, SymbolKind.FUNCTION, function=function)
    if value.kind() == "class":
        return Declaration(name, SymbolKind.CLASS, value.field("body"))
    return Declaration(name, SymbolKind.VARIABLE, value if value.kind() == "object" else None)


def _function_in(value: SgNode) -> SgNode | None:
    """A function, or one that is wrapped, as in `memo(() => ...)`."""
    candidates = named_children(value.field("arguments")) if value.kind() == "call_expression" else [value]
    return next((candidate for candidate in reversed(candidates) if candidate.kind() in _FUNCTIONS), None)


def _registration(call: SgNode) -> Declaration | None:
    """A callback under a title, such as a route's handler or a suite of tests, is named by that call."""
    function, callee = _function_in(call), field_text(call, "function")
    arguments = named_children(call.field("arguments"))
    if not function or arguments[0].kind() not in ("string", "template_string") or "(" in callee:
        return None
    return Declaration(f'{callee}("{arguments[0].text()[1:-1]}")', SymbolKind.FUNCTION, function=function)


FRONTEND = JavaScriptFrontend
