"""The definitions of one file: those at its top, and the members of its classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.code.frontend import Declaration, SymbolKind
from prgate.code.shape import Shape, shape_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from prgate.code.source import SourceFile

MODULE = "<module>"
_DEEPEST_SCOPE = 20


@dataclass(eq=False)
class Definition:
    source: SourceFile
    declaration: Declaration
    declaring: SgNode
    parts: Sequence[SgNode]
    """Its decorators, then the declaring node with what wraps it."""
    parent: Definition | None = None
    members: list[Definition] = field(default_factory=list)

    def __post_init__(self) -> None:
        start, end = self.parts[0].range().start, self.parts[-1].range().end
        self.start: int = start.index
        self.end: int = end.index
        self.first_line: int = start.line + 1
        self.last_line: int = max(end.line + bool(end.column), self.first_line)
        self.is_member: bool = bool(self.parent and self.parent.parent)
        self.is_test: bool = self.declaration.is_test or bool(self.parent and self.parent.is_test)
        owner = self.parent.qualified_name if self.parent and self.is_member else self.declaration.owner
        self.qualified_name: str = f"{owner}.{self.declaration.name}" if owner else self.declaration.name

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def own_text(self) -> Sequence[str]:
        """What stands between its members."""
        edges = [self.start, *(edge for member in self.members for edge in (member.start, member.end)), self.end]
        pieces = (self.source.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
        return [piece for piece in pieces if piece] if self.members else [self.text]

    @cached_property
    def shape(self) -> Shape:
        return shape_of(self)

    @property
    def is_public(self) -> bool:
        if self.parent is None or (self.is_member and not self.parent.is_public):
            return False
        return self.source.frontend.is_public(self.declaration, self.shape.visibility, self.is_member)


def outline(source: SourceFile) -> Sequence[Definition]:
    root = source.syntax
    module = Definition(source, Declaration(MODULE, SymbolKind.MODULE), root, [root])
    module.first_line, module.last_line = 1, len(source.lines)
    return [module, *_defined_in(root, module, depth=0)]


def _defined_in(holder: SgNode, parent: Definition, depth: int) -> Iterator[Definition]:
    if depth > _DEEPEST_SCOPE:
        return
    source = parent.source
    syntax = source.language.syntax
    decorators: list[SgNode] = []
    for node in holder.named_children():
        kind = node.kind()
        if kind in syntax.decorators or (decorators and kind in syntax.comments):
            decorators.append(node)
            continue
        if kind in syntax.containers:
            yield from _defined_in(node, parent, depth + 1)
        declared = list(_declared_by(node, source))
        for declaring, declaration in declared:
            parts = [*decorators, node] if len(declared) == 1 else [declaring]
            definition = Definition(source, declaration, declaring, parts, parent)
            parent.members.append(definition)
            yield definition
            if declaration.members:
                yield from _defined_in(declaration.members, definition, depth + 1)
        decorators = []


def _declared_by(node: SgNode, source: SourceFile) -> Iterator[tuple[SgNode, Declaration]]:
    if declaration := source.frontend.declaration(node):
        yield node, declaration
    elif node.kind() in source.language.syntax.wrappers:
        for child in node.named_children():
            yield from _declared_by(child, source)
