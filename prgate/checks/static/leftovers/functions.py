"""A function, as far as it matters whether it does any work."""

import re
from dataclasses import dataclass
from functools import cached_property

from prgate.checks.static.leftovers.idleness import (
    function_in,
    is_idle,
    statements_of,
)
from prgate.checks.static.leftovers.vocabulary import names, pattern
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node, words_in
from prgate.model.wording import shortened

_LONGEST_SHOWN = 300


@dataclass(frozen=True)
class FunctionBody:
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
        returns_its_input = all(only_value(statement).dotted in self.parameters for statement in self.statements)
        return is_idle(self.statements) or returns_its_input or bool(self.gives_up)

    @property
    def does_work(self) -> bool:
        """Making an empty object is neither work nor a stub, and nor is refusing every call."""
        if [statement.kind for statement in self.statements] == ["raise"]:
            return False
        values = list(map(only_value, self.statements))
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


def function_of(symbol: Symbol | None) -> FunctionBody | None:
    node = function_in(symbol.node) if symbol and symbol.kind is SymbolKind.FUNCTION else None
    return FunctionBody(symbol, node) if symbol and node else None


def only_value(statement: Node) -> Node:
    return statement.parts[0] if statement.kind == "return" and len(statement.parts) == 1 else statement


def _is_unimplemented(statement: Node) -> bool:
    if statement.kind != "raise" and not statement.is_call("panic", "todo", "unimplemented"):
        return False
    is_named = not words_in(statement).isdisjoint(names("unimplemented"))
    return is_named or bool(pattern("unimplemented_message").search(statement.text))
