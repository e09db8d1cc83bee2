"""Ruby's constants, examples and `require`s."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from prgate.code.frontend import Declaration, Frontend, SymbolKind
from prgate.code.languages.ruby.lowering import RubyLowering
from prgate.code.lowering import field_text, named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class RubyFrontend(Frontend):
    lowering = RubyLowering()

    def declaration(self, node: SgNode) -> Declaration | None:
        target = node.field("left") if node.kind() == "assignment" else None
        if target and target.kind() == "constant":
            return Declaration(target.text(), SymbolKind.VARIABLE)
        if node.kind() == "call":
            return _titled_block(node)
        return super().declaration(node)

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        return not declaration.name.startswith("_")


def _titled_block(call: SgNode) -> Declaration | None:
    """A block under a title, such as a route or a group of examples, is named by that call."""
    block, arguments = call.field("block"), named_children(call.field("arguments"))
    if not block or not arguments or arguments[0].kind() not in ("string", "simple_symbol", "constant"):
        return None
    return Declaration(f"{field_text(call, 'method')} {arguments[0].text()}", SymbolKind.FUNCTION, function=block)


FRONTEND = RubyFrontend
