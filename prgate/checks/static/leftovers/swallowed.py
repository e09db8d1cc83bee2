"""Calls whose errors reached the caller before the change, and are now dropped."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from prgate.checks.static.leftovers.idleness import function_in, is_constant, is_logging, statements_of
from prgate.checks.static.leftovers.vocabulary import names, pattern
from prgate.code.changes import ChangeKind, SymbolChange
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import FALSE, NULL, Node, literals_in, words_in
from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, listing

_DISCARDING_METHODS = ("ok", "unwrap_or_default", "unwrap_or")
_FIX = "Catch only the error that you expect, and handle it. Let any other reach the caller."


@dataclass(frozen=True)
class _Sink:
    """A place where errors end."""

    node: Node
    guarded: tuple[Node, ...]
    is_logged: bool = False
    """It logs, and hands back nothing that could pass for a result."""


def swallowed_errors(change: SymbolChange, others: Sequence[SymbolChange]) -> list[Finding]:
    old, new = change.old, change.symbol
    if not old or new.kind is SymbolKind.CLASS:
        return []
    sinks = _sinks(new)
    if not sinks:
        return []
    old_sinks = [*_sinks(old), *_fallbacks(old)]
    lost = (_exposed(old, old_sinks) - _exposed(new, sinks)) & (_silenced(sinks) - _silenced(old_sinks))
    # In Go, a function with a new signature may have no error left to give.
    if new.source.language.name == "go":
        redeclared = {other.symbol.name for other in others if other.kind is ChangeKind.SIGNATURE}
        lost = Counter(step for step in lost if step.rpartition(".")[2] not in redeclared)
    known = {sink.node for sink in old_sinks}
    for sink in sorted(sinks, key=lambda sink: (sink.is_logged, sink.node in known)):
        if silenced := [step for step in _silenced([sink]) if step in lost]:
            return [_finding(new, sink, silenced)]
    return []


def _finding(symbol: Symbol, sink: _Sink, silenced: list[str]) -> Finding:
    is_clean_up = all(pattern("clean_up").search(step.rpartition(".")[2]) for step in silenced)
    outcome = "are now only logged" if sink.is_logged else "no longer do"
    steps = listing((code(step.lstrip("."), 60) for step in silenced), most=3)
    line = sink.node.line or symbol.first_line
    return Finding(
        f"Errors from {steps} in {code(symbol.qualified_name)} used to reach the caller, and {outcome}.",
        Severity.WARN if sink.is_logged or is_clean_up else Severity.REVIEW,
        "swallowed-error",
        symbol.path,
        line,
        symbol.source.lines[line - 1],
        _FIX,
        identity=f"{symbol.qualified_name} {sink.node.text}",
    )


def _own_nodes(symbol: Symbol) -> Iterator[Node]:
    """A module's definitions are symbols of their own."""
    if symbol.kind is not SymbolKind.MODULE:
        return symbol.node.walk()
    members = {member.first_line for member in symbol.definition.members if member.declaration.kind != "variable"}
    statements = (
        part for part in symbol.node.parts if part.kind not in ("function", "class") and part.line not in members
    )
    return (node for statement in statements for node in statement.walk())


def _guarded(sinks: list[_Sink]) -> dict[int, Node]:
    """By identity, since the same call may stand both inside and outside."""
    return {id(node): node for sink in sinks for part in sink.guarded for node in part.walk()}


def _silenced(sinks: list[_Sink]) -> Counter[str]:
    return Counter(_step(node) for node in _guarded(sinks).values() if _can_fail(node))


def _can_fail(node: Node) -> bool:
    if node.kind == "call":
        return not (is_logging(node) or is_constant(node) or _is_bookkeeping(node))
    return node.kind in ("index", "raise") or node.is_op("/", "//")


def _is_bookkeeping(call: Node) -> bool:
    return call.parts[0].kind == "member" and call.is_call(*names("never_fail"))


def _step(node: Node) -> str:
    if node.kind == "call":
        return node.dotted
    return f"{node.parts[0].dotted}[...]" if node.kind == "index" else node.value or node.kind


def _exposed(symbol: Symbol, sinks: list[_Sink]) -> Counter[str]:
    guarded = _guarded(sinks)
    nodes = list(_own_nodes(symbol))
    if symbol.source.language.name in ("go", "rust"):
        # An error is a value there, which only some calls give.
        returns_error = bool({"error", "Result"} & set(symbol.definition.shape.signature))
        nodes = [checked for node in nodes for checked in _checked_calls(node, returns_error)]
    return Counter(_step(node) for node in nodes if _can_fail(node) and id(node) not in guarded)


def _checked_calls(node: Node, returns_error: bool) -> list[Node]:
    if node.kind == "assign" and any("err" in word.lower() for word in words_in(node.parts[0])):
        return [node.parts[1]]
    if node.is_call("unwrap", "expect"):
        return list(node.parts[0].parts)
    if node.kind == "try_expression":
        return list(node.walk())
    return list(node.parts[:1]) if node.kind == "return" and returns_error else []


