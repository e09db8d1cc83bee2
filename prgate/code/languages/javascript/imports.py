"""What `import`, `export ... from` and `require` bind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from prgate.code.frontend import Import, find_kinds, line_of
from prgate.code.lowering import field_text, named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_LOADING_CALL: Any = {"kind": "call_expression", "has": {"field": "function", "regex": "^(require|import)$"}}


def imports_in(root: SgNode) -> Iterator[Import]:
    for statement in root.children():
        if statement.kind() in ("import_statement", "export_statement") and (source := statement.field("source")):
            whole = Import(_module(source), line=line_of(source), is_for_types=_is_for_types(statement))
            yield from list(_statement_bindings(statement, whole)) or [whole]
    for call in root.find_all(**_LOADING_CALL):
        arguments = named_children(call.field("arguments"))
        if arguments and arguments[0].kind() == "string":
            whole = Import(_module(arguments[0]), line=line_of(call))
            yield from list(_call_bindings(call, whole)) or [whole]


def _module(literal: SgNode) -> str:
    return literal.text()[1:-1].removeprefix("node:")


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
            yield Import(whole.module, qualified, field_text(item, "value") or name, line_of(item))
