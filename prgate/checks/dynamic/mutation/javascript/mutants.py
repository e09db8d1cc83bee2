"""The small breaks that can be made to the changed lines, without those that no test could be expected to notice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.checks.dynamic.mutation.tally import Mutant, in_turns, shown
from prgate.code.spans import Span, span_of
from prgate.code.symbols import SymbolKind
from prgate.code.tree import Node

_OPERATORS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "&&": "||",
    "||": "&&",
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
}
_EQUALITIES = {"===": "!==", "!==": "===", "==": "!=", "!=": "=="}
# Between two operands, with the brackets and casts that belong to neither.
_OPERATOR = re.compile(r"[\w\s()!.]*?([<>=!&|+*/-]+)[\s()]*")
_LOGGING = re.compile(r"(?:^|\.)(?:console|log|logger|debug)(?:\.\w+)?$", re.IGNORECASE)
# Numbers that tune a program without changing its answers.
_TUNING = re.compile(r"timeout|sleep|delay|interval|(?:chunk|buffer|batch)_?size", re.IGNORECASE)

Replacement = tuple[Span, str]


@dataclass(frozen=True)
class JavaScriptMutant(Mutant):
    expression: Span
    """It is reached whenever this is evaluated."""


def mutants_of(sources: Iterable[WrittenSource]) -> list[JavaScriptMutant]:
    return in_turns(dict.fromkeys(mutant for source in sources for mutant in _mutants(source)))


def _mutants(written: WrittenSource) -> Iterator[JavaScriptMutant]:
    text = written.source.text
    symbols = (symbol for symbol in written.symbols if symbol.kind in (SymbolKind.FUNCTION, SymbolKind.VARIABLE))
    for node, parent in (found for symbol in symbols for found in _walk(symbol.node, symbol.node)):
        for evaluated, ((start, end), new) in _replacements(node, parent, text):
            line = text.count("\n", 0, start) + 1
            if line in written.lines and (expression := span_of(evaluated)):
                was, now = (shown(text, start, end, middle) for middle in (text[start:end], new))
                yield JavaScriptMutant(written.path, line, start, end, new, was, now, expression)


def _walk(node: Node, parent: Node) -> Iterator[tuple[Node, Node]]:
    name = node.parts[0].dotted if node.kind == "assign" and node.parts[1].kind == "number" else node.value
    is_tuning = node.kind in ("assign", "keyword") and _TUNING.search(name)
    if not is_tuning and not _only_logs(node):
        yield node, parent
        for part in _parts_that_matter(node):
            yield from _walk(part, node)


def _parts_that_matter(node: Node) -> tuple[Node, ...]:
    """What is thrown is a message, and what a timer is given beyond its callback is a delay."""
    if node.kind == "raise":
        return ()
    return node.parts[:2] if node.is_call("setTimeout", "setInterval") else node.parts


def _only_logs(node: Node) -> bool:
    if node.kind == "if":
        statements = [statement for branch in node.parts[1:] for statement in _statements(branch)]
        return bool(statements) and all(map(_only_logs, statements))
    return node.kind == "call" and not node.dotted.startswith("Math.") and bool(_LOGGING.search(node.dotted))


def _statements(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "block" else (node,)


def _replacements(node: Node, parent: Node, text: str) -> Iterator[tuple[Node, Replacement]]:
    """Each with the expression that it takes effect in."""
    if node.kind == "op" and len(node.parts) == 2:
        is_condition = parent.kind == "if" and parent.parts[0] is node
        yield from ((node, swap) for swap in _swapped_operator(node, text, is_condition))
    if node.kind == "raise" and node.parts and (span := span_of(node)):
        yield node.parts[0], (span, ";")
    for part, new in _rewritten(node, parent):
        if span := span_of(part):
            yield part, (span, new)


def _swapped_operator(node: Node, text: str, is_condition: bool) -> Iterator[Replacement]:
    """Negating a whole condition would show nothing that forcing it does not."""
    left, right = map(span_of, node.parts)
    found = _OPERATOR.fullmatch(text, left[1], right[0]) if left and right else None
    if found and (new := (_OPERATORS if is_condition else _OPERATORS | _EQUALITIES).get(found[1])):
        yield found.span(1), new


def _rewritten(node: Node, parent: Node) -> Iterator[tuple[Node, str]]:
    if node.kind in ("if", "conditional_expression") and node.parts[0].kind != "constant":
        yield from ((node.parts[0], "true"), (node.parts[0], "false"))
    elif node.kind == "return" and node.parts and node.parts[0].kind not in ("constant", "number", "string"):
        yield node.parts[0], "undefined"
    elif node.is_op("not") and parent.kind != "if":
        yield node, f"!{node.source}"
    elif node.kind == "number" and node.value.lstrip("-").isdigit() and not node.source.endswith("n"):
        yield node, str(int(node.value) + 1)
    elif node.kind == "constant" and node.value != "null":
        yield node, "false" if node.value == "true" else "true"
    elif node.kind == "string" and node.source[:1] in "\"'" and (parent.kind == "return" or parent.is_op("==", "!=")):
        yield node, '""' if node.value else '"x"'
    elif node.is_statement and node.kind in ("call", "assign") and node.dotted != "super":
        yield node, "void 0"
