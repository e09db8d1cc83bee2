"""Access checks and validation: known by their names, or by a body that refuses callers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from prgate.checks.static.sast.habits.words import is_one_of, mentions, pattern, spelled
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.routes import Route, definition_of, handler_of
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node
from prgate.model.check import Shared

ACCESS, VALIDATION = "access check", "validation"

_DEPTH = 2
"""How many of the repository's own functions may lie between a handler and the refusal."""
_LONGEST_GUARD = 25
"""In lines."""
_LONGEST_ATTEMPT = 3
"""In statements. The first call of a longer `try` need not be what fails."""
_LONGEST_NAME = 80
_EXITING_CALLS = ("abort", "flask.abort", "redirect", "notFound", "forbidden", "unauthorized", "error", "ctx.throw")


@dataclass(frozen=True)
class Guard:
    kind: str
    name: str = field(compare=False)
    code: frozenset[Node | str]
    """A name, or each of the conditions under which the function gives up."""
    protected: tuple[Node, ...] = field(default=(), compare=False)
    """For a check that refuses nobody: the statements that run only if it passes."""
    signs_in: bool = field(default=False, compare=False)
    """It turns away strangers. Any other check may rely on one further up having done so."""

    @property
    def is_privilege(self) -> bool:
        return self.kind == ACCESS and mentions("privileges", self.name)


def named(kind: str, name: str, protected: tuple[Node, ...] = ()) -> Guard:
    return Guard(kind, name, frozenset([name]), protected, signs_in=is_one_of("access_names", name))


def named_in(nodes: Iterable[Node]) -> Iterator[Guard]:
    """Among decorators, middleware and settings, where a check need not be called and may be a string."""
    for node in nodes:
        for part in () if node.kind == "function" else node.walk():
            name = part.value.rpartition(".")[2]
            is_name = part.kind in ("name", "member") or (part.kind == "string" and "." in part.value)
            if is_name and is_one_of("access_names", name):
                yield named(ACCESS, name)
            elif part.kind == "call" and is_one_of("validation_names", part.last_name):
                yield named(VALIDATION, part.last_name)


def heading_of(definition: Node) -> list[Node]:
    """Its decorators, and a class's bases or what a function's parameters depend on."""
    heading = list(definition.decorators)
    for part in definition.parts[0].parts:
        details = (*part.decorators, part.default, part.annotation)
        heading += [part] if definition.kind == "class" else [detail for detail in details if detail]
    return heading


def checks_in(body: Node) -> Iterator[Guard]:
    """Those that the code itself shows, without following its calls."""
    for node in body.walk():
        if node.kind == "if" or (node.kind == "conditional_expression" and any(map(refuses, node.parts[1:]))):
            yield from _conditional(node)
        elif node.kind in ("block", "try"):
            yield from _refusals_by_default(node)
        elif node.kind == "function":
            yield from named_in(heading_of(node))
        elif node.kind == "call" and is_one_of("settings", node.last_name):
            yield from named_in(node.parts[1:])
        elif node.kind == "call" and is_one_of("validation_names", node.last_name):
            yield named(VALIDATION, node.last_name)
        elif node.kind == "call" and not is_one_of("questions", node.last_name):
            yield from named_in([Node("name", node.last_name)])


def _conditional(choice: Node) -> Iterator[Guard]:
    condition, then, otherwise = choice.parts
    refusing = refuses(then) or (otherwise.kind != "if" and refuses(otherwise))
    about_reply = any(mentions("client_conditions", spelled(part)) for part in condition.walk())
    name, terms = condition.text[:_LONGEST_NAME], frozenset(_alternatives(condition))
    is_about_caller = exits(then) and pattern("access_conditions").search(condition.text)
    if (refusing and not about_reply) or (is_about_caller and _is_negative(condition)):
        yield Guard(ACCESS, name, terms, signs_in=_asks_to_sign_in(choice))
    elif exits(then) and pattern("validation_conditions").search(condition.text):
        yield Guard(VALIDATION, name, terms)
    protected = () if refusing or (exits(then) and _is_negative(condition)) else then.parts or (then,)
    for part in condition.walk():
        is_check = is_one_of("access_names", part.value) or is_one_of("permission_questions", part.value)
        if part.kind in ("name", "member") and is_check and part.value != "current_user":
            yield named(ACCESS, part.value, protected)


def _refusals_by_default(node: Node) -> Iterator[Guard]:
    """`if allowed: return` before a refusal, and a call whose failure is answered with one."""
    if node.kind == "try":
        is_refused = len(node.parts[0].parts) <= _LONGEST_ATTEMPT and any(
            refuses(part.parts[1]) for part in node.parts[3:]
        )
        call = next((part for part in node.parts[0].walk() if part.kind == "call"), None)
        if call and is_refused:
            yield replace(named(ACCESS, call.last_name), signs_in=_asks_to_sign_in(node))
    elif len(node.parts) > 1 and refuses(node.parts[-1]):
        choices = [part.parts[0] for part in node.parts if part.kind == "if" and exits(part.parts[1])]
        for test in choices[-1:]:
            yield Guard(ACCESS, test.text[:_LONGEST_NAME], frozenset([test]), signs_in=_asks_to_sign_in(node.parts[-1]))


def _asks_to_sign_in(node: Node) -> bool:
    return any(
        mentions("sign_in_refusals", part.value) for part in node.walk() if not part.parts or part.kind == "member"
    )


def _alternatives(condition: Node) -> Iterator[Node]:
    if condition.is_op("or"):
        for part in condition.parts:
            yield from _alternatives(part)
    else:
        yield condition


def _is_negative(condition: Node) -> bool:
    """`if user.is_authenticated: return` sends on someone who has passed."""
    return any(
        part.is_op("not", "!=", "not in", "<", ">") or part.value in ("null", "false", "is_anonymous")
        for part in condition.walk()
    )


def statements_of(branch: Node) -> tuple[Node, ...]:
    return branch.parts if branch.kind == "block" else (branch,)


def exits(branch: Node) -> bool:
    """Flask's `abort`, and the helpers of Next.js and SvelteKit, raise."""
    last = statements_of(branch)[-1:]
    if last and last[0].kind == "if":
        return all(map(exits, last[0].parts[1:]))
    return any(node.kind in ("return", "raise") or node.dotted in _EXITING_CALLS for node in last)


def refuses(branch: Node) -> bool:
    """It answers 401 or 403, or sends the caller to sign in."""
    simple = [
        statement for statement in statements_of(branch) if statement.kind in ("return", "raise", "call", "assign")
    ]
    for node in (node for statement in simple[-3:] for node in statement.walk()):
        if node.kind in ("name", "member", "number", "string") and is_one_of("refusals", node.value[:_LONGEST_NAME]):
            return True
        if node.is_call("redirect", "Redirect", "RedirectResponse") and pattern("sign_in_pages").search(node.text):
            return True
    return False


class Guards:
    """Follows names into the repository's own definitions."""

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
                    found.append(replace(named(ACCESS, part.value), signs_in=True))
                    found += _rights_given_to(part, node)
                elif any(guard.kind == ACCESS for guard in inner):
                    own = replace(named(ACCESS, part.value), signs_in=any(guard.signs_in for guard in inner))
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
    return [named(ACCESS, name) for name in given if mentions("privileges", name)]


def _refusing(guards: list[Guard]) -> list[Guard]:
    return [guard for guard in guards if guard.kind == ACCESS and not guard.protected]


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
