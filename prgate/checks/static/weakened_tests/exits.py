"""A `return`, `break` or `continue` that keeps an assertion from running, or from running for every case."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from prgate.code.tree import Node
from prgate.testing.model import TestFunction
from prgate.testing.suite import Suite

_LEAVES = {"return": "function", "break_statement": "loop", "continue_statement": "loop"}


@dataclass(frozen=True)
class _Exit:
    written: Node
    skips: frozenset[int]
    """The ids of the assertions that it can keep from running."""


class Exits:
    def __init__(self, base: Suite, old: TestFunction, head: Suite, new: TestFunction) -> None:
        self._sides = (base, old), (head, new)

    @cached_property
    def _exits(self) -> list[list[_Exit]]:
        return [list(_exits_of(*side)) for side in self._sides]

    def new_way_past(self, was: Node, now: Node) -> Node | None:
        """For an assertion, as it was written and as it is."""
        before = [way_out.written for way_out in self._exits[0] if id(was) in way_out.skips]
        after = [way_out.written for way_out in self._exits[1] if id(now) in way_out.skips]
        return after[-1] if len(after) > len(before) else None


def _exits_of(suite: Suite, function: TestFunction) -> Iterator[_Exit]:
    checks = {id(assertion.written) for assertion in suite.assertions(function)}
    checks |= {id(mark.written) for mark in suite.flow(function).marks}
    waiting: list[tuple[Node, ...]] = [(function.node,)]
    while waiting:
        path = waiting.pop()
        waiting += ((*path, part) for part in path[-1].parts)
        if path[-1].kind in _LEAVES and not _ends_a_checked_branch(path, checks):
            yield _Exit(path[-1], frozenset(map(id, _skipped(path))) & checks)


def _ends_a_checked_branch(path: tuple[Node, ...], checks: set[int]) -> bool:
    """As in `if c.wantErr { require.Error(t, err); return }`."""
    *outer, block, leave = path
    is_branch = not outer or outer[-1].kind != "loop"
    return is_branch and any(id(node) in checks for node in (block if block.kind == "block" else leave).walk())


def _skipped(path: tuple[Node, ...]) -> Iterator[Node]:
    leave = path[-1]
    for inner, outer in zip(reversed(path), reversed(path[:-1]), strict=False):
        if outer.kind == "block":
            position = next(index for index, part in enumerate(outer.parts) if part is inner)
            yield from (node for later in outer.parts[position + 1 :] for node in later.walk())
        elif outer.kind == "loop" and leave.kind != "continue_statement":
            yield from outer.walk()
        if outer.kind == _LEAVES[leave.kind] or (outer.kind, leave.kind) == ("case", "break_statement"):
            return
