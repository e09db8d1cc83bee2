"""Stubs and made-up data, in place of the work that a function did or should do."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from prgate.checks.static.leftovers.idleness import (
    function_in,
    is_constant,
    is_idle,
    is_logging,
    is_random,
    made_up,
    statements_of,
)
from prgate.checks.static.leftovers.vocabulary import names, pattern
from prgate.code.changes import ChangedFile, SymbolChange
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node, literals_in, words_in
from prgate.model.finding import Comparison, Finding, Severity
from prgate.model.wording import code, shortened

_FIX = "Do the work, or let the call fail plainly and say in the description what is missing."
_LONGEST_SHOWN = 300
# In these, a method that raises is how an abstract one is written.
_ABSTRACT_BY_RAISING = ("python", "ruby", "javascript", "typescript")


@dataclass(frozen=True)
class _Function:
    symbol: Symbol
    node: Node

    @cached_property
    def statements(self) -> list[Node]:
        """Up to the first that always leaves."""
        statements = []
        for statement in statements_of(self.node.parts[1]):
            statements.append(statement)
            if statement.kind in ("return", "raise"):
                break
        return statements

    @cached_property
    def parameters(self) -> set[str]:
        return words_in(self.node.parts[0]) - {"self", "cls"}

    @cached_property
    def gives_up(self) -> Node | None:
        """The statement that says that it is not implemented, if it does nothing else."""
        *before, last = self.statements or [self.node]
        return last if is_idle(before) and _is_unimplemented(last) else None

    @property
    def does_nothing(self) -> bool:
        returns_its_input = all(_only_value(statement).dotted in self.parameters for statement in self.statements)
        return is_idle(self.statements) or returns_its_input or bool(self.gives_up)

    @property
    def does_work(self) -> bool:
        """Making an empty object is neither work nor a stub."""
        values = list(map(_only_value, self.statements))
        is_bare_object = len(values) == 1 and len(values[0].parts) == 1 and values[0].dotted[:1].isupper()
        return not self.does_nothing and not (is_bare_object and "." not in values[0].dotted)

    @property
    def is_abstract(self) -> bool:
        decorators = self.symbol.text[: self.node.span[0] - self.symbol.definition.start]
        return bool(pattern("abstract").search(" ".join([decorators, *(node.text for node in self.node.decorators)])))

    @property
    def delegates(self) -> bool:
        """A constructor in C# calls another before its body."""
        return bool(re.search(r"\)\s*:\s*(?:base|this)\(", self.symbol.text))

    @property
    def body(self) -> str:
        return shortened("\n".join(statement.text for statement in self.statements), _LONGEST_SHOWN) or "nothing"


def stand_ins(change: SymbolChange, file: ChangedFile) -> list[Finding]:
    new, old = _function(change.new), _function(change.old)
    if not new or new.is_abstract or new.delegates:
        return []
    name = code(new.symbol.qualified_name)
    if old and old.does_work and new.does_nothing and not _has_moved(old, file):
        finding = _finding(new, "stub", f"{name} no longer does its work.", new.symbol.first_line)
        return [replace(finding, comparisons=(Comparison(new.symbol.name, old.body, new.body),))]
    if not old and _is_unfinished(new):
        return [_finding(new, "stub", f"The new {name} is a stub.", new.symbol.first_line)]
    if invented := _admitted(new, old) or _invented(new, old):
        message = f"{name} makes up {code(invented.text, 80)} in place of real data."
        return [_finding(new, "made-up-data", message, invented.line or new.symbol.first_line)]
    return []


def _function(symbol: Symbol | None) -> _Function | None:
    node = function_in(symbol.node) if symbol and symbol.kind is SymbolKind.FUNCTION else None
    return _Function(symbol, node) if symbol and node else None


def _finding(function: _Function, rule: str, message: str, line: int) -> Finding:
    symbol = function.symbol
    identity = f"{symbol.qualified_name} {function.body}"
    return Finding(message, Severity.REVIEW, rule, symbol.path, line, symbol.source.lines[line - 1], _FIX, identity)


def _only_value(statement: Node) -> Node:
    return statement.parts[0] if statement.kind == "return" and len(statement.parts) == 1 else statement


