"""One file's content, parsed once. It knows no path, so it serves every commit that holds the blob."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from prgate.code.errors import UnreadableError
from prgate.code.frontend import Import, find_kinds, frontend_of, line_of
from prgate.code.languages import Language
from prgate.code.outline import Definition, outline
from prgate.code.tree import Node
from prgate.model import limits
from prgate.model.check import Shared

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Value = TypeVar("Value")

# Lowered trees are walked by recursion.
_DEEPEST = 100
_FEW_NODES = 1000


@dataclass(frozen=True)
class Lexeme:
    line: int
    text: str


@dataclass(frozen=True)
class Reference:
    line: int
    dotted: str
    """`a.b.c`. It starts with a dot where the owner is no plain name, as in `f().c`."""


class SourceFile:
    """Everything but `text` raises UnreadableError where the file cannot be parsed at all."""

    def __init__(self, text: str, language: Language, grammar: str | None, is_embedded: bool = False) -> None:
        self.text, self.language, self.grammar = text, language, grammar
        self.is_embedded = is_embedded
        """It is only the script of a page, a component or a notebook."""
        self.frontend = frontend_of(language)
        self._derived = Shared()

    def derived(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """A fact that depends on this content alone, worked out once."""
        return self._derived.get(key, make)

    @property
    def lines(self) -> Sequence[str]:
        return self.derived("lines", lambda: self.text.split("\n"))

    @property
    def syntax(self) -> SgNode:
        """The grammar's own tree, for `prgate.code` alone."""
        return self.derived("syntax", self._parse)

    @property
    def is_parsed_as_written(self) -> bool:
        return self.frontend.parseable(self.text) == self.text

    @property
    def root(self) -> Node:
        return self.derived("root", lambda: self.lowered(self.syntax))

    @property
    def definitions(self) -> Sequence[Definition]:
        """In the order of the file. The first stands for the module itself."""
        return self.derived("definitions", lambda: outline(self))

    @property
    def imports(self) -> Sequence[Import]:
        """Wherever in the file they stand."""
        return self.derived("imports", lambda: tuple(self.frontend.imports(self.syntax)))

    @property
    def comments(self) -> Sequence[Lexeme]:
        return self.derived("comments", lambda: self._lexemes(self.language.syntax.comments))

    @property
    def names(self) -> Sequence[Lexeme]:
        return self.derived("names", lambda: self._lexemes(self.language.syntax.names))

    @property
    def syntax_errors(self) -> Sequence[range]:
        """The lines that the grammar could not read."""
        return self.derived("syntax errors", lambda: [_lines(node) for node in self.syntax.find_all(kind="ERROR")])

    def lowered(self, node: SgNode) -> Node:
        if self.derived("too deep", self._is_too_deep):
            raise UnreadableError("it is nested too deeply")
        return self.frontend.lowering.lower(node)

    def references(self, names: Sequence[str] | None = None, within: SgNode | None = None) -> Iterator[Reference]:
        """Where code, and not a comment or a string, holds one of the names; with None, any name."""
        rule: Any = {"any": [{"kind": kind} for kind in self.language.syntax.names]}
        if names is not None:
            rule["regex"] = f"^(?:{'|'.join(map(re.escape, names))})$"
        for name in (within or self.syntax).find_all(**rule):
            yield Reference(line_of(name), self._dotted(name))

    def _dotted(self, name: SgNode) -> str:
        parent = name.parent()
        if not parent or parent.kind() not in self.language.syntax.members:
            return name.text()
        if parent.range().end.index != name.range().end.index:
            return name.text()
        spelled = re.sub(r"\s*(?:::|[?!]?\.)\s*", ".", parent.text())
        return spelled if re.fullmatch(r"[\w$#.]+", spelled) else f".{name.text()}"

    def _parse(self) -> SgNode:
        if not self.grammar:
            raise UnreadableError(f"there is no parser for {self.language.name}")
        if any(map(_is_minified, self.lines)):
            raise UnreadableError("a line is too long to parse")
        from ast_grep_py import SgRoot

        return SgRoot(self.frontend.parseable(self.text.replace("\0", " ")), self.grammar).root()

    def _lexemes(self, kinds: Sequence[str]) -> Sequence[Lexeme]:
        return [Lexeme(line_of(node), node.text()) for node in find_kinds(self.syntax, kinds)]

    def _is_too_deep(self) -> bool:
        nested: Any = {"regex": ""}
        for _ in range(_DEEPEST):
            nested = {"has": nested}
        return self.syntax.matches(kind=self.syntax.kind(), **nested)


def _is_minified(line: str) -> bool:
    """Placing a node costs as much as its line is long. A long line that is one string has few nodes."""
    return len(line) > limits.MINIFIED_LINE_CHARACTERS and len(re.findall(r"[(,;]", line)) > _FEW_NODES


def _lines(node: SgNode) -> range:
    span = node.range()
    return range(span.start.line + 1, span.end.line + 2)
