"""Finds the places in a Python file that refer to something missing."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from prgate.code.languages.python.layout import Module, module_of
from prgate.code.languages.python.resolver import Resolver
from prgate.code.languages.python.scopes import (
    Assigned,
    Binding,
    Comprehension,
    Function,
    Imported,
    Scope,
    last_name,
    root_name,
)
from prgate.code.languages.python.values import Missing, Value
from prgate.system.data import bundled

Focus = Callable[[int, int], bool]
"""Whether any line from the first to the last needs a look."""

_REFERRING = (ast.Import, ast.ImportFrom, ast.Attribute, ast.Call, ast.Assign)
_DOTTED = re.compile(r"\w+(\.\w+)+")
_PATCHER = re.compile(r"(.*mock(er)?\.)?patch(\.object)?|.*mocker\.spy|(.*monkeypatch|mp|m)\.(set|del)attr")
_PROBES = ("hasattr", "getattr", "setattr", "isinstance", "issubclass", "find_spec")


@dataclass(frozen=True)
class BrokenReference:
    missing: Missing
    line: int
    kind: str
    """"import", "attribute", "patch", "export" or "name"."""
    caught: frozenset[str]
    """The exceptions that enclosing handlers name, and "expected" where a test demands one."""
    scope: Scope


def broken_references(resolver: Resolver, top: Scope, focus: Focus) -> Iterator[BrokenReference]:
    waiting: list[tuple[ast.AST, Scope, frozenset[str]]] = [(top.node, top, frozenset())]
    rebound = cache(partial(_rebound, focus))
    while waiting:
        node, scope, caught = waiting.pop()
        is_outside_function = isinstance(scope.node, ast.Module | ast.ClassDef)
        if isinstance(node, ast.stmt) and is_outside_function and not _touches(focus, node):
            continue
        # A changed line can also unbind a name that other lines use, or give it another class.
        is_affected = isinstance(node, ast.Name) or (
            isinstance(node, ast.Attribute) and root_name(node) in rebound(scope)
        )
        if is_affected or (isinstance(node, _REFERRING) and _touches(focus, node)):
            for kind, line, found in _lookups(resolver, node, scope):
                if isinstance(found, Missing) and not (kind == "attribute" and _is_probed(node, scope)):
                    yield BrokenReference(found, line, kind, caught, scope)
        waiting += _children(node, scope, caught)


def _touches(focus: Focus, node: ast.stmt | ast.expr | ast.arg) -> bool:
    first = min([node.lineno, *(mark.lineno for mark in getattr(node, "decorator_list", ()))])
    return focus(first, node.end_lineno or first)


def _rebound(focus: Focus, scope: Scope) -> set[str]:
    def is_changed(binding: Binding) -> bool:
        source = binding.value if isinstance(binding, Assigned) else binding
        return isinstance(source, ast.expr | ast.arg) and _touches(focus, source)

    return {name for name, bindings in scope.bindings.items() if any(map(is_changed, bindings))}


def _children(node: ast.AST, scope: Scope, caught: frozenset[str]) -> Iterator[tuple[ast.AST, Scope, frozenset[str]]]:
    inner = scope.inner(node) if isinstance(node, ast.ClassDef | Function | ast.Lambda | Comprehension) else scope
    for field, value in ast.iter_fields(node):
        is_inside = field == "body" or isinstance(node, Comprehension) or getattr(node, "type_params", None)
        guards = caught | _guards(node) if field == "body" else caught
        if field in ("annotation", "returns"):
            guards |= {"annotation"}
        children = value if isinstance(value, list) else [value]
        for child in children:
            if isinstance(child, ast.AST) and not isinstance(child, ast.expr_context | ast.Constant):
                yield child, inner if is_inside else scope, guards


def _guards(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Try | ast.TryStar):
        kinds = [handler.type or ast.Name("Exception") for handler in node.handlers]
        return {last_name(part) for kind in kinds for part in ast.walk(kind)}
    if isinstance(node, ast.With):
        calls = [item.context_expr for item in node.items if isinstance(item.context_expr, ast.Call)]
        named = {last_name(call): {last_name(part) for part in ast.walk(call)} for call in calls}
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
            yield from _imported_names(resolver, node, scope.path)
        case ast.Attribute(ctx=ast.Load()):
            owner = resolver.evaluate(node.value, scope)
            # What a bare folder lacks may be in an installed package of the same name.
            if not isinstance(owner, Module) or owner.file:
                yield "attribute", node.end_lineno or node.lineno, resolver.lacks(owner, node.attr)
        case ast.Name(ctx=ast.Load()):
            yield "name", node.lineno, _bare_name(resolver, node.id, scope)
        case ast.Assign(targets=[ast.Name("__all__")], value=ast.List(listed) | ast.Tuple(listed)):
            texts = [(item.lineno, str(item.value)) for item in listed if isinstance(item, ast.Constant)]
            yield from (("export", line, resolver.lacks(module_of(scope.path), name)) for line, name in texts)
        case ast.Call():
            yield "patch", node.args[0].lineno if node.args else node.lineno, _patched(resolver, node, scope)


def _imported_names(resolver: Resolver, node: ast.ImportFrom, path: str) -> Iterator[tuple[str, int, Value | Missing]]:
    module = resolver.imported(Imported(node.module or "", node.level), path)
    if isinstance(module, Missing):
        yield "import", node.lineno, module
        return
    yield from (
        ("import", alias.lineno, resolver.lacks(module, alias.name)) for alias in node.names if alias.name != "*"
    )


def _bare_name(resolver: Resolver, name: str, scope: Scope) -> Missing | None:
    if hasattr(builtins, name) or name.startswith("__") or any(name in outer.bindings for outer in scope.outward()):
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
            found = resolver.lacks(resolver.evaluate(owner, scope), name)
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
    for other in (inner for outer in scope.outward() for inner in outer.nodes):
        if isinstance(other, ast.Match) and ast.unparse(other.subject) == receiver:
            return True
        is_probe = isinstance(other, ast.Call) and (last_name(other) in _PROBES or last_name(other).startswith("is_"))
        if isinstance(other, ast.Call) and is_probe and other.args and ast.unparse(other.args[0]) == receiver:
            return True
    return False
