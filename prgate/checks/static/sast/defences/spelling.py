"""The pieces of some code, spelled as policies/defences.yml expects."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from prgate.code.frontend import Import
from prgate.code.tree import Node

_COMPARISONS = ("==", "!=", "in", "not in")
_LONGEST_OPERAND = 80
_LONGEST_STRING = 600
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class Spelled(NamedTuple):
    node: Node
    spelling: str
    around: tuple[Node, ...]
    """The nodes that hold it, the outermost first."""

    @property
    def function(self) -> Node | None:
        return next((node for node in reversed(self.around) if node.kind == "function"), None)


def pieces_in(
    node: Node, imports: Mapping[str, Import], is_wanted: Callable[[Node], bool], around: tuple[Node, ...] = ()
) -> Iterator[Spelled]:
    if node.origin and not is_wanted(node):
        return
    if spelling := _spelled(node, imports, around):
        yield Spelled(node, spelling, around)
    for part in node.parts:
        yield from pieces_in(part, imports, is_wanted, (*around, node))


def _spelled(node: Node, imports: Mapping[str, Import], around: tuple[Node, ...]) -> str:
    if node.kind == "call":
        return f"{_qualified(node.dotted, imports)}({', '.join(map(_brief, _operands(node)))})"
    if node.is_op(*_COMPARISONS) or (node.kind == "member" and node.value.startswith(("is_", "ipv4_"))):
        return f"?{_brief(node)}"
    if node.kind == "keyword" and node.parts:
        return f"{node.value}={_brief(node.parts[0])}"
    if node.kind == "assign":
        return f"{node.parts[0].last_name}={_brief(node.parts[1])}"
    # A string that stands alone is a docstring, and a tag quotes its template's values.
    is_used = around and around[-1].kind != "block" and not around[-1].has("tagged")
    return f'"{node.value[:_LONGEST_STRING]}"' if node.kind in ("string", "template") and is_used else ""


def _operands(call: Node) -> tuple[Node, ...]:
    """`/a/.test(x)` has its pattern first, as `re.match("a", x)` does."""
    callee, *given = call.parts
    is_on_pattern = callee.kind == "member" and callee.parts[0].is_regex
    return (callee.parts[0], *given) if is_on_pattern else tuple(given)


def _brief(node: Node) -> str:
    return "" if node.kind == "function" else node.text[:_LONGEST_OPERAND]


def _qualified(dotted: str, imports: Mapping[str, Import]) -> str:
    first, dot, rest = dotted.partition(".")
    found = imports.get(first)
    # A relative module's name says nothing of what its functions do.
    if found and not found.module.startswith((".", "@", "~", "#", "$")):
        module = found.module.removeprefix("node:").rpartition("/")[2]
        first = module if found.name in ("", "default") else f"{module}.{found.name}"
    return _WORD_START.sub("_", f"{first}{dot}{rest}").lower()
