"""The statements on the lines that a change writes."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.code.languages.python.source import python_tree

Function = ast.FunctionDef | ast.AsyncFunctionDef

_BODIES = ("body", "orelse", "finalbody", "handlers", "cases")
_TYPES = ("annotation", "returns", "type_params")
_NO_CODE = (ast.Global, ast.Nonlocal, ast.Try, ast.TryStar, ast.Pass, ast.Import, ast.ImportFrom)
_NEVER_RUN = ("__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING")


@dataclass(frozen=True)
class WrittenStatement:
    path: str
    node: ast.stmt
    parents: tuple[ast.AST, ...]
    """Outermost first."""

    @cached_property
    def parts(self) -> list[ast.AST]:
        """Its own expressions, without its types and the blocks below it."""
        return children(self.node)

    @cached_property
    def lines(self) -> tuple[int, int]:
        ends = [getattr(node, "end_lineno", None) or 0 for part in self.parts for node in ast.walk(part)]
        is_block = any(hasattr(self.node, name) for name in _BODIES)
        return self.node.lineno, max(self.node.lineno, *ends, 0 if is_block else self.node.end_lineno or 0)

    @property
    def function(self) -> tuple[int, int, str] | None:
        """The first and last lines of the outermost function around it, and the class that holds that."""
        owner = ""
        for parent in self.parents:
            if isinstance(parent, Function):
                first = min(node.lineno for node in (parent, *parent.decorator_list))
                return first, parent.end_lineno or first, owner
            owner = parent.name if isinstance(parent, ast.ClassDef) else owner
        return None

    @property
    def is_cached(self) -> bool:
        """Such a function runs for the first test that calls it, and answers them all."""
        functions = (parent for parent in self.parents if isinstance(parent, Function))
        return any("cache" in last_name(decorator) for function in functions for decorator in function.decorator_list)


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c` and for `a.b.c(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def children(node: ast.AST) -> list[ast.AST]:
    found: list[object] = []
    for name, value in ast.iter_fields(node):
        if name not in _TYPES and not (name in _BODIES and isinstance(value, list)):
            found += value if isinstance(value, list) else [value]
    return [child for child in found if isinstance(child, ast.AST)]


def written_statements(written: WrittenSource) -> list[WrittenStatement]:
    module = python_tree(written.source).module
    statements = list(_statements(written.path, module)) if module else []
    return [found for found in statements if not written.lines.isdisjoint(range(found.lines[0], found.lines[1] + 1))]


def _statements(path: str, node: ast.AST, parents: tuple[ast.AST, ...] = ()) -> Iterator[WrittenStatement]:
    for child in (child for name in _BODIES for child in getattr(node, name, ())):
        if isinstance(child, ast.If) and ast.unparse(child.test) in _NEVER_RUN:
            continue
        if isinstance(child, ast.stmt) and _runs(child):
            yield WrittenStatement(path, child, parents)
        yield from _statements(path, child, (*parents, child))


def _runs(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            return False
    return not isinstance(statement, _NO_CODE)
