"""What a JavaScript or TypeScript file exports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prgate.code.frontend import find_kinds
from prgate.code.lowering import named_children
from prgate.code.source import SourceFile

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_NAMES = ("identifier", "type_identifier", "shorthand_property_identifier_pattern")
_COMMONJS = re.compile(r"\bmodule\.exports\b|\bexports(\.\w+|\[.*\])\s*=|^export\s*=", re.MULTILINE)


@dataclass(frozen=True)
class Exports:
    names: frozenset[str]
    is_open: bool
    """Whether it may export more than can be seen: CommonJS, or syntax that the parser does not know."""


def exports_of(source: SourceFile) -> Exports:
    """Without what `export * from` passes on, which is among its imports."""
    return source.derived("exports", lambda: _read(source))


def _read(source: SourceFile) -> Exports:
    statements = [node for node in source.syntax.children() if node.kind() in ("import_statement", "export_statement")]
    exporting = (node for node in statements if node.kind() == "export_statement")
    is_open = not statements or _COMMONJS.search(source.text) or source.syntax_errors
    return Exports(frozenset(name for node in exporting for name in _exported(node)), bool(is_open))


def _child(node: SgNode, kind: str) -> SgNode | None:
    return next((child for child in node.children() if child.kind() == kind), None)


def _unquoted(node: SgNode) -> str:
    return node.text().strip("'\"")


def _exported(statement: SgNode) -> Iterator[str]:
    if _child(statement, "default"):
        yield "default"
    elif clause := _child(statement, "export_clause"):
        names = (item.field("alias") or item.field("name") for item in clause.children())
        yield from (_unquoted(name) for name in names if name)
    elif namespace := _child(statement, "namespace_export"):
        yield _unquoted(namespace.children()[-1])
    elif declaration := statement.field("declaration"):
        yield from _declared(declaration)


def _declared(declaration: SgNode) -> Iterator[str]:
    if name := declaration.field("name"):
        yield from (node.text() for node in (name, *find_kinds(name, _NAMES)))
    elif alias := _child(declaration, "identifier"):
        yield alias.text()
    else:
        yield from (found for child in named_children(declaration) for found in _declared(child))
