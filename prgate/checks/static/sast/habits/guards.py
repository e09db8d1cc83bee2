"""The guards of a route or a function, followed into the repository's own definitions."""

from collections.abc import Iterable
from dataclasses import replace

from prgate.checks.static.sast.habits.conditions import Guard, checks_in, heading_of, named
from prgate.checks.static.sast.habits.words import is_one_of, mentions
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.routes import Route, definition_of, handler_of
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node
from prgate.model.check import Shared

_DEPTH = 2
"""How many of the repository's own functions may lie between a handler and the refusal."""
_LONGEST_GUARD = 25
"""In lines."""


class Guards:
    """For one side of a change."""

    def __init__(self, codebase: Codebase) -> None:
        self._codebase = codebase
        self._known: dict[tuple[Symbol, int], list[Guard]] = {}
        self.derived = Shared()
        """For what the rules work out about this side of the change."""

    def before(self, path: str, nodes: Iterable[Node], depth: int = _DEPTH) -> list[Guard]:
        """Among what runs before a handler. One with a name of its own is known by that name."""
        found: list[Guard] = []
        for node in nodes:
            if node.kind == "function":
                found += self.inside(path, node, depth)
                continue
            for part in (part for part in node.walk() if part.kind in ("name", "member")):
                symbol = definition_of(self._codebase, path, part.dotted) if depth else None
                # However long a line of base classes is, it is no distance.
                inner = self.of(symbol, depth - (symbol.kind is not SymbolKind.CLASS)) if symbol else []
                is_middleware = not symbol and part.dotted == node.dotted and is_one_of("middleware_names", part.value)
                if (is_middleware or is_one_of("access_names", part.value)) and not (symbol and _does_nothing(symbol)):
                    found.append(replace(named(part.value), signs_in=True))
                    found += _rights_given_to(part, node)
                elif inner:
                    own = replace(named(part.value), signs_in=any(guard.signs_in for guard in inner))
                    found += [own, *(guard for guard in inner if guard.is_privilege)]
        return found

    def inside(self, path: str, function: Node, depth: int = _DEPTH) -> list[Guard]:
        """The function's own checks, and those of what it calls."""
        found = list(checks_in(function))
        for dotted in dict.fromkeys(node.dotted for node in function.walk() if node.kind == "call" and depth):
            found += self.called(path, dotted, depth)
        return found

    def called(self, path: str, dotted: str, depth: int = _DEPTH) -> list[Guard]:
        symbol = definition_of(self._codebase, path, dotted)
        if symbol is None or symbol.kind is SymbolKind.CLASS:
            return []
        # A long function is no mere guard, so what it calls in turn is not followed.
        is_short = symbol.last_line - symbol.first_line < _LONGEST_GUARD
        return self.of(symbol, depth - 1 if is_short else 0)

    def of(self, symbol: Symbol, depth: int) -> list[Guard]:
        if (symbol, depth) not in self._known:
            # Classes may refer to each other.
            self._known[symbol, depth] = []
            self._known[symbol, depth] = [guard for guard in self._of(symbol, depth) if not guard.protected]
        return self._known[symbol, depth]

    def _of(self, symbol: Symbol, depth: int) -> list[Guard]:
        node = node_of(symbol)
        if node.kind == "function":
            return self.inside(symbol.path, node, depth) + self.before(symbol.path, heading_of(node), depth)
        if node.kind != "class":
            return self.before(symbol.path, node.parts[-1:], depth) + self.inside(symbol.path, node, depth)
        members = node.parts[1].parts
        settings = [member.parts[1] for member in members if member.kind == "assign"]
        hooks = [member for member in members if is_one_of("guarding_methods", member.value)]
        return self.before(symbol.path, [*heading_of(node), *settings, *hooks], depth)

    def of_route(self, path: str, route: Route) -> tuple[list[Guard], list[Guard] | None]:
        """The access checks before the handler, and those inside it: None if it cannot be found."""
        before = self.before(path, route.guards)
        inside = None
        if route.function and route.function.kind == "function":
            inside = self.inside(path, route.function.parts[1])
        elif symbol := handler_of(self._codebase, path, route):
            inside = self.of(symbol, _DEPTH)
        return _refusing(before), None if inside is None else _refusing(inside)


def _rights_given_to(guard: Node, node: Node) -> list[Guard]:
    """`Permission`, in `signedIn(Permission.MANAGE)`."""
    calls = (call for call in node.walk() if call.kind == "call" and call.parts[0] is guard)
    given = (part.value for call in calls for argument in call.parts[1:] for part in argument.walk())
    return [named(name) for name in given if mentions("privileges", name)]


def _refusing(guards: list[Guard]) -> list[Guard]:
    return [guard for guard in guards if not guard.protected]


def node_of(symbol: Symbol) -> Node:
    """For `const name = () => ...`, the function."""
    try:
        node = symbol.node
    except UnreadableError:
        return Node("block")
    is_named_function = node.kind in ("assign", "keyword") and node.parts[-1].kind == "function"
    return node.parts[-1] if is_named_function else node


def _does_nothing(symbol: Symbol) -> bool:
    """All that it does is call what it was given."""
    node = node_of(symbol)
    if node.kind != "function" or heading_of(node):
        return False
    nodes = list(node.walk())
    given = {part.value for inner in nodes if inner.kind == "function" for part in inner.parts[0].parts} | {"wraps"}
    calls = (part for part in nodes if part.kind == "call")
    is_plain = all(part.kind not in ("if", "raise", "assert", "op", "try", "member") for part in nodes)
    return is_plain and all(call.dotted in given for call in calls)
