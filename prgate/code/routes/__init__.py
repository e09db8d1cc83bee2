"""The routes of a file: which requests reach which handler, and what runs before it."""

from collections.abc import Sequence
from dataclasses import replace

from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.routes.declared import Declarations
from prgate.code.routes.definitions import definition_of
from prgate.code.routes.registered import Registrations
from prgate.code.routes.route import Frameworks, Route
from prgate.code.source import SourceFile
from prgate.code.symbols import Symbol
from prgate.code.tree import Node

__all__ = ["Route", "definition_of", "handler_of", "routes", "routes_in"]


def routes(codebase: Codebase, path: str) -> Sequence[Route]:
    """In the order of the file. Prefixes and middleware that other files add are not included."""
    try:
        return routes_in(codebase.source(path), path)
    except UnreadableError:
        return ()


def routes_in(source: SourceFile, path: str) -> Sequence[Route]:
    return source.derived(("routes", path), lambda: _routes(source, path))


def handler_of(codebase: Codebase, path: str, route: Route) -> Symbol | None:
    """The definition that holds the handler, in whichever file."""
    if route.function:
        return codebase.symbol_at(path, route.function.line)
    return definition_of(codebase, path, route.handler)


def _routes(source: SourceFile, path: str) -> Sequence[Route]:
    frameworks = Frameworks(source.language.folder or "", (imported.module for imported in source.imports))
    if not frameworks.may_declare(source.text, path):
        return ()
    registrations = Registrations(source.root, frameworks)
    registered = registrations.routes
    declared = Declarations(source.root, frameworks, registrations.routers).routes(path)
    handlers = {route.handler for route in registered}
    found = [*registered, *(route for route in declared if route.path or route.handler not in handlers)]
    functions = _functions(source.root)
    found = [replace(route, function=route.function or functions.get(route.handler)) for route in found]
    return sorted(found, key=lambda route: route.node.line)


def _functions(root: Node) -> dict[str, Node]:
    """Those at the top of the file, by name."""
    functions = {}
    for statement in root.parts:
        if statement.kind == "function":
            functions[statement.value] = statement
        elif statement.kind == "assign" and statement.parts[1].kind == "function":
            functions[statement.parts[0].dotted] = statement.parts[1]
    return functions
