"""Mutants: edits to the changed lines, as text."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from prgate.checks.dynamic.mutation.python.edits import edits
from prgate.checks.dynamic.mutation.python.statements import WrittenStatement, written_statements
from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.checks.dynamic.mutation.tally import Mutant, in_turns, shown

_NEVER_GROUPED = (ast.stmt, ast.Constant, ast.Name, ast.Call, ast.Tuple, ast.Attribute, ast.Subscript)


@dataclass(frozen=True)
class PythonMutant(Mutant):
    """Its text has as many lines as what it replaces."""

    lines: tuple[int, int]
    function: tuple[int, int, str] | None
    is_cached: bool


def mutants_of(sources: Iterable[WrittenSource]) -> list[PythonMutant]:
    """In the order to try them. Those outside a function go last, since each needs a new process."""
    mutants = in_turns(mutant for source in sources for mutant in _mutants(source))
    return sorted(mutants, key=lambda mutant: mutant.function is None)


def _mutants(written: WrittenSource) -> Iterator[PythonMutant]:
    text, lines = written.source.text, written.source.lines
    starts = [0, *accumulate(len(line) + 1 for line in lines)]

    def offset(line: int, column: int) -> int:
        """The parser counts columns in bytes."""
        return starts[line - 1] + len(lines[line - 1].encode()[:column].decode())

    for statement in written_statements(written):
        for old, new in edits(statement):
            last = old.end_lineno or old.lineno
            if written.lines.isdisjoint(range(old.lineno, last + 1)):
                continue
            start, end = offset(old.lineno, old.col_offset), offset(last, old.end_col_offset or 0)
            spelled = f"({ast.unparse(new)})" if _needs_brackets(statement, old, new) else ast.unparse(new)
            breaks = "\n" * (last - old.lineno)
            replacement = spelled + breaks if isinstance(new, ast.stmt) else f"({spelled}{breaks})"
            was, now = (shown(text, start, end, middle) for middle in (text[start:end], spelled))
            place = (statement.lines, statement.function, statement.is_cached)
            yield PythonMutant(written.path, old.lineno, start, end, replacement, was, now, *place)


def _needs_brackets(statement: WrittenStatement, old: ast.AST, new: ast.AST) -> bool:
    """For the reader: `a and b` that becomes `a or b` inside another condition keeps its place there."""
    if isinstance(new, _NEVER_GROUPED) or not isinstance(old, ast.BoolOp):
        return False
    nodes = (node for part in statement.parts for node in ast.walk(part))
    return any(isinstance(node, ast.BoolOp) and old in node.values for node in nodes)
