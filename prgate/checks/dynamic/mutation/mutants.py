"""Mutants: edits to the changed lines, as text."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from prgate.checks.dynamic.mutation.edits import edits
from prgate.checks.dynamic.mutation.statements import ChangedSource, Statement

_NEVER_GROUPED = (ast.stmt, ast.Constant, ast.Name, ast.Call, ast.Tuple, ast.Attribute, ast.Subscript)


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    start: int
    end: int
    text: str
    """Takes the place of the source from `start` to `end`, and has as many lines."""
    was: str
    now: str
    """The line as a reader is shown it, before and after."""
    lines: tuple[int, int]
    function: tuple[int, int, str] | None
    is_cached: bool


def mutants_of(sources: Iterable[ChangedSource]) -> list[Mutant]:
    """In the order to try them: one for every line before a second for any, so that a short budget sees it all."""
    turns: Counter[tuple[str, int]] = Counter()
    ranked = []
    for mutant in (mutant for source in sources for mutant in _mutants(source)):
        turns[mutant.path, mutant.line] += 1
        ranked.append(((mutant.function is None, turns[mutant.path, mutant.line]), mutant))
    return [mutant for _, mutant in sorted(ranked, key=lambda pair: pair[0])]


def _mutants(source: ChangedSource) -> Iterator[Mutant]:
    lines = source.text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def offset(line: int, column: int) -> int:
        """The parser counts columns in bytes."""
        return starts[line - 1] + len(lines[line - 1].encode()[:column].decode())

    for statement in source.statements:
        for old, new in edits(statement):
            last = old.end_lineno or old.lineno
            if source.added.isdisjoint(range(old.lineno, last + 1)):
                continue
            start, end = offset(old.lineno, old.col_offset), offset(last, old.end_col_offset or 0)
            before, after = source.text[starts[old.lineno - 1] : start], source.text[end : starts[last] - 1]
            written = ast.unparse(new)
            if _needs_brackets(statement, old, new):
                written = f"({written})"
            breaks = "\n" * (last - old.lineno)
            text = written + breaks if isinstance(new, ast.stmt) else f"({written}{breaks})"
            was, now = (" ".join(f"{before}{middle}{after}".split()) for middle in (source.text[start:end], written))
            place = (statement.lines, statement.function, statement.is_cached)
            yield Mutant(source.path, old.lineno, start, end, text, was, now, *place)


def _needs_brackets(statement: Statement, old: ast.AST, new: ast.AST) -> bool:
    """For the reader: `a and b` that becomes `a or b` inside another condition keeps its place there."""
    if isinstance(new, _NEVER_GROUPED) or not isinstance(old, ast.BoolOp):
        return False
    nodes = (node for part in statement.parts for node in ast.walk(part))
    return any(isinstance(node, ast.BoolOp) and old in node.values for node in nodes)