def _is_unimplemented(statement: Node) -> bool:
    if statement.kind != "raise" and not statement.is_call("panic", "todo", "unimplemented"):
        return False
    is_named = not words_in(statement).isdisjoint(names("unimplemented"))
    return is_named or bool(pattern("unimplemented_message").search(statement.text))


def _has_moved(old: _Function, file: ChangedFile) -> bool:
    """Most of its calls, or its whole body, now stand in other definitions that the change wrote."""
    work = {node for node in old.node.parts[1].walk() if node.kind == "call" and not is_logging(node)}
    work = work or {_only_value(statement) for statement in old.statements}
    for change in file.code.symbols:
        if change.new and change.changes_logic and change.new.kind is SymbolKind.FUNCTION and change.old != old.symbol:
            gained = set(change.new.node.walk()) - set(change.old.node.walk() if change.old else ())
            if 2 * len(work & gained) > len(work):
                return True
    return False


def _is_unfinished(function: _Function) -> bool:
    text = function.symbol.text
    says_so = bool(pattern("unfinished").search(text) or pattern("admission").search(text))
    if not function.gives_up:
        return says_so and is_idle(function.statements, function.parameters)
    may_be_abstract = function.symbol.owner and function.symbol.source.language.name in _ABSTRACT_BY_RAISING
    # A reason, such as a platform that lacks something, says that it is meant.
    has_reason = any(node.kind in ("string", "template") for node in function.gives_up.walk())
    is_bare = not has_reason or pattern("unimplemented_message").search(function.gives_up.text.partition("(")[2])
    return says_so or bool(is_bare and not may_be_abstract)


def _admitted(new: _Function, old: _Function | None) -> Node | None:
    """A constant that follows a new comment which says that the real thing would be different."""
    symbol = new.symbol
    for comment in symbol.source.comments:
        is_inside = symbol.first_line <= comment.line <= symbol.last_line
        if is_inside and pattern("admission").search(comment.text) and not (old and comment.text in old.symbol.text):
            following = (node for node in _values_given(new.node) if node.line >= comment.line)
            value = next(following, None)
            if not value or not _is_next_code(symbol, comment.line, value.line):
                continue
            # An empty list is where real work starts, too.
            if is_constant(value, new.parameters) and literals_in(value):
                return value
    return None


def _is_next_code(symbol: Symbol, comment: int, line: int) -> bool:
    between = symbol.source.lines[comment : line - 1]
    return all(
        text.strip().startswith(("#", "//", "*")) or "sleep" in text.lower() or not text.strip() for text in between
    )


def _invented(new: _Function, old: _Function | None) -> Node | None:
    """Stock values or chance, where the function had real work to do: it did some, or it ignores its input."""
    had = set(old.node.walk()) if old else set()
    if old and is_idle(old.statements):
        return None
    for value in _values_given(new.node):
        clue = made_up(value) or next(filter(is_random, value.walk()), None)
        if not clue or clue in had or not _is_made_of(value, clue, new.parameters):
            continue
        if old and _replaces_a_call(new, old):
            return value
        is_fallback = any(value in set(node.walk()) for node in new.node.walk() if node.kind == "handler")
        is_whole = new.parameters and is_idle(new.statements, new.parameters) and clue.kind == "string"
        if not is_random(clue) and (is_fallback or (is_whole and not pattern("made_up_name").search(new.symbol.name))):
            return value
    return None


def _is_made_of(value: Node, clue: Node, parameters: set[str]) -> bool:
    is_named = clue.kind in ("name", "member") and clue.value not in parameters
    return (is_named and value.last_name == clue.value) or (not is_named and is_constant(value, parameters))


def _replaces_a_call(new: _Function, old: _Function) -> bool:
    before, after = ({node.dotted for node in side.node.walk() if node.kind == "call"} for side in (old, new))
    return bool(before - after) and not any(map(is_random, old.node.walk()))


def _values_given(function: Node) -> list[Node]:
    """What it returns or assigns, in order. In Rust and Ruby a block's last expression is returned."""
    values = []
    for node in function.parts[1].walk():
        if node.kind in ("return", "assign") and node.parts:
            values.append(node.parts[-1])
        elif node.kind == "block" and node.parts and not node.parts[-1].is_statement:
            values += [last for last in node.parts[-1:] if last.kind in ("list", "table", "call", "name", "number")]
    return sorted(values, key=lambda value: value.line)
