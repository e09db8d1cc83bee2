"""What only a diff shows: a check that a function has lost, and a new route without its neighbours' guard."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from prgate.checks.static.sast.definitions import branches, exits
from prgate.checks.static.sast.module import Module, Unit
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.syntax import (
    CALLS,
    FUNCTIONS,
    Node,
    arguments,
    callee,
    decorators,
    function_name,
    last_name,
    literal,
    parameters,
    receiver,
    tokens,
)
from prgate.model.change import FileChange
from prgate.model.finding import Finding, Severity
from prgate.system.data import bundled

ACCESS_REMOVED = "access-check-removed"
VALIDATION_REMOVED = "validation-removed"
UNGUARDED_ROUTE = "unguarded-route"

_FILE = "this file"
_ROUTE_METHODS = r"(?i)(route|api_route|websocket|get|post|put|patch|delete|all|any|handle|handlefunc|path)"
_ROUTE_HINT = _ROUTE_METHODS + r"""(<|\(\s*(\w?["'`]|#|/))"""


@dataclass(frozen=True)
class Guard:
    rule: str
    name: str
    code: str


@dataclass(frozen=True)
class Holder:
    """A function, a route, a class or a module: whatever a guard can protect."""

    name: str
    node: Node
    guards: tuple[Guard, ...]
    router: str = ""
    """For a route: the object on which it is registered."""


def _word(name: str) -> str:
    pattern: str = bundled("semgrep/access.yml")[name]
    return pattern


def _guards(text: str) -> Iterator[Guard]:
    """Named checks, wherever they stand: decorators, middleware, dependencies and calls."""
    code = re.sub(r"""(?s)('''|\"\"\").*?\1|/\*.*?\*/|(["'`])(?:\\.|(?!\2)[^\\\n])*\2|(?:#|//)[^\n]*""", " ", text)
    for found in re.finditer(r"(?<!def )(?<!function )(?<!func )(?<!class )\b[A-Za-z_]\w+", code):
        rule = _rule_named(found[0])
        if rule == ACCESS_REMOVED or (rule and code.startswith("(", found.end())):
            yield Guard(rule, found[0], found[0])


@lru_cache(maxsize=10_000)
def _rule_named(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")
    if re.fullmatch(_word("access_names"), words):
        return ACCESS_REMOVED
    return VALIDATION_REMOVED if re.fullmatch(_word("validation_names"), words) else ""


def _refusals(function: Node) -> Iterator[Guard]:
    """Conditions under which the function gives up."""
    hints = (_word(name) for name in ("refusals", "access_conditions", "validation_conditions"))
    may_refuse = any(re.search(hint, function.text) for hint in hints)
    for statement in function.find(("if_statement",), hint="if") if may_refuse else ():
        way = branches(statement)[0]
        if way.body and exits(way.body):
            condition = way.facts[-1].condition.bare.text
            name = " ".join(condition.split())[:80]
            if re.search(_word("refusals"), way.body.text) or re.search(_word("access_conditions"), condition):
                yield Guard(ACCESS_REMOVED, name, tokens(condition))
            elif re.search(_word("validation_conditions"), condition):
                yield Guard(VALIDATION_REMOVED, name, tokens(condition))


def _route(call: Node) -> tuple[str, str] | None:
    """The router and the route's name, for a call or a decorator that registers one."""
    function, given = callee(call), arguments(call)
    owner, path = receiver(function), literal(given[0]) if given else None
    is_registering = (call.parent and call.parent.kind == "decorator") or len(given) > 1
    if path is None or not is_registering or not re.fullmatch(_ROUTE_METHODS, last_name(function)):
        return None
    if call.parent and call.parent.kind == "decorator":
        return owner.text if owner else "", path
    is_server = call.module.language != "python" and owner and re.search(_word("routers"), owner.text)
    return (owner.text, f"{last_name(function).upper()} {path}") if owner and is_server and "/" in path else None


def _holders(unit: Unit) -> Iterator[Holder]:
    owner = "".join(re.findall(r"\bclass\s+(\w+)", unit.heading)[-1:])
    inherited = tuple(_guards(unit.heading))
    routes = [(call, found) for call in unit.node.find(CALLS, hint=_ROUTE_HINT) if (found := _route(call))]
    for call, (router, name) in routes:
        if call.parent and call.parent.kind != "decorator":
            yield Holder(name, call, (*_guards(call.text), *_refusals(call)), router)
    for function in (function for function in unit.functions if function_name(function)):
        marks = decorators(function)
        route = next(
            (found for mark in marks for call in mark.children if call.kind in CALLS and (found := _route(call))), None
        )
        text = " ".join(node.text for node in (*marks, function))
        name = f"{owner}.{function_name(function)}".lstrip(".")
        is_view = [node.text for node in parameters(function)][:1] == ["request"] and "views" in unit.module.path
        router = (route[0] or owner or "app") if route else "views" if is_view and name[0] != "_" else ""
        yield Holder(name, function, (*inherited, *_guards(text), *_refusals(function)), router)
    if not unit.is_function and not routes and "import" not in unit.node.kind and "require(" not in unit.text:
        yield Holder(owner or _FILE, unit.node, (*inherited, *_guards(unit.text)))


def _guards_by_name(units: Iterable[Unit]) -> dict[str, Holder]:
    merged: dict[str, Holder] = {}
    for holder in (holder for unit in sorted(units, key=lambda unit: unit.start) for holder in _holders(unit)):
        first = merged.setdefault(holder.name, holder)
        if first is not holder:
            merged[holder.name] = Holder(first.name, first.node, first.guards + holder.guards, first.router)
    return merged


def access_findings(
    files: Iterable[FileChange], base: Program, head: Program, before: set[Unit], after: set[Unit]
) -> Iterator[Finding]:
    for file in files:
        old = base.module(file.old.path) if file.old else None
        new = head.module(file.new.path) if file.new else None
        if old and new and not new.is_test:
            was = _guards_by_name(unit for unit in old.units if unit in before)
            now = _guards_by_name(unit for unit in new.units if unit in after)
            yield from _removed(was, now, new, head)
            yield from _unguarded([holder for name, holder in now.items() if holder.router and name not in was], old)


def _removed(was: dict[str, Holder], now: dict[str, Holder], module: Module, head: Program) -> Iterator[Finding]:
    """A check that is reworded, or moved into a function that is now called, is still there."""
    everywhere, before = (set(side[_FILE].guards if _FILE in side else ()) for side in (now, was))
    reported: set[Guard] = set()
    for name, old in sorted(was.items(), key=lambda item: len(item[1].node.text)):
        new = now.get(name) or _still_there(name, old, module)
        if new is None:
            continue
        lost, gained = set(old.guards) - set(new.guards), set(new.guards) - set(old.guards)
        if lost and new.node.kind in FUNCTIONS:
            gained |= set(_called_guards(new.node, old.node, head))
        gained |= everywhere - before
        lost = {guard for guard in lost - reported if not any(_makes_up_for(guard, other) for other in gained)}
        for rule in sorted({guard.rule for guard in lost})[:1]:
            reported |= lost
            guard = max(
                (guard for guard in lost if guard.rule == rule), key=lambda guard: (len(guard.name), guard.name)
            )
            kind, cwe = ("access check", 862) if rule == ACCESS_REMOVED else ("validation", 20)
            subject = "This file" if name == _FILE else f"`{name}`"
            message = f"{subject} no longer has the {kind} `{guard.name}`."
            yield _finding(message, rule, new, cwe, "Put it back, or say in the description what replaces it.")


def _makes_up_for(lost: Guard, gained: Guard) -> bool:
    is_weaker = re.search(_word("privileges"), lost.name) and re.fullmatch(_word("signed_in"), gained.name)
    return gained.rule == lost.rule and not is_weaker and not re.search(_word("weaker"), gained.name)


def _still_there(name: str, old: Holder, module: Module) -> Holder | None:
    """A file or a class that has lost a whole statement, such as the one that installs a middleware."""
    found = re.search(r"\S" if name == _FILE else rf"\bclass\s+{re.escape(name)}\b", module.text)
    is_setting = re.search(_word("settings"), old.node.text) and old.node.kind not in FUNCTIONS
    return Holder(name, module.at(*found.span()), ()) if found and is_setting else None


def _called_guards(function: Node, earlier: Node, head: Program) -> Iterator[Guard]:
    for call in function.find(CALLS):
        if not re.search(rf"\b{re.escape(last_name(callee(call)))}\b", earlier.text):
            for target in head.targets(call):
                yield from (*_guards(function_name(target)), *_guards(target.text), *_refusals(target))


def _unguarded(added: list[Holder], old: Module) -> Iterator[Finding]:
    bare = [route for route in added if not _access(route) and not _is_public(route)]
    routes = [holder for unit in old.units for holder in _holders(unit) if holder.router] if bare else []
    for route in bare:
        neighbours = [other for other in routes if other.router == route.router and not _is_public(other)]
        guarded = [other for other in neighbours if _access(other)]
        if guarded and len(guarded) * 3 >= len(neighbours) * 2:
            usual = Counter(name for other in guarded for name in _access(other)).most_common(1)[0][0]
            count = f"{len(guarded)} of the {len(neighbours)} routes" if len(neighbours) > 1 else "the route"
            message = f"The new route `{route.name}` has no access check, unlike {count} beside it (`{usual}`)."
            fix = "Guard it as its neighbours are, or say in the description why it is public."
            yield _finding(message, UNGUARDED_ROUTE, route, 862, fix)


def _access(holder: Holder) -> list[str]:
    return list(dict.fromkeys(guard.name for guard in holder.guards if guard.rule == ACCESS_REMOVED))


def _is_public(route: Holder) -> bool:
    return bool(re.search(_word("public_routes"), route.name))


def _finding(message: str, rule: str, holder: Holder, cwe: int, fix: str) -> Finding:
    module, line = holder.node.module, holder.node.line
    return Finding(
        message,
        Severity.REVIEW,
        rule=rule,
        path=module.path,
        line=line,
        source=module.lines[line - 1],
        fix=fix,
        identity=message if rule != UNGUARDED_ROUTE else holder.name,
        cwe=(cwe,),
    )