def _sinks(symbol: Symbol) -> list[_Sink]:
    nodes = list(_own_nodes(symbol))
    retried = _retried(nodes)
    finders = _FINDERS.get(symbol.source.language.name, (_handlers, _suppressions, _promise_handlers))
    return [sink for node in nodes if id(node) not in retried for find in finders for sink in find(node)]


def _retried(nodes: list[Node]) -> set[int]:
    """What stands in a loop that is followed by an error, for when every attempt has failed."""
    blocks = (node for node in nodes if node.kind in ("block", "sequence") and node.parts)
    giving_up = (block for block in blocks if any(last.kind == "raise" for last in statements_of(block)))
    return {id(node) for block in giving_up for loop in block.parts if loop.kind == "loop" for node in loop.walk()}


def _catch_alls(node: Node) -> Iterator[Node]:
    if node.kind == "try":
        for handler in node.parts[3:]:
            caught = handler.parts[0].parts
            if not caught or any(kind.last_name in names("broad_errors") for kind in caught):
                yield handler


def _fallbacks(symbol: Symbol) -> Iterator[_Sink]:
    """Handlers that do something else instead. The caller never saw those errors either."""
    for node in _own_nodes(symbol):
        for handler in _catch_alls(node):
            leaving = [part for part in handler.walk() if part.kind in ("raise", "return")]
            if not any(part.kind == "raise" or _tells_of_failure(part) for part in leaving):
                yield _Sink(handler, (node.parts[0],))


def _handlers(node: Node) -> Iterator[_Sink]:
    for handler in _catch_alls(node):
        yield from _if_silent(handler, handler.parts[1], node.parts[0])
    # Returning from `finally` discards whatever error was on its way.
    if node.kind == "try" and any(statement.kind == "return" for statement in statements_of(node.parts[2])):
        yield _Sink(node, (node.parts[0],))


def _suppressions(node: Node) -> Iterator[_Sink]:
    if node.kind == "with":
        for item in node.parts[0].parts:
            if item.is_call("suppress") and not words_in(item).isdisjoint(names("broad_errors")):
                yield _Sink(node, node.parts[1:])


def _promise_handlers(node: Node) -> Iterator[_Sink]:
    if node.is_call("catch") and len(node.arguments) == 1 and node.parts[0].kind == "member":
        callback, promise = node.arguments[0], node.parts[0].parts[0]
        if callback.kind == "function":
            yield from _if_silent(node, callback.parts[1], promise)
        elif pattern("logging").search(callback.dotted):
            yield _Sink(node, (promise,), is_logged=True)


def _blank_assignments(node: Node) -> Iterator[_Sink]:
    """Go's `value, _ := f()` and Rust's `let _ = f()`."""
    if node.kind == "assign" and node.parts[1].kind == "call":
        target, value = node.parts
        last = target.parts[-1] if target.kind == "list" and target.parts else target
        if last.value == "_":
            yield _Sink(node, (value,))


def _bare_calls(node: Node) -> Iterator[_Sink]:
    # The functions that it is given check their own errors.
    if node.kind == "call" and node.is_statement and not function_in(node):
        yield _Sink(node, (node,))


def _ignored_checks(node: Node) -> Iterator[_Sink]:
    """Go's `if err != nil { return nil }`."""
    if node.kind not in ("block", "sequence"):
        return
    for earlier, check in pairwise(node.parts):
        if earlier.kind == "assign" and check.kind == "if" and check.parts[0].is_op("!="):
            checked, other = check.parts[0].parts
            if other == NULL and "err" in checked.value.lower() and checked.value in words_in(earlier.parts[0]):
                yield from _if_silent(check, check.parts[1], earlier.parts[1])


def _discarding_methods(node: Node) -> Iterator[_Sink]:
    if node.is_call(*_DISCARDING_METHODS) and node.parts[0].kind == "member" and all(map(is_constant, node.arguments)):
        yield _Sink(node, node.parts[0].parts)


def _if_silent(place: Node, body: Node, guarded: Node) -> Iterator[_Sink]:
    """The body tells nobody of the failure: it at most logs, and goes on with a value that looks sound."""
    statements = list(statements_of(body))
    others = [statement for statement in statements if not is_logging(statement)]
    values = [statement.parts[1] if statement.kind == "assign" else statement for statement in others]
    if all(map(is_constant, values)) and not any(map(_tells_of_failure, others)):
        returned = [value for statement in others if statement.kind == "return" for value in statement.parts]
        passes_for_result = any(value not in (NULL, FALSE) for value in returned)
        yield _Sink(place, (guarded,), is_logged=len(others) < len(statements) and not passes_for_result)


def _tells_of_failure(node: Node) -> bool:
    return any(map(pattern("failure_words").search, (*literals_in(node), *words_in(node))))


_FINDERS = {"go": (_blank_assignments, _bare_calls, _ignored_checks), "rust": (_blank_assignments, _discarding_methods)}
