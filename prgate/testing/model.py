"""A test and its assertions, whatever the language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Protocol

from prgate.code.tree import Node
from prgate.model.change import Tree

GONE = "(none)"


class Fate(StrEnum):
    """Why a failing assertion would not fail its test."""

    SWALLOWED = "swallowed"
    SKIPPED = "failure-skipped"
    UNREACHABLE = "unreachable"


@dataclass(frozen=True)
class Assertion:
    condition: Node
    """What must hold, as an expression: `expect(a).toBe(b)` is `a == b`. For a helper, the call."""
    written: Node
    guards: tuple[Node, ...] = ()
    """The conditions under which it is reached."""
    fate: Fate | None = None
    is_nested: bool = False
    """In a function that the test defines."""


@dataclass(frozen=True)
class Mark:
    kind: str
    """"skip", "xfail", "only" or "rerun"."""
    written: Node
    conditions: tuple[Node, ...] = ()


@dataclass(frozen=True, eq=False)
class Routine:
    """A test, or a helper or fixture beside the tests."""

    path: str
    scope: tuple[str, ...]
    """The classes or `describe` blocks around it."""
    name: str
    function: Node
    written: Node
    is_test: bool = False
    marks: tuple[Mark, ...] = ()
    """Its own, and those of the scopes around it."""
    tables: tuple[Node, ...] = ()
    """The lists of cases that it is run with."""
    is_wrapped: bool = False
    """Something other than its body, such as a fixture or a decorator, may do the checking."""

    @property
    def body(self) -> Node:
        return self.function.parts[1]

    @property
    def parameters(self) -> list[str]:
        return [part.value for part in self.function.parts[0].parts if part.value not in ("self", "cls")]


@dataclass(frozen=True, eq=False)
class Module:
    path: str
    root: Node
    dialect: "Dialect"
    routines: tuple[Routine, ...]

    @cached_property
    def tests(self) -> list[Routine]:
        return [routine for routine in self.routines if routine.is_test]

    @cached_property
    def named(self) -> Mapping[str, Sequence[Routine]]:
        found: dict[str, list[Routine]] = {}
        for routine in self.routines:
            found.setdefault(routine.name, []).append(routine)
        return found

    @cached_property
    def values(self) -> Mapping[str, Node]:
        """What the file's own top-level names are set to."""
        assignments = (node for node in self.root.parts if node.kind == "assign" and not node.value)
        return {node.parts[0].value: node.parts[1] for node in assignments if node.parts[0].kind == "name"}

    @cached_property
    def imports(self) -> Mapping[str, tuple[str, str]]:
        return imports_in(self.root.parts)


@dataclass(frozen=True)
class Loss:
    """One way in which the tests demand less, or something else, than before."""

    rule: str
    path: str
    line: int | None
    name: str
    was: str
    now: str = GONE
    is_minor: bool = False
    """A sentence is edited as the production code edits it, or an inventory grows."""


class Dialect(Protocol):
    """What one language's test frameworks look like."""

    def routines(self, path: str, root: Node) -> Iterator[Routine]: ...

    def condition(self, call: Node) -> Node | None:
        """What a call asserts, or None if it is no assertion. A call that always fails asserts `false`."""

    def mark(self, call: Node) -> Mark | None:
        """For a call that skips the running test."""

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        """Whether a handler of these types stops the assertion's failure."""

    def homes(self, module: Module, tree: Tree, imported: str | None) -> Iterable[str]:
        """The paths at which an imported module may be; for None, the files whose helpers need no import."""

    def runner_id(self, test: Routine) -> str:
        """What the test runner calls the test, within its file."""


def imports_in(nodes: Iterable[Node]) -> dict[str, tuple[str, str]]:
    """Each local name's module, and its name there."""
    imports = (node for node in nodes if node.kind == "import")
    return {name.value: (node.value, name.parts[0].value) for node in imports for name in node.parts}
