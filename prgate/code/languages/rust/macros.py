"""The grammar leaves a macro's arguments as tokens. Most are expressions, so they are parsed again as such."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from prgate.code.lowering import named_children

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# Each level of nesting is parsed once more.
_LONGEST = 20_000


def macro_arguments(tokens: SgNode) -> Iterator[Sequence[SgNode]]:
    """Each is one expression, or else the tokens that it is made of."""
    inside = tokens.children()[1:-1]
    if not inside:
        return
    if whole := _expressions(inside, tokens):
        yield from ([expression] for expression in whole)
        return
    for argument in _between_commas(inside):
        # insta marks an inline snapshot with `@`.
        argument = argument[1:] if argument[0].text() == "@" else argument
        named = [token for token in argument if token.is_named()]
        yield named if len(argument) <= 1 else _expressions(argument, tokens) or named


def _between_commas(tokens: Sequence[SgNode]) -> list[list[SgNode]]:
    groups: list[list[SgNode]] = [[]]
    for token in tokens:
        if token.kind() == ",":
            groups.append([])
        else:
            groups[-1].append(token)
    return [group for group in groups if group]


def _expressions(run: Sequence[SgNode], holder: SgNode) -> list[SgNode]:
    """None if it does not parse. Blank lines come first, so that each keeps the number of its line."""
    from ast_grep_py import SgRoot

    offset, start = holder.range().start.index, run[0].range().start
    text = holder.text()[start.index - offset : run[-1].range().end.index - offset]
    if len(text) > _LONGEST:
        return []
    root = SgRoot("\n" * start.line + f"f({text}\n);", "rust").root()
    return [] if root.find(kind="ERROR") else named_children(root.find(kind="arguments"))
