"""The names that a Python module, class or function binds, and what it binds them to."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
ScopeNode = ast.Module | ast.ClassDef | Function | ast.Lambda | Comprehension

_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.NamedExpr)
_LEAVES = (ast.Name, ast.Constant, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@dataclass(frozen=True)
class Imported:
    module: str
    level: int = 0
    name: str | None = None


@dataclass(frozen=True)
class Assigned:
    value: ast.expr


Binding = Imported | Assigned | ast.ClassDef | Function | ast.arg | None
"""None where nothing is known of the value."""


class Scope:
    def __init__(self, path: str, node: ScopeNode, parent: "Scope | None" = None) -> None:
        self.path = path
        self.node = node
        self.parent = parent
        self._inner: dict[ScopeNode, Scope] = {}

    def inner(self, node: ScopeNode) -> "Scope":
        return self._inner.setdefault(node, Scope(self.path, node, self))

    def outward(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def binder_of(self, name: str) -> "Scope | None":
        """A class's names are not seen from its methods."""
        visible = (scope for scope in self.outward() if scope is self or not isinstance(scope.node, ast.ClassDef))
        return next((scope for scope in visible if name in scope.bindings), None)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Everything in the scope's body, down to but not into the functions and classes that it defines."""
        is_block = isinstance(self.node, ast.Module | ast.ClassDef | Function)
        found: list[ast.AST] = list(getattr(self.node, "body", ()) if is_block else ast.iter_child_nodes(self.node))
        for node in found:
            if not isinstance(node, _LEAVES):
                found.extend(ast.iter_child_nodes(node))
        return found

    @cached_property
    def bindings(self) -> dict[str, list[Binding]]:
        values = dict(pair for node in self.nodes if isinstance(node, _ASSIGNMENTS) for pair in _assignments(node))
        binders = (node for node in self.nodes if not isinstance(getattr(node, "ctx", None), ast.Load))
        found: dict[str, list[Binding]] = {}
        for name, binding in (*self._parameters(), *(pair for node in binders for pair in _bound(node, values))):
            found.setdefault(name, []).append(binding)
        return found

    @cached_property
    def star_imports(self) -> list[Imported]:
        statements = (node for node in self.nodes if isinstance(node, ast.ImportFrom) and node.names[0].name == "*")
        return [Imported(node.module or "", node.level) for node in statements]

    def _parameters(self) -> Iterator[tuple[str, Binding]]:
        yield from ((parameter.name, None) for parameter in getattr(self.node, "type_params", ()))
        if isinstance(self.node, Function | ast.Lambda):
            given = self.node.args
            yield from ((argument.arg, argument) for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs))
            yield from ((argument.arg, None) for argument in (given.vararg, given.kwarg) if argument)


def _assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    if isinstance(node, ast.Assign):
        yield from ((target, node.value) for target in node.targets)
    elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
        yield node.target, node.value


def _bound(node: ast.AST, values: dict[ast.expr, ast.expr]) -> Iterator[tuple[str, Binding]]:
    match node:
        case ast.Name(ctx=ast.Store()):
            yield node.id, Assigned(values[node]) if node in values else None
        case ast.Import():
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield alias.asname or top, Imported(alias.name if alias.asname else top)
        case ast.ImportFrom():
            named = (alias for alias in node.names if alias.name != "*")
            yield from (
                (alias.asname or alias.name, Imported(node.module or "", node.level, alias.name)) for alias in named
            )
        case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
            yield node.name, node
        case ast.Global() | ast.Nonlocal():
            yield from ((name, None) for name in node.names)
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
            yield name, None
        case ast.MatchMapping(rest=str(name)):
            yield name, None
        case _:
            # Those of a `type` statement, which Python 3.11 has no node for.
            yield from ((parameter.name, None) for parameter in getattr(node, "type_params", ()))


def statements_in(node: ast.AST) -> list[ast.AST]:
    """At any depth. Far quicker than walking the expressions too."""
    found = [node]
    for holder in found:
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            found += getattr(holder, field, ())
    return found


def last_name(node: ast.AST) -> str:
    """`c` for `a.b.c`, `a.b.c(x)` and `a.b.c[x]`."""
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def root_name(node: ast.expr) -> str:
    """`a` for `a.b.c`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
