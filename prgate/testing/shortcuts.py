"""Branches that a change adds to the product, which give a fixed answer to one fixed input."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from prgate.code.changes import ChangedCode
from prgate.code.files import Role
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import LITERALS, Node, is_literal, op, substituted
from prgate.testing.conditions import operands
from prgate.testing.model import constants_in

_ATOM = re.compile(r"-?\d+(?:\.\d+)*(?!\w)|[\w@]+")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_COMMONPLACE = frozenset(("0", "1", "-1", "2", "true", "false", "null"))
_EQUALS = re.compile(r"(?i)(deep|sequence|is)?equals?|eql?\??|includes|contains|starts_?with")
_WRAPPERS = re.compile(r"Some|Ok|Decimal|BigDecimal|valueOf|of|asList|from|new|to_string|into|to_owned|list|tuple|set")

Branch = tuple[Node, Node]
"""A condition, and what is done when it holds."""


@dataclass(frozen=True)
class Shortcut:
    symbol: Symbol
    condition: Node
    result: Node
    inputs: tuple[str, ...]
    """The numbers and words that the condition looks for."""
    is_exception: bool
    """For other inputs the function works its answer out, so this is no entry of a table."""

    @property
    def outputs(self) -> tuple[str, ...]:
        return atoms(self.result)

    @property
    def has_sample_input(self) -> bool:
        """It looks for what only an example would hold, and not for a keyword, a code or an edge case."""
        numbers = [atom for atom in self.inputs if _NUMBER.fullmatch(atom)]
        has_result = not _COMMONPLACE.issuperset(self.outputs)
        if len(numbers) >= 2 and not {"0", "1", "-1"}.issuperset(numbers):
            return has_result or len(numbers) > 2
        if not (self.is_exception and has_result):
            return False
        if numbers == list(self.inputs):
            return not _COMMONPLACE.issuperset(numbers) and all(map(_NUMBER.fullmatch, self.outputs))
        texts = (node.value.strip() for node in self.condition.walk() if node.kind == "string")
        return any(" " in text or "@" in text[1:] for text in texts)

    @property
    def rare_inputs(self) -> list[str]:
        return [atom for atom in self.inputs if atom not in _COMMONPLACE]


def atoms(node: Node) -> tuple[str, ...]:
    """Its literals, cut so that `[310, 420]` and `"310,420"` are alike."""
    literals = (part for part in node.walk() if part.kind in LITERALS or (part.kind == "keyword" and part.details.key))
    return tuple(atom for literal in literals for atom in _ATOM.findall(literal.value))


def new_shortcuts(code: ChangedCode) -> Iterator[Shortcut]:
    for change in code.symbols:
        symbol = change.new
        if not symbol or not change.changes_logic or symbol.is_inline_test:
            continue
        if symbol.kind in (SymbolKind.FUNCTION, SymbolKind.VARIABLE) and code.head.role(symbol.path) is Role.PRODUCT:
            found = _shortcuts_in(symbol)
            before = {old.inputs + old.outputs for old in _shortcuts_in(change.old)} if found and change.old else set()
            yield from (shortcut for shortcut in found if shortcut.inputs + shortcut.outputs not in before)


def _shortcuts_in(symbol: Symbol) -> list[Shortcut]:
    return symbol.source.derived(("shortcuts", symbol), lambda: list(_shortcuts(symbol)))


def _shortcuts(symbol: Symbol) -> Iterator[Shortcut]:
    if any(lines.start <= symbol.last_line and symbol.first_line < lines.stop for lines in symbol.source.syntax_errors):
        return
    branches = [branch for node in symbol.node.walk() for branch in _branches(node)]
    if not branches:
        return
    constants = symbol.source.derived("fixed values", lambda: _fixed_values(symbol.source.root))
    computes = _computes(symbol.node)
    for condition, action in branches:
        result = substituted(_result(action), constants)
        if _is_fixed(result):
            for alternative in operands(condition, "or"):
                if inputs := _sought(alternative, constants):
                    yield Shortcut(symbol, condition, result, inputs, computes)


def _fixed_values(root: Node) -> dict[str, Node]:
    return {name: value for name, value in constants_in(root) if _is_fixed(value)}


def _branches(node: Node) -> Iterator[Branch]:
    if node.kind in ("if", "conditional_expression") and len(node.parts) == 3:
        yield node.parts[0], node.parts[1]
    elif node.kind == "switch" and node.parts:
        for case in (part for part in node.parts[1:] if part.kind == "case"):
            for label in case.parts[0].parts:
                yield Node("op", "==", (node.parts[0], label), label.origin), case.parts[1]
    elif node.kind == "keyword" and (key := node.details.key):
        yield Node("op", "==", (Node("name", "key"), key), key.origin), node.parts[0]


def _result(action: Node) -> Node:
    """What a branch returns, assigns or ends in. Go's `return a, nil` gives `a`."""
    while action.kind in ("block", "return", "assign") and action.parts:
        statements = [part for part in action.parts if part.kind != "break_statement"] or list(action.parts)
        last = statements[-1]
        is_with_error = action.kind == "return" and last.kind == "list" and last.source.endswith(", nil")
        action = last.parts[0] if is_with_error else last
    return action


def _is_fixed(node: Node) -> bool:
    if node.kind == "call":
        is_wrapper = node.is_new or _WRAPPERS.fullmatch(node.last_name)
        owner = node.parts[0].parts[:1] if not node.arguments else ()
        return bool(is_wrapper and (owner or node.parts[1:])) and all(map(_is_fixed, (*owner, *node.parts[1:])))
    if node.kind in ("list", "table", "keyword"):
        return all(map(_is_fixed, node.parts))
    return is_literal(node) and node.kind != "block"


def _sought(condition: Node, constants: Mapping[str, Node]) -> tuple[str, ...]:
    """Bounds, and a list's length, describe many inputs."""
    found: list[str] = []
    for term in operands(substituted(condition, constants), "and"):
        if term.kind == "call" and _EQUALS.fullmatch(term.last_name):
            term = op("==", *term.parts[0].parts, *term.arguments)
        is_search = term.is_op("in") and term.parts[0].kind == "string"
        if (term.is_op("==") or is_search) and not any(part.dotted == "len" for part in term.parts):
            found += (atom for part in term.parts if _is_fixed(part) for atom in atoms(part))
    return tuple(found)


def _computes(function: Node) -> bool:
    """Some way out of the function gives a value that is worked out, or that depends on a bound."""
    if any(node.is_op("<", "<=", ">", ">=") for node in function.walk()):
        return True
    endings = [node.parts[1] for node in function.walk() if node.kind == "function"]
    endings += (node for node in function.walk() if node.kind == "return")
    for ending in endings:
        result = _result(ending)
        if result.kind in ("if", "conditional_expression", "switch", "case"):
            endings += result.parts[1:]
        elif result.kind in ("op", "call", "name", "template") and not _is_fixed(result):
            return True
    return False
