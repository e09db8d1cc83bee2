"""Routes that calls add to a router: `router.post("/orders", signedIn, create)`."""

import re
from dataclasses import dataclass, field, replace

from prgate.code.routes.route import VERBS, Frameworks, Route, items_of, joined, methods_in, unwrapped
from prgate.code.tree import Node
from prgate.system.data import bundled

_REQUEST_NAMES = re.compile(r"_?(req|request|ctx|c)")


@dataclass(eq=False)
class Router:
    name: str
    prefix: str = ""
    is_certain: bool = False
    """Else it may be an HTTP client or a map, whose methods have the same names."""
    parent: "Router | None" = None
    middleware: list[tuple[str, Node]] = field(default_factory=list)
    """Each with the start of the paths that it guards."""

    def guards(self, path: str) -> list[Node]:
        above = self.parent.guards(path) if self.parent else []
        return above + [guard for start, guard in self.middleware if path.startswith(start)]


Routers = dict[str, Router]


class Registrations:
    """Follows a file's statements in order, since middleware guards only what is added after it."""

    def __init__(self, root: Node, frameworks: Frameworks) -> None:
        self._frameworks = frameworks
        self._added: list[tuple[Router, Route, int]] = []
        self.routers: Routers = {}
        """Those at the top of the file."""
        self._visit(root, self.routers)

    @property
    def routes(self) -> list[Route]:
        if not self._frameworks.setting("any_order"):
            return [route for _, route, _ in self._added]
        return [
            replace(route, guards=(*router.guards(route.path), *route.guards[inherited:]))
            for router, route, inherited in self._added
        ]

    def _visit(self, node: Node, routers: Routers) -> Router | None:
        """The router that the node stands for, if any."""
        if node.kind == "call":
            return self._call(node, routers)
        if node.kind == "assign":
            target, value = node.parts
            if (router := self._visit(value, routers)) and value.kind == "call" and target.dotted:
                router.name = target.dotted
                routers[target.dotted] = router
        elif node.kind == "function":
            parameters = {parameter.value for parameter in node.parts[0].parts}
            self._visit(node.parts[1], {name: router for name, router in routers.items() if name not in parameters})
        else:
            for part in node.parts:
                self._visit(part, routers)
        return None

    def _call(self, call: Node, routers: Routers) -> Router | None:
        callee, name = call.parts[0], call.last_name
        if name in self._frameworks.names("routers") and not self._is_registration(call):
            return self._new_router(call)
        router = self._receiver(callee, routers)
        if name in self._frameworks.names("middleware"):
            self._use(router, call)
        elif name == "Methods" and self._added:
            last, route, inherited = self._added[-1]
            self._added[-1] = last, replace(route, methods=methods_in(Node("list", parts=call.arguments))), inherited
        elif self._is_registration(call) and self._register(router, call):
            return router
        elif name in self._frameworks.names("groups"):
            return self._group(router, call, routers)
        for argument in call.parts[1:]:
            self._visit(argument, routers)
        return router if name in self._frameworks.names("middleware") else None

    def _new_router(self, call: Node) -> Router:
        keywords = [part for argument in call.parts[1:] for part in (argument, *argument.parts)]
        prefixes = [part.parts[0] for part in keywords if part.kind == "keyword" and part.value.endswith("prefix")]
        router = Router("app", _text(prefixes[0]) if prefixes else "", is_certain=True)
        router.middleware += [("", guard) for guard in self._frameworks.guards_in(call.parts[1:])]
        return router

    def _receiver(self, callee: Node, routers: Routers) -> Router:
        owner = callee.parts[0] if callee.kind == "member" else None
        if owner is None or owner.kind not in ("name", "member"):
            return self._visit(owner or callee, routers) or Router("")
        if owner.dotted not in routers:
            is_named_so = re.search(bundled("routes.yml")["router_names"], owner.dotted)
            routers[owner.dotted] = Router(owner.dotted, is_certain=bool(is_named_so))
        return routers[owner.dotted]

    def _use(self, router: Router, call: Node) -> None:
        first = call.arguments[0] if call.arguments else call
        is_limited = first.kind == "string" and first.value.startswith("/")
        start = joined(router.prefix, first.value.rstrip("*")).rstrip("/") if is_limited else ""
        guards = (item for argument in call.arguments for item in items_of(argument) if item.kind != "string")
        router.middleware += [(start, guard) for guard in guards]

    def _group(self, router: Router, call: Node, routers: Routers) -> Router:
        prefix = next((_text(argument) for argument in call.arguments if argument.kind == "string"), "")
        bodies = [argument for argument in call.arguments if argument.kind == "function"]
        name = f"{router.name} group {prefix}".strip() if bodies else router.name
        group = Router(name, joined(router.prefix, prefix), router.is_certain, router)
        group.middleware += [("", guard) for guard in call.arguments if guard.dotted]
        for body in bodies:
            first = {parameter.value: group for parameter in body.parts[0].parts[:1]}
            self._visit(body.parts[1], routers | first)
        return group

    def _is_registration(self, call: Node) -> bool:
        name = call.last_name
        if self._frameworks.language == "python":
            return not {name, call.dotted}.isdisjoint(self._frameworks.names("registrations"))
        is_table = name == "route" and any(argument.keyword("handler") for argument in call.arguments)
        return is_table or name.upper() in VERBS or name in self._frameworks.names("registrations")

    def _register(self, router: Router, call: Node) -> bool:
        path, methods, chain = self._read(call)
        if not chain or (path is None and not (router.parent and router.prefix)):
            return False
        if self._frameworks.setting("handler_first"):
            chain = [*chain[1:], chain[0]]
        handler, wrappers = unwrapped(chain[-1])
        if not self._serves(router, call, path, handler):
            return False
        whole = joined(router.prefix, path or "") or "/"
        inherited = router.guards(whole)
        options = self._frameworks.guards_in(call.parts[1:])
        guards = (*inherited, *options, *chain[:-1], *wrappers)
        function = handler if handler.kind == "function" else None
        route = Route(methods, whole, handler.dotted, function, call, router.name, guards)
        self._added.append((router, route, len(inherited)))
        return True

    def _read(self, call: Node) -> tuple[str | None, tuple[str, ...], list[Node]]:
        """The path, the methods, and the middleware with the handler."""
        arguments = list(call.arguments)
        options = next((argument for argument in arguments if argument.kind == "table"), call)
        verb = call.last_name.upper().removeprefix("ADD_")
        methods = (verb,) if verb in VERBS else methods_in(options.keyword("methods") or options.keyword("method"))
        if arguments and arguments[0].kind == "string" and arguments[0].value in VERBS:
            methods = (arguments.pop(0).value,)
        first = options.keyword("url") or options.keyword("path") or (arguments[0] if arguments else call)
        path = _text(first) if first.kind in ("string", "template", "op") else None
        if path and (pattern := re.fullmatch(rf"({'|'.join(VERBS)}) +(.+)", path)):
            methods, path = (pattern[1],), pattern[2]
        chain = [
            item for argument in arguments for item in items_of(argument) if item.kind == "function" or item.dotted
        ]
        named = (options.keyword(key) for key in ("handler", "view_func", "endpoint", "view"))
        return path, methods, chain + [handler for handler in named if handler and handler.kind != "string"]

    def _serves(self, router: Router, call: Node, path: str | None, handler: Node) -> bool:
        if self._frameworks.language == "python":
            return path is not None and handler.last_name != "include"
        is_path = path is None or path == "" or path.startswith(("/", "*", "{}/"))
        parameters = handler.parts[0].parts if handler.kind == "function" else ()
        if self._frameworks.language == "go":
            return bool(is_path or parameters) and call.parts[0].kind == "member" and not _is_used(call)
        takes_request = bool(parameters and _REQUEST_NAMES.fullmatch(parameters[0].value))
        return is_path and (router.is_certain or takes_request)


def _is_used(call: Node) -> bool:
    """An HTTP client's `Get` is called for its result, and a router's is not."""
    return not call.is_statement and call.last_name not in ("Handle", "HandleFunc")


def _text(node: Node) -> str:
    """A path, with `{}` for what is not written out."""
    if node.is_op("+"):
        return "".join(map(_text, node.parts))
    return node.value if node.kind in ("string", "template") else "{}"
