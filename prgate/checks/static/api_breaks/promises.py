"""A quick outline of what a module offers. While none of it is lost, nothing can have broken."""

import ast
from collections.abc import Hashable, Iterator

from prgate.code.languages.python.classes import attributes_set_by
from prgate.code.languages.python.scopes import Function, Imported, Scope

Promise = tuple[str, Hashable]
"""A top-level name, and one thing that is true of it."""


def promises(module: Scope, is_package: bool) -> set[Promise]:
    found: set[Promise] = {("*", star) for star in module.star_imports}
    for name, bindings in module.bindings.items():
        for binding in bindings:
            if isinstance(binding, ast.ClassDef):
                found |= {(name, fact) for fact in _of_class(module.inner(binding))}
            elif name.startswith("_"):
                continue
            elif isinstance(binding, Function):
                found |= {(name, fact) for fact in _of_function(binding)}
            elif not isinstance(binding, Imported):
                found.add((name, None))
            elif is_package or "__all__" in module.bindings:
                found.add((name, binding))
    return found


def _of_class(body: Scope) -> Iterator[Hashable]:
    assert isinstance(body.node, ast.ClassDef)
    yield tuple(map(ast.dump, body.node.bases))
    if body.node.decorator_list:
        fields = [node for node in body.node.body if isinstance(node, ast.AnnAssign)]
        yield tuple((ast.dump(field.target), field.value and ast.dump(field.value)) for field in fields)
    for initialiser in body.bindings.get("__init__", ()):
        statements = initialiser.body if isinstance(initialiser, Function) else []
        targets = (target for statement in statements for target in attributes_set_by(statement))
        yield from (target.attr for target in targets if not target.attr.startswith("_"))
    for name, bindings in body.bindings.items():
        if not name.startswith("_") or name.endswith("__"):
            yield name
            for binding in bindings:
                if isinstance(binding, Function):
                    yield from ((name, fact) for fact in _of_function(binding))
                elif isinstance(binding, ast.ClassDef):
                    yield from ((name, fact) for fact in _of_class(body.inner(binding)))


def _of_function(function: Function) -> Iterator[Hashable]:
    given = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults, *given.kw_defaults]
    parameters = list(zip((*positional, *given.kwonlyargs), defaults, strict=True))
    yield frozenset(parameter.arg for parameter, default in parameters if not default)
    yield len(given.posonlyargs), bool(given.vararg), bool(given.kwarg)
    for index, (parameter, default) in enumerate(parameters):
        yield parameter.arg, index if index < len(positional) else None, default and ast.dump(default)
