"""A definition at its place in a tree."""

from dataclasses import dataclass

from prgate.code.frontend import SymbolKind
from prgate.code.outline import Definition
from prgate.code.source import SourceFile
from prgate.code.tree import Node

__all__ = ["Symbol", "SymbolKind"]


@dataclass(frozen=True)
class Symbol:
    path: str
    definition: Definition

    def __repr__(self) -> str:
        return f"{self.path}:{self.qualified_name}"

    @property
    def name(self) -> str:
        return self.definition.declaration.name

    @property
    def qualified_name(self) -> str:
        """With its classes, as in `Cart.total`."""
        return self.definition.qualified_name

    @property
    def owner(self) -> str:
        """The qualified name of its class; empty at the top of a file."""
        return self.qualified_name.removesuffix(self.name).removesuffix(".")

    @property
    def kind(self) -> SymbolKind:
        return self.definition.declaration.kind

    @property
    def first_line(self) -> int:
        """Decorators included."""
        return self.definition.first_line

    @property
    def last_line(self) -> int:
        return self.definition.last_line

    @property
    def is_public(self) -> bool:
        return self.definition.is_public

    @property
    def is_inline_test(self) -> bool:
        """Test code in a file of the product, as Rust has it."""
        return self.definition.is_test

    @property
    def text(self) -> str:
        return self.definition.text

    @property
    def documentation(self) -> str:
        """Its docstring, or the comment above it."""
        return self.source.frontend.documentation(self.definition.declaring, self.definition.parts[0])

    @property
    def source(self) -> SourceFile:
        return self.definition.source

    @property
    def node(self) -> Node:
        return self.source.derived(("node", self.definition), lambda: self.source.lowered(self.definition.parts[-1]))
