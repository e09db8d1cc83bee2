"""What stands around a place in a file."""

from dataclasses import dataclass

from prgate.code.source import SourceFile
from prgate.code.tree import Node


@dataclass(frozen=True)
class Location:
    nodes: tuple[Node, ...]
    """From the top of the file to the smallest node that covers the place."""

    @property
    def node(self) -> Node:
        return self.nodes[-1]

    @property
    def function(self) -> Node | None:
        return next((node for node in reversed(self.nodes[:-1]) if node.kind == "function"), None)

    @property
    def function_name(self) -> str:
        """Its own, or the one that it is assigned to."""
        for holder, node in zip(reversed(self.nodes[:-2]), reversed(self.nodes[1:-1]), strict=True):
            if node.kind == "function":
                assigned = holder.parts[0].last_name if holder.kind == "assign" else ""
                return node.value or (holder.value if holder.kind == "keyword" else assigned)
        return ""

    @property
    def in_statement(self) -> tuple[Node, ...]:
        """The innermost statement, and the nodes from there on."""
        blocks = [index for index, node in enumerate(self.nodes[:-1]) if node.kind == "block" and node.origin]
        return self.nodes[blocks[-1] + 1 :] if blocks else self.nodes

    @property
    def statement(self) -> Node:
        return self.in_statement[0]

    @property
    def call(self) -> Node | None:
        """The nearest one around it in its statement."""
        return next((node for node in reversed(self.in_statement[:-1]) if node.kind == "call"), None)


def locate(source: SourceFile, start: int, end: int) -> Location:
    return Location((source.root, *_below(source.root, start, end)))


def _below(node: Node, start: int, end: int) -> tuple[Node, ...]:
    for part in node.parts:
        first, last = part.span
        if part.origin is None:
            if inner := _below(part, start, end):
                return (part, *inner)
        elif first <= start and end <= last:
            return (part, *_below(part, start, end))
        elif start < first and part.kind in ("function", "class") and (inner := _below(part.parts[2], start, end)):
            return inner
    return ()
