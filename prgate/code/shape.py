"""A definition without what a formatter, a commenter or a type checker changes. Equal shapes run alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from prgate.code.frontend import Frontend

if TYPE_CHECKING:
    from ast_grep_py import SgNode

    from prgate.code.outline import Definition

_PUNCTUATION = frozenset(("(", ")", "[", "]", "{", "}", ",", ";", "\n"))
_SIGNATURE_FIELDS = ("parameters", "parameter", "result", "return_type")
_QUOTED = re.compile(r"""([A-Za-z]*)('''|\"\"\"|['"])(.*)\2""", re.DOTALL)
_WORD = re.compile(r"[\w$]+")
_CLOSE = ")"


@dataclass(frozen=True)
class Shape:
    tokens: tuple[str, ...]
    """Nesting is kept, as "(kind" and ")". Members and top-level imports are left out."""
    signature: tuple[str, ...]
    visibility: tuple[str, ...]

    @cached_property
    def leaves(self) -> tuple[str, ...]:
        return leaves_of(self.tokens)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(" ".join(self.leaves)))


def leaves_of(tokens: Sequence[str]) -> tuple[str, ...]:
    """Without the marks of nesting."""
    return tuple(token for token in tokens if token[0] not in "()")


def shape_of(definition: Definition) -> Shape:
    frontend = definition.source.frontend
    reader = _Reader(frontend, definition)
    function = definition.declaration.function or definition.declaring
    signature = [part for name in _SIGNATURE_FIELDS if (part := function.field(name))]
    tokens = tuple(reader.tokens(definition.parts if definition.parent else definition.declaring.children()))
    return Shape(tokens, tuple(_Reader(frontend, definition).tokens(signature)), tuple(reader.visibility))


class _Reader:
    def __init__(self, frontend: Frontend, definition: Definition) -> None:
        self._frontend = frontend
        self._members = {_span(part) for member in definition.members for part in member.parts}
        self._left_out = () if definition.parent else frontend.syntax.imports
        self.visibility: list[str] = []

    def tokens(self, nodes: Sequence[SgNode]) -> Iterator[str]:
        waiting: list[SgNode | None] = [*reversed(nodes)]
        while waiting:
            node = waiting.pop()
            if node is None:
                yield _CLOSE
                continue
            kind = node.kind()
            if kind in _PUNCTUATION or kind in self._left_out or (self._members and _span(node) in self._members):
                continue
            if kind in self._frontend.syntax.visibility:
                self.visibility.append(node.text())
            elif (parts := self._frontend.simplified(node, kind)) is not None:
                waiting += reversed(parts)
            elif "string" in kind and kind != "concatenated_string":
                yield _with_plain_quotes(node.text())
            elif children := node.children():
                yield f"({kind}"
                waiting += [None, *reversed(children)]
            elif text := node.text().strip():
                yield text


def _span(node: SgNode) -> tuple[str, int, int]:
    """With its kind, since a body that holds one member has the same extent as that member."""
    span = node.range()
    return node.kind(), span.start.index, span.end.index


def _with_plain_quotes(literal: str) -> str:
    quoted = _QUOTED.fullmatch(literal)
    if not quoted:
        return literal
    return f'{quoted[1].lower()}"{quoted[3]}"'
