"""Rust's `impl` blocks, modules and inline tests."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from prgate.code.frontend import Declaration, Frontend, SymbolKind
from prgate.code.languages.rust.lowering import RustLowering
from prgate.code.lowering import field_text

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_TEST_ATTRIBUTE = re.compile(r"#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:test|rstest|test_case)\b)")
_BEFORE_AN_ITEM = ("attribute_item", "line_comment", "block_comment")


class RustFrontend(Frontend):
    lowering = RustLowering()

    def declaration(self, node: SgNode) -> Declaration | None:
        kind, body = node.kind(), node.field("body")
        declaration: Declaration | None
        if kind == "impl_item":
            name = field_text(node, "type").partition("<")[0].rpartition("::")[2]
            declaration = Declaration(name, SymbolKind.CLASS, body)
        elif kind == "mod_item" and body:
            declaration = Declaration(field_text(node, "name"), SymbolKind.CLASS, body)
        else:
            declaration = super().declaration(node)
        return replace(declaration, is_test=True) if declaration and _is_for_tests(node) else declaration

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        """An `impl` block has no visibility of its own."""
        return declaration.members is not None or super().is_public(declaration, visibility, is_member)

    def simplified(self, node: SgNode, kind: str) -> Sequence[SgNode] | None:
        only_names_a_file = kind == "mod_item" and not node.field("body")
        return () if only_names_a_file else super().simplified(node, kind)


def _is_for_tests(item: SgNode) -> bool:
    attributes = takewhile(lambda node: node.kind() in _BEFORE_AN_ITEM, item.prev_all())
    return any(_TEST_ATTRIBUTE.match(attribute.text()) for attribute in attributes)


FRONTEND = RustFrontend
