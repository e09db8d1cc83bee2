"""What a language supplies beyond its data file. The defaults need nothing but that data."""

from __future__ import annotations

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from prgate.code.languages import Language
from prgate.code.lowering import Lowering, field_text
from prgate.model.change import Tree
from prgate.system.text import decode, with_line_feeds

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class SymbolKind(StrEnum):
    FUNCTION = "function"
    CLASS = "class"
    VARIABLE = "variable"
    TYPE = "type"
    MODULE = "module"
    """What a file holds outside its definitions."""


@dataclass(frozen=True)
class Declaration:
    """What one node of the grammar defines."""

    name: str
    kind: SymbolKind
    members: SgNode | None = None
    """The node whose children are definitions of their own."""
    function: SgNode | None = None
    """The node with the parameters, where that is not the declaring one."""
    owner: str = ""
    """The type that it belongs to, in a language that defines methods outside their type."""
    is_test: bool = False
    """For a language that keeps tests in the file that they test. Members inherit it."""


@dataclass(frozen=True)
class Import:
    module: str
    name: str = ""
    """Empty for the whole module; "*" for all that it offers."""
    local: str = ""
    """The name that it binds; empty if it binds none."""
    line: int = field(default=0, compare=False)
    is_for_types: bool = False
    is_guarded: bool = False
    """The code around it allows it to fail."""
    is_call: bool = False
    """A function loads it, as `require` does, so no compiler checks its names."""


class ModuleLookup:
    """Finds the files that imports mean, in one tree. Tier 3 languages override it."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def files(self, importer: str, module: str) -> Sequence[str]:
        return ()

    def submodule(self, module: str, name: str) -> str | None:
        """How to import `name` of `module`, where that may be a module itself."""
        return None

    def initializers(self, path: str) -> Sequence[str]:
        """The files that run first whenever this one is imported."""
        return ()

    def siblings(self, path: str) -> Sequence[str]:
        """The files whose definitions this one sees without an import."""
        return ()

    def import_words(self, path: str) -> Sequence[str]:
        """Words of which an import of this file holds at least one."""
        return ()


class Frontend:
    lowering: ClassVar[Lowering] = Lowering()
    lookup: ClassVar[type[ModuleLookup]] = ModuleLookup

    def __init__(self, language: Language) -> None:
        self.syntax = language.syntax

    def decode(self, raw: bytes) -> str:
        return with_line_feeds(decode(raw))

    def parseable(self, text: str) -> str:
        """Works round the grammar's faults. Every character keeps its place."""
        return text

    def declaration(self, node: SgNode) -> Declaration | None:
        kind = self.syntax.definitions.get(node.kind())
        name = field_text(node, "name") if kind else ""
        if not kind or not name:
            return None
        return Declaration(name, SymbolKind(kind), node.field("body") if kind == SymbolKind.CLASS else None)

    def is_public(self, declaration: Declaration, visibility: Sequence[str], is_member: bool) -> bool:
        return not self.syntax.public.isdisjoint(visibility)

    def documentation(self, declaring: SgNode, first: SgNode) -> str:
        """The comments that end on the line above a definition, whose `first` node may be a decorator."""
        comments, line = [], line_of(first)
        while (previous := first.prev()) and previous.kind() in self.syntax.comments:
            text = previous.text().rstrip()
            if line_of(previous) + text.count("\n") != line - 1:
                break
            comments.append(text)
            first, line = previous, line_of(previous)
        return "\n".join(reversed(comments))

    def simplified(self, node: SgNode, kind: str) -> Sequence[SgNode] | None:
        """The parts of a node that act when the program runs; None for all of it."""
        if kind in self.syntax.inert or kind in self.syntax.comments:
            return ()
        return node.children() if kind in self.syntax.see_through else None

    def imports(self, root: SgNode) -> Iterator[Import]:
        for statement in find_kinds(root, self.syntax.imports):
            yield Import(" ".join(statement.text().split()), line=line_of(statement))

    def default_export(self, root: SgNode) -> str:
        """The name of the definition that stands for the whole file in an import."""
        return "default"


@cache
def frontend_of(language: Language) -> Frontend:
    if not language.folder:
        return Frontend(language)
    kind: type[Frontend] = importlib.import_module(f"prgate.code.languages.{language.folder}.frontend").FRONTEND
    return kind(language)


def find_kinds(node: SgNode, kinds: Sequence[str]) -> list[SgNode]:
    return node.find_all(any=[{"kind": kind} for kind in kinds]) if kinds else []


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1
