"""A route, and what the frameworks of a file's language say about routes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from prgate.code.tree import Node
from prgate.policy.globs import matches
from prgate.system.data import bundled

VERBS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_READING = ("GET", "HEAD", "OPTIONS")

# Each starts with plain text, which makes searching a whole file quick.
_PATH_GIVEN = re.compile(r"""\(\s*(?:\w?["'`](?:[/*$^"'`]|[A-Z]+[ "])|[\w.]+ *\+|func\b)""")
_TYPE_ARGUMENTS = re.compile(r"<[^\n(]*>$")
_DECORATOR = re.compile(r"@([\w.]+)")
_BASES = re.compile(r"class \w+[^(:\n]*\(([^:]{0,1000})")
_SIGNS = tuple(map(re.compile, (r"\.route\(", r"func\(\w+ \*?\w+\.C", r"rocedure\b")))
_LONGEST_CALLEE = 300


@dataclass(frozen=True, eq=False)
class Route:
    methods: tuple[str, ...]
    """Empty if it answers any, or the file does not say."""
    path: str
    """With the prefixes that this file adds. Empty for a view whose path is in another file."""
    handler: str
    """As this file names it: `show`, `Orders.get` or `views.show`. Empty for a function with no name."""
    function: Node | None
    """The handler, if this file defines it. A class, for a view that inherits all its methods."""
    node: Node
    """What declares the route: a call, or else the handler."""
    router: str = ""
    guards: tuple[Node, ...] = ()
    """All that runs before the handler, outermost first, whatever it does: middleware, decorators, dependencies."""
    bypassed: tuple[Node, ...] = ()
    """What is written like a guard but never runs: a decorator above the route's own, or a mixin after the view."""

    @property
    def name(self) -> str:
        """`POST /orders`, or else the handler."""
        return f"{'|'.join(self.methods) or 'ANY'} {self.path}" if self.path else self.handler

    @property
    def changes_state(self) -> bool:
        return any(method not in _READING for method in self.methods)


class Frameworks:
    """What policies/routes.yml says for one file."""

    def __init__(self, language: str, modules: Iterable[str]) -> None:
        self.language = language
        self._all: list[Mapping[str, Any]] = list(bundled("routes.yml").get(language, {}).values())
        imported = tuple(modules)
        self._imported = [
            framework
            for framework in self._all
            if any(module.startswith(tuple(framework.get("modules", ()))) for module in imported)
        ]

    def may_declare(self, text: str, path: str) -> bool:
        """A quick look, which spares most files the building of their tree."""
        if not self._all:
            return False
        parameter = self.setting("view_parameter")
        if matches(path, self.table("files")) or (parameter and re.search(rf"\(\s*{parameter}\b|path\(", text)):
            return True
        names = tuple(map(str.lower, (*VERBS, *self.names("registrations"), *self.table("decorators"), "route")))
        callees = (text[max(0, call.start() - _LONGEST_CALLEE) : call.start()] for call in _PATH_GIVEN.finditer(text))
        if any(_TYPE_ARGUMENTS.sub("", callee).lower().endswith(names) for callee in callees):
            return True
        if any(word in names for decorator in _DECORATOR.findall(text) for word in decorator.lower().split(".")):
            return True
        bases = " ".join(_BASES.findall(text))
        return bool(re.search(rf"(?:{self.pattern('views')})\b", bases)) or any(sign.search(text) for sign in _SIGNS)

    def names(self, key: str) -> list[str]:
        return [name for framework in self._all for name in framework.get(key, ())]

    def table(self, key: str) -> dict[str, Any]:
        return {name: value for framework in self._all for name, value in framework.get(key, {}).items()}

    def pattern(self, key: str) -> str:
        return "|".join(framework[key] for framework in self._all if key in framework) or "(?!)"

    def setting(self, key: str) -> Any:
        """That of a framework which the file imports."""
        return next((framework[key] for framework in self._imported if key in framework), None)

    def guards_in(self, arguments: Iterable[Node]) -> list[Node]:
        """Those that keywords give, also inside a table of options."""
        found: list[Node] = []
        for argument in arguments:
            if argument.kind == "keyword" and argument.value in self.names("options"):
                found += items_of(argument.parts[0])
            elif argument.kind == "table" or (argument.kind == "keyword" and argument.value == "options"):
                found += self.guards_in(argument.parts)
        return found


def items_of(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "list" else (node,)


def methods_in(node: Node | None) -> tuple[str, ...]:
    """The verbs that it names, as strings or as constants such as `http.MethodPost`."""
    words = (part.value.upper().removeprefix("METHOD") for part in node.walk()) if node else ()
    return tuple(word for word in words if word in VERBS)


def joined(prefix: str, path: str) -> str:
    return f"{prefix.rstrip('/')}/{path.lstrip('/')}" if prefix and path else prefix or path


def unwrapped(handler: Node) -> tuple[Node, list[Node]]:
    """`require_login(timed(show))` is `show`, behind two wrappers."""
    wrappers: list[Node] = []
    while handler.kind == "call":
        callee = handler.parts[0]
        if callee.kind == "member" and callee.value in ("bind", "as_view"):
            return callee.parts[0], wrappers
        inner = [argument for argument in handler.arguments if argument.kind == "function"]
        inner = inner or [argument for argument in handler.arguments if argument.dotted]
        if not inner:
            break
        wrappers.append(callee)
        handler = inner[-1]
    return handler, wrappers
