"""What a test's assertions are about, traced back through its variables, its fixtures and its set-up."""

from collections.abc import Iterator, Mapping

from prgate.code.tree import Node
from prgate.testing.model import TestFunction
from prgate.testing.suite import Suite

_STEPS = 3


def traced(node: Node, values: Mapping[str, Node], steps: int = _STEPS) -> Node:
    """With each name, and each field such as `self.cart`, replaced by what it was set to."""
    if node.kind in ("name", "member") and node.dotted in values and steps:
        return traced(values[node.dotted], values, steps - 1)
    return node.with_parts(traced(part, values, steps) for part in node.parts)


def known_values(suite: Suite, test: TestFunction) -> dict[str, Node]:
    """A function is left under its name, so that a call of it stays a call."""
    values = {**suite.values(test), **suite.provided(test), **suite.flow(test).values}
    return {name: value for name, value in values.items() if value.kind != "function" and not _is_import(value)}


def calls_examined(condition: Node) -> Iterator[Node]:
    """The outermost calls that the test's author wrote. Those that only make their arguments are left out."""
    waiting = [condition]
    while waiting:
        node = waiting.pop()
        if node.kind == "call" and node.origin and node.dotted != "len":
            yield node
        else:
            waiting += node.parts


def _is_import(value: Node) -> bool:
    return any(node.dotted in ("require", "import") for node in value.walk())
