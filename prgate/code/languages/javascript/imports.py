"""What `import`, `export ... from` and `require` bind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from prgate.code.frontend import Import, find_kinds, line_of
from prgate.code.lowering import field_text, named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_LOADERS = r"^(import|require|(jest|vi)\.(mock|doMock|requireActual|importActual)|mock\.module)$"
_LOADING_CALL: Any = {"kind": "call_expression", "has": {"field": "function", "regex": _LOADERS}}
_EXPECTS_FAILURE = re.compile(r"\.(catch|throws|rejects|toThrow\w*)$")
_VIRTUAL = re.compile(r"\bvirtual\s*:")


def imports_in(root: SgNode) -> Iterator[Import]:
    for statement in root.children():
        if statement.kind() in ("import_statement", "export_statement") and (source := statement.field("source")):
            whole = Import(_module(source), line=line_of(source), is_for_types=_is_for_types(statement))
            yield from list(_statement_bindings(statement, whole)) or [whole]
    for call in root.find_all(**_LOADING_CALL):
        arguments = named_children(call.field("arguments"))
        if arguments and arguments[0].kind() == "string" and _loads_a_file(call):
            is_guarded = any(map(_allows_failure, call.ancestors()))
            whole = Import(_module(arguments[0]), line=line_of(arguments[0]), is_guarded=is_guarded, is_call=True)
            yield from list(_call_bindings(call, whole)) or [whole]


def _module(literal: SgNode) -> str:
    return literal.text()[1:-1].removeprefix("node:")


def _loads_a_file(call: SgNode) -> bool:
    """A virtual mock needs none, and a bundle hands each of its modules a `require` that looks in the bundle."""
    parameters = (name.text() for outer in call.ancestors() for name in named_children(outer.field("parameters")))
    return field_text(call, "function") not in parameters and not _VIRTUAL.search(call.text())


def _allows_failure(node: SgNode) -> bool:
    is_expected = node.kind() == "call_expression" and _EXPECTS_FAILURE.search(field_text(node, "function"))
    return node.kind() == "try_statement" or bool(is_expected)


def _is_for_types(node: SgNode) -> bool:
    return any(child.kind() == "type" for child in node.children())


def _statement_bindings(statement: SgNode, whole: Import) -> Iterator[Import]:
    for part in statement.children():
        if part.kind() == "*":
            yield replace(whole, name="*")
        elif part.kind() == "import_clause" and (first := part.child(0)) and first.kind() == "identifier":
            yield replace(whole, name="default", local=first.text(), line=line_of(first))
    for namespace in find_kinds(statement, ("namespace_import", "namespace_export")):
        yield replace(whole, local=namespace.children()[-1].text())
    for item in find_kinds(statement, ("import_specifier", "export_specifier")):
        name, is_for_types = field_text(item, "name").strip("'\""), whole.is_for_types or _is_for_types(item)
        yield Import(whole.module, name, field_text(item, "alias") or name, line_of(item), is_for_types)


def _call_bindings(call: SgNode, whole: Import) -> Iterator[Import]:
    holder = call.parent()
    while holder and holder.kind() in ("await_expression", "parenthesized_expression"):
        holder = holder.parent()
    if holder and holder.kind() == "member_expression":
        whole, holder = replace(whole, name=field_text(holder, "property")), holder.parent()
    target = holder.field("name") if holder and holder.kind() == "variable_declarator" else None
    if target and target.kind() == "identifier":
        yield replace(whole, local=target.text())
    elif target:
        for item in named_children(target):
            name = field_text(item, "key") or item.text()
            qualified = f"{whole.name}.{name}".lstrip(".")
            yield replace(whole, name=qualified, local=field_text(item, "value") or name)
