"""What one class statement gives its instances, leaving its bases aside."""

import ast
import builtins
import enum
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.code.languages.python.scopes import Function, Imported, Scope, last_name, root_name, statements_in
from prgate.system.data import bundled

_CATCH_ALLS = {"__getattr__", "__getattribute__", "__new__", "__init_subclass__"}
_SETS_ANY_ATTRIBUTE = re.compile(
    r"(?<!monkeypatch\.)\b(?:setattr|vars|update_wrapper)\(|__setattr__\(|\.__dict__\b|\.__class__ = "
    r"|\bextra\W+(?:Extra\.)?allow"
)


@dataclass(frozen=True)
class Attributes:
    stored: dict[str, list[tuple[ast.expr, Scope] | None]]
    """The attributes that methods set, each with its values where they are plain."""
    is_open: bool
    """Whether it may have attributes that its source does not spell out."""


def attributes_of(body: Scope, lines: Sequence[str]) -> Attributes:
    node = body.node
    assert isinstance(node, ast.ClassDef)
    stored: dict[str, list[tuple[ast.expr, Scope] | None]] = {name: [None] for name in _slots(body)}
    for method in (node for node in body.nodes if isinstance(node, Function)):
        for statement in statements_in(method):
            for target in attributes_set_by(statement):
                is_plain = isinstance(statement, ast.Assign) and target in statement.targets and _is_self(target.value)
                value = (statement.value, body.inner(method)) if isinstance(statement, ast.Assign) else None
                stored.setdefault(target.attr, []).append(value if is_plain else None)
    sets_any = _SETS_ANY_ATTRIBUTE.search("\n".join(lines[node.lineno - 1 : node.end_lineno]))
    return Attributes(stored, bool(sets_any) or _is_transformed(node) or not _CATCH_ALLS.isdisjoint(body.bindings))


def members_of_library_base(base: ast.expr, scope: Scope) -> frozenset[str] | None:
    """None unless the base class is one whose members are known."""
    name, root = last_name(base), root_name(base.value if isinstance(base, ast.Subscript) else base)
    binder = scope.binder_of(root)
    bindings = binder.bindings[root] if binder else []
    origins = {bound.module if isinstance(bound, Imported) else "" for bound in bindings}
    if origins in (set(), {"enum"}):
        standard = getattr(enum if origins else builtins, name, None)
        is_plain = isinstance(standard, type) and not issubclass(standard, type)
        return (
            frozenset(member for kind in standard.__mro__ for member in vars(kind)) if standard and is_plain else None
        )
    known = [bundled("names.yml")["bases"].get(f"{origin}.{name}") for origin in origins]
    return None if None in known else frozenset(known[0])


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _slots(body: Scope) -> Iterator[str]:
    for statement in body.nodes:
        if isinstance(statement, ast.Assign) and last_name(statement.targets[0]) == "__slots__":
            constants = (node.value for node in ast.walk(statement) if isinstance(node, ast.Constant))
            yield from (value for value in constants if isinstance(value, str))


def _is_transformed(node: ast.ClassDef) -> bool:
    harmless = bundled("names.yml")["plain_class_decorators"]
    metaclasses = (last_name(keyword.value) for keyword in node.keywords if keyword.arg == "metaclass")
    decorators = map(last_name, node.decorator_list)
    return any(name not in harmless for name in decorators) or any(name != "ABCMeta" for name in metaclasses)


def attributes_set_by(statement: ast.AST) -> Iterator[ast.Attribute]:
    if isinstance(statement, ast.Assign):
        targets = statement.targets
    elif isinstance(statement, ast.With | ast.AsyncWith):
        targets = [item.optional_vars for item in statement.items if item.optional_vars]
    else:
        targets = [statement.target] if isinstance(statement, ast.AnnAssign | ast.For | ast.AsyncFor) else []
    nodes = (node for target in targets if not isinstance(target, ast.Name) for node in ast.walk(target))
    yield from (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
