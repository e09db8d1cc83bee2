"""Finds the places in a Python file that refer to something missing."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from prgate.analysis.names.layout import Module, module_of
from prgate.analysis.names.resolver import Resolver
from prgate.analysis.names.scopes import Comprehension, Function, Imported, Scope, last_name
from prgate.analysis.names.values import Missing, Value
from prgate.system.data import bundled

Focus = Callable[[int, int], bool]
"""Whether any line from the first to the last needs a look."""

_DOTTED = re.compile(r"\w+(\.\w+)+")
_PATCHER = re.compile(r"(.*mock(er)?\.)?patch(\.object)?|.*mocker\.spy|(.*monkeypatch|mp|m)\.(set|del)attr")
_PROBES = ("hasattr", "getattr", "isinstance", "issubclass", "find_spec")


@dataclass(frozen=True)
class Reference:
    missing: Missing
    line: int
    kind: str
    """"import", "attribute", "patch" or "name"."""
    caught: frozenset[str]
    """The exceptions that enclosing handlers name, and "expected" where a test demands one."""
    scope: Scope


def broken_references(resolver: Resolver, top: Scope, focus: Focus) -> Iterator[Reference]:
    waiting: list[tuple[ast.AST, Scope, frozenset[str]]] = [(top.node, top, frozenset())]
    while waiting:
        node, scope, caught = waiting.pop()
        if isinstance(node, ast.stmt) and not _is_in_focus(node, scope, focus):
            continue
        for kind, line, found in _lookups(resolver, node, scope):
            if isinstance(found, Missing) and not (kind == "attribute" and _is_probed(node, scope)):
                yield Reference(found, line, kind, caught, scope)
        waiting += _children(node, scope, caught)


def _is_in_focus(node: ast.stmt, scope: Scope, focus: Focus) -> bool:
    """A function is looked at whole, since one changed line can give its variables another class."""
    first = min([node.lineno, *(one.lineno for one in getattr(node, "decorator_list", ()))])
    return not isinstance(scope.node, ast.Module | ast.ClassDef) or focus(first, node.end_lineno or first)


def _children(node: ast.AST, scope: Scope, caught: frozenset[str]) -> Iterator[tuple[ast.AST, Scope, frozenset[str]]]:
    inner = scope.inner(node) if isinstance(node, ast.ClassDef | Function | ast.Lambda | Comprehension) else scope
    for field, value in ast.iter_fields(node):
        is_inside = field == "body" or isinstance(node, Comprehension)
        guards = caught | _guards(node) if field == "body" else caught
        if field in ("annotation", "returns"):
            guards |= {"annotation"}
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and not isinstance(child, ast.expr_context | ast.Constant):
                yield child, inner if is_inside else scope, guards


def _guards(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Try | ast.TryStar):
        kinds = [handler.type or ast.Name("Exception") for handler in node.handlers]
        return {last_name(one) for kind in kinds for one in ast.walk(kind)}
    if isinstance(node, ast.With):
        calls = [item.context_expr for item in node.items if isinstance(item.context_expr, ast.Call)]
        named = {last_name(call): {last_name(one) for one in ast.walk(call)} for call in calls}
        lookups = {"ImportError", "ModuleNotFoundError", "AttributeError", "NameError"}
        is_expected = any("raises" in name.lower() and errors & lookups for name, errors in named.items())
        return {"expected"} if is_expected else named.get("suppress", set())
    return set()


def _lookups(resolver: Resolver, node: ast.AST, scope: Scope) -> Iterator[tuple[str, int, Value | Missing]]:
    match node:
        case ast.Import():
            for alias in node.names:
                yield "import", alias.lineno, resolver.imported(Imported(alias.name), scope.path)
        case ast.ImportFrom():
            module = resolver.imported(Imported(node.module or "", node.level), scope.path)
            if isinstance(module, Missing):
                yield "import", node.lineno, module
                return
            for alias in (one for one in node.names if one.name != "*"):
                found = resolver.imported(Imported(node.module or "", node.level, alias.name), scope.path)
                yield "import", alias.lineno, found
        case ast.Attribute(ctx=ast.Load()):
            owner = resolver.evaluate(node.value, scope)
            # What a bare folder lacks may be in an installed package of the same name.
            if not isinstance(owner, Module) or owner.file:
                yield "attribute", node.end_lineno or node.lineno, resolver.member(owner, node.attr)
        case ast.Name(ctx=ast.Load()):
            yield "name", node.lineno, _bare_name(resolver, node.id, scope)
        case ast.Call():
            yield "patch", node.args[0].lineno if node.args else node.lineno, _patched(resolver, node, scope)


def _bare_name(resolver: Resolver, name: str, scope: Scope) -> Missing | None:
    if hasattr(builtins, name) or name.startswith("__") or any(name in one.bindings for one in scope.outward()):
        return None
    if name in bundled("names.yml")["other_builtins"]:
        return None
    return Missing(None, name) if isinstance(resolver.member(module_of(scope.path), name), Missing) else None


def _patched(resolver: Resolver, call: ast.Call, scope: Scope) -> Value | Missing:
    """The target of unittest.mock's `patch` or pytest's `monkeypatch`, each of which fails if it is absent."""
    if last_name(call) not in ("patch", "object", "spy", "setattr", "delattr"):
        return None
    if any(keyword.arg in ("create", "raising", None) for keyword in call.keywords):
        return None
    called = ast.unparse(call.func)
    if not _PATCHER.fullmatch(called):
        return None
    match call.args:
        case [ast.Constant(value=str(target)), *_] if _DOTTED.fullmatch(target):
            found = _dotted(resolver, target.split("."), scope)
        case [owner, ast.Constant(value=str(name)), *_] if not called.endswith("patch"):
            found = resolver.member(resolver.evaluate(owner, scope), name)
        case _:
            return None
    # `patch` adds a builtin to the module that lacks it.
    return None if isinstance(found, Missing) and hasattr(builtins, found.name) else found


def _dotted(resolver: Resolver, parts: list[str], scope: Scope) -> Value | Missing:
    found = resolver.imported(Imported(parts[0], name=parts[1]), scope.path)
    for part in parts[2:]:
        found = found if isinstance(found, Missing) else resolver.member(found, part)
    return found


def _is_probed(node: ast.AST, scope: Scope) -> bool:
    """Whether the code around asks what the object is, or has, before it relies on it."""
    assert isinstance(node, ast.Attribute)
    receiver = ast.unparse(node.value)
    for other in (one for outer in scope.outward() for one in outer.nodes):
        if isinstance(other, ast.Match) and ast.unparse(other.subject) == receiver:
            return True
        is_probe = isinstance(other, ast.Call) and (last_name(other) in _PROBES or last_name(other).startswith("is_"))
        if isinstance(other, ast.Call) and is_probe and other.args and ast.unparse(other.args[0]) == receiver:
            return True
    return False
