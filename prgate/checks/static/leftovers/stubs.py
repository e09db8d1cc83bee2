"""Stubs and made-up data, in place of the work that a function did or should do."""

from collections.abc import Sequence
from dataclasses import replace

from prgate.checks.static.leftovers.functions import FunctionBody, function_of, only_value
from prgate.checks.static.leftovers.idleness import (
    is_idle,
    is_logging,
)
from prgate.checks.static.leftovers.made_up import made_up_data
from prgate.checks.static.leftovers.vocabulary import pattern
from prgate.code.changes import SymbolChange
from prgate.code.symbols import SymbolKind
from prgate.model.finding import Comparison, Finding, Severity
from prgate.model.wording import code

_FIX = "Do the work, or let the call fail plainly and say in the description what is missing."
# In these, a method that raises is how an abstract one is written.
_ABSTRACT_BY_RAISING = ("python", "ruby", "javascript", "typescript")


def stand_ins(change: SymbolChange, others: Sequence[SymbolChange]) -> list[Finding]:
    new, old = function_of(change.new), function_of(change.old)
    if not new or new.is_abstract or new.delegates:
        return []
    name = code(new.symbol.qualified_name)
    if old and old.does_work and new.does_nothing and not (_stored_lost_arguments(old, new) or _has_moved(old, others)):
        finding = _finding(new, "stub", f"{name} no longer does its work.", new.symbol.first_line)
        return [replace(finding, comparisons=(Comparison(new.symbol.name, old.body, new.body),))]
    if not old and _is_unfinished(new):
        return [_finding(new, "stub", f"The new {name} is a stub.", new.symbol.first_line)]
    if invented := made_up_data(new, old):
        message = f"{name} makes up {code(invented.text, 80)} in place of real data."
        return [_finding(new, "made-up-data", message, invented.line or new.symbol.first_line)]
    return []


def _finding(function: FunctionBody, rule: str, message: str, line: int) -> Finding:
    symbol = function.symbol
    identity = f"{symbol.qualified_name} {function.body}"
    return Finding(message, Severity.REVIEW, rule, symbol.path, line, symbol.source.lines[line - 1], _FIX, identity)


def _stored_lost_arguments(old: FunctionBody, new: FunctionBody) -> bool:
    """That was all it did, as with a constructor whose fields the change takes away."""
    lost = old.parameters - new.parameters
    return all(statement.kind == "assign" and statement.parts[1].dotted in lost for statement in old.statements)


def _has_moved(old: FunctionBody, others: Sequence[SymbolChange]) -> bool:
    """Most of its calls, or its whole body, now stand in other definitions that the change wrote."""
    work = {node for node in old.node.parts[1].walk() if node.kind == "call" and not is_logging(node)}
    work = work or {only_value(statement) for statement in old.statements}
    for change in others:
        if change.new and change.changes_logic and change.new.kind is SymbolKind.FUNCTION and change.old != old.symbol:
            gained = set(change.new.node.walk()) - set(change.old.node.walk() if change.old else ())
            if 2 * len(work & gained) > len(work):
                return True
    return False


def _is_unfinished(function: FunctionBody) -> bool:
    text = function.symbol.text
    says_so = bool(pattern("unfinished").search(text) or pattern("admission").search(text))
    if not function.gives_up:
        return says_so and is_idle(function.statements, function.parameters)
    may_be_abstract = function.symbol.owner and function.symbol.source.language.name in _ABSTRACT_BY_RAISING
    # A reason, such as a platform that lacks something, says that it is meant.
    has_reason = any(node.kind in ("string", "template") for node in function.gives_up.walk())
    is_bare = not has_reason or pattern("unimplemented_message").search(function.gives_up.text.partition("(")[2])
    return says_so or bool(is_bare and not may_be_abstract)
