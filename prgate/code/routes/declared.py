"""Routes that a definition declares: by a decorator, by its base class, or by the file that exports it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from prgate.code.routes.registered import Routers
from prgate.code.routes.route import VERBS, Frameworks, Route, items_of, joined, methods_in, unwrapped
from prgate.code.tree import Node
from prgate.policy.globs import matches


class Declarations:
    def __init__(self, root: Node, frameworks: Frameworks, routers: Routers) -> None:
        self._root, self._frameworks, self._routers = root, frameworks, routers
        self._definitions = [node for node in root.walk() if node.kind in ("function", "class") and node.value]

    def routes(self, path: str) -> Iterator[Route]:
        classes = [node for node in self._definitions if node.kind == "class"]
        methods = {id(member) for node in classes for member in node.parts[1].parts}
        for node in classes:
            yield from self._of_class(node)
        for function in self._definitions:
            if function.kind == "function" and id(function) not in methods:
                yield from list(self._decorated(function)) or self._view(function)
        yield from self._exported(path)
        if self._frameworks.table("procedures"):
            yield from self._procedures()

    def _declared_by(self, decorator: Node) -> tuple[tuple[str, ...], str] | None:
        """The methods and the path, if it is a route's decorator."""
        name, defaults = decorator.last_name, self._frameworks.table("decorators")
        first = decorator.keyword("path") or decorator.keyword("rule") or next(iter(decorator.arguments), None)
        path = first.value if first and first.kind in ("string", "template") else ""
        if name in defaults:
            listed = decorator.keyword("methods") or decorator.keyword("method") or (None if path else first)
            return methods_in(listed) or tuple(defaults[name]), path
        if name.upper() not in VERBS or decorator.kind != "call":
            return None
        # `mock.patch("shop.price")` names no path.
        is_path = self._frameworks.language != "python" or path.startswith(("/", "{}")) or not path
        is_mock = name == "patch" and not path and decorator.dotted.partition(".")[0] in ("mock", "patch", "unittest")
        return ((name.upper(),), path) if is_path and not is_mock else None

    def _decorated(self, function: Node) -> Iterator[Route]:
        declared = [(decorator, self._declared_by(decorator)) for decorator in function.decorators]
        for index, (decorator, found) in enumerate(declared):
            if found is None:
                continue
            methods, path = found
            name = decorator.dotted.rpartition(".")[0]
            above = [other for other, is_route in declared[:index] if not is_route]
            below = [other for other, is_route in declared[index + 1 :] if not is_route]
            # A router keeps the function as it is when its decorator runs. Other decorators only mark the function.
            if not name or decorator.last_name == "expose" or self._frameworks.language != "python":
                above, below = [], above + below
            router = self._routers.get(name)
            whole = joined(router.prefix if router else "", path) or ("/" if name else "")
            options = self._frameworks.guards_in(decorator.parts[1:])
            guards = (*self._router_guards(name, whole), *options, *below, *dependencies_of(function))
            yield Route(methods, whole, function.value, function, function, name, guards, tuple(above))

    def _router_guards(self, name: str, path: str) -> list[Node]:
        hooks = [f"{name}.{hook}" for hook in self._frameworks.names("middleware")]
        functions = [node for node in self._definitions if any(mark.dotted in hooks for mark in node.decorators)]
        return [*(self._routers[name].guards(path) if name in self._routers else ()), *functions]

    def _view(self, function: Node) -> list[Route]:
        """A function that the file itself calls is a helper."""
        first = [parameter.value for parameter in function.parts[0].parts[:1]]
        if first != [self._frameworks.setting("view_parameter")] or function.value.startswith("_"):
            return []
        is_at_top = any(statement is function for statement in self._root.parts)
        if not is_at_top or any(node.kind == "call" and node.dotted == function.value for node in self._root.walk()):
            return []
        required = " ".join(mark.text for mark in function.decorators if mark.last_name.startswith("require_"))
        methods = tuple(verb for verb in VERBS if verb in required)
        return [Route(methods, "", function.value, function, function, "", function.decorators)]

    def _of_class(self, node: Node) -> Iterator[Route]:
        bases, members = node.parts[0].parts, node.parts[1].parts
        views = [base for base in bases if re.fullmatch(self._frameworks.pattern("views"), base.last_name)]
        # Django's own views do not pass a request on to the mixins that follow them.
        is_final = bool(views) and self._frameworks.setting("view_parameter")
        cut = bases.index(views[-1]) + 1 if is_final else len(bases)
        shared = (*self._class_guards(node), *bases[:cut])
        prefix = next((mark.arguments[0].value for mark in node.decorators if _has_path(mark)), "")
        actions = {verb.lower(): verb for verb in VERBS} | self._frameworks.table("actions")
        found = []
        for method in (member for member in members if member.kind == "function"):
            own = list(self._decorated(method))
            if not own and views and method.value in actions:
                own = [Route((actions[method.value],), "", "", method, method, "", method.decorators)]
            found += [(route, f"{node.value}.{method.value}") for route in own]
        if views and not found:
            found = [(Route((), "", "", node, node), node.value)]
        for route, handler in found:
            path = joined(prefix, route.path)
            guards, bypassed = (*shared, *route.guards), (*route.bypassed, *bases[cut:])
            yield replace(route, path=path, handler=handler, guards=guards, bypassed=bypassed)

    def _class_guards(self, node: Node) -> Iterator[Node]:
        yield from node.decorators
        for member in node.parts[1].parts:
            if member.kind == "assign" and member.parts[0].value in self._frameworks.names("options"):
                yield from items_of(member.parts[1])
            elif member.kind == "function" and member.value in self._frameworks.names("hooks"):
                yield from (*member.decorators, member)

    def _exported(self, path: str) -> Iterator[Route]:
        named = next((names for glob, names in self._frameworks.table("files").items() if matches(path, [glob])), None)
        if named is None:
            return
        # Nuxt names the method in the file: `orders.post.ts`.
        in_name = tuple(part.upper() for part in PurePosixPath(path).name.split(".") if part.upper() in VERBS)
        exports = {verb: [verb] for verb in VERBS} | named
        for statement in self._root.parts:
            name, value = statement.value, statement
            if statement.kind == "assign":
                name, value = statement.parts[0].value, statement.parts[1]
            export = "default" if statement.has("default") else name
            if export in exports:
                handler, wrappers = unwrapped(value)
                function = handler if handler.kind == "function" else None
                methods = tuple(exports[export]) or in_name
                called = name if function else handler.dotted
                yield Route(methods, _path_of_file(path), called, function, statement, "", tuple(wrappers))

    def _procedures(self) -> Iterator[Route]:
        """tRPC: `remove: protectedProcedure.input(schema).mutation(handler)`."""
        verbs = self._frameworks.table("procedures")
        for entry in self._root.walk():
            call = entry.parts[0] if entry.kind == "keyword" else entry
            start = call.dotted.partition(".")[0]
            if entry.kind == "keyword" and call.is_call(*verbs) and start.endswith("rocedure") and call.arguments:
                handler = call.arguments[-1]
                function = handler if handler.kind == "function" else None
                used = (part.arguments for part in call.parts[0].walk() if part.is_call("use"))
                guards = (Node("name", start), *(guard for arguments in used for guard in arguments))
                yield Route((verbs[call.last_name],), entry.value, handler.dotted, function, entry, "", guards)


def dependencies_of(function: Node) -> Iterator[Node]:
    """What FastAPI and NestJS run to fill in its parameters. A named type may be an alias that holds a dependency."""
    for parameter in function.parts[0].parts:
        yield from parameter.decorators
        declared = [part for detail in (parameter.default, parameter.annotation) if detail for part in detail.walk()]
        dependencies = [part for part in declared if part.is_call("Depends", "Security")]
        yield from dependencies
        alias = parameter.annotation
        if not dependencies and alias and re.search(r"^Current|Dep(endency)?$", alias.last_name):
            yield alias


def _has_path(decorator: Node) -> bool:
    return decorator.is_call("Controller", "route") and [part.kind for part in decorator.arguments[:1]] == ["string"]


def _path_of_file(path: str) -> str:
    """Less the folder where routes start, the groups in brackets, and the file's own name where that is fixed."""
    inside = re.sub(r"^(.*?/)?(app/routes|app|pages|routes|server/routes|server)/", "/", path)
    return re.sub(r"/\([^/]*\)|(/(route|\+server|index))?(\.\w+)+$", "", inside) or "/"
