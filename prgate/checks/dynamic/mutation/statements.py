"""The statements that a change writes, leaving out those that it only moves, reformats or annotates."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.code.files import is_test_code
from prgate.code.inert import is_product_code
from prgate.code.languages.python.source import parse_python
from prgate.code.languages.python.untyped import last_name, without_types
from prgate.model.change import Change
from prgate.model.finding import Unexamined

Function = ast.FunctionDef | ast.AsyncFunctionDef

_BODIES = ("body", "orelse", "finalbody", "handlers", "cases")
_NO_CODE = (ast.Global, ast.Nonlocal, ast.Try, ast.TryStar)


@dataclass(frozen=True)
class Statement:
    path: str
    node: ast.stmt
    parents: tuple[ast.AST, ...]
    """Outermost first."""

    @cached_property
    def parts(self) -> list[ast.AST]:
        """Its own expressions, without the blocks below it."""
        values = (value for name, value in ast.iter_fields(self.node) if name not in _BODIES)
        flat = (one for value in values for one in (value if isinstance(value, list) else [value]))
        return [one for one in flat if isinstance(one, ast.AST)]

    @cached_property
    def lines(self) -> tuple[int, int]:
        ends = [getattr(node, "end_lineno", None) or 0 for part in self.parts for node in ast.walk(part)]
        is_block = any(hasattr(self.node, name) for name in _BODIES)
        return self.node.lineno, max(self.node.lineno, *ends, 0 if is_block else self.node.end_lineno or 0)

    @property
    def shape(self) -> str:
        return repr((type(self.node), getattr(self.node, "name", ""), [ast.dump(part) for part in self.parts]))

    def touches(self, lines: set[int]) -> bool:
        return not lines.isdisjoint(range(self.lines[0], self.lines[1] + 1))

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
        return any("cache" in last_name(one) for function in functions for one in function.decorator_list)


@dataclass(frozen=True)
class ChangedSource:
    path: str
    text: str
    added: set[int]
    statements: list[Statement]


def changed_sources(change: Change) -> tuple[list[ChangedSource], list[Unexamined]]:
    files = [file for file in change.files if is_product_code(file.path) and not is_test_code(file.path)]
    removed: Counter[str] = Counter()
    for file in files:
        lines = {line.number for line in file.removed_lines()}
        if (
            lines
            and file.path.endswith(".py")
            and (old := parse_python(change.base_tree.read(file.paths[0]) or b"").module)
        ):
            removed.update(one.shape for one in _statements(file.path, without_types(old)) if one.touches(lines))
    sources, unexamined = [], []
    for file in (file for file in files if file in change.written):
        added = {line.number for line in file.added_lines()}
        if not added and not file.opaque:
            continue
        if file.opaque or not file.path.endswith(".py"):
            unexamined.append(Unexamined(file.path, file.opaque or "only Python is broken on purpose"))
            continue
        raw = change.head_tree.read(file.path) or b""
        source = parse_python(raw)
        if not source.module or raw.decode("utf-8-sig", "replace").split() != source.text.split():
            unexamined.append(Unexamined(file.path, source.problem or "not in UTF-8"))
            continue
        touched = (one for one in _statements(file.path, without_types(source.module)) if one.touches(added))
        if new := [one for one in touched if not _take(removed, one.shape)]:
            sources.append(ChangedSource(file.path, source.text, added, new))
    return sources, unexamined


def _take(counter: Counter[str], key: str) -> bool:
    counter[key] -= 1
    return counter[key] >= 0


def _statements(path: str, node: ast.AST, parents: tuple[ast.AST, ...] = ()) -> Iterator[Statement]:
    for child in (child for name in _BODIES for child in getattr(node, name, ())):
        if isinstance(child, ast.If) and ast.unparse(child.test) == "__name__ == '__main__'":
            continue
        if isinstance(child, ast.stmt) and not isinstance(child, _NO_CODE):
            yield Statement(path, child, parents)
        yield from _statements(path, child, (*parents, child))
