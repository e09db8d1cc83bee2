"""A test and its assertions, whatever the language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from prgate.code.codebase import Codebase
from prgate.code.source import SourceFile
from prgate.code.tree import NOTHING, Node


class Masking(StrEnum):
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
    masking: Masking | None = None
    is_nested: bool = False
    """In a function that the test defines."""


@dataclass(frozen=True)
class Mark:
    kind: str
    """"skip", "xfail", "only" or "rerun"."""
    written: Node
    conditions: tuple[Node, ...] = ()


@dataclass(frozen=True, eq=False)
class TestFunction:
    """A test, or a helper, fixture or set-up function beside the tests."""

    path: str
    scope: tuple[str, ...]
    """The classes or `describe` blocks around it."""
    name: str
    node: Node
    written: Node
    is_test: bool = False
    marks: tuple[Mark, ...] = ()
    """Its own, and those of the scopes around it."""
    tables: tuple[Node, ...] = ()
    """The lists of cases that it is run with."""
    is_wrapped: bool = False
    """Something other than its body, such as a fixture or a decorator, may do the checking."""
    tags: frozenset[str] = frozenset()
    """The marks, categories or metadata by which a runner's settings can leave it out."""
    declared: tuple[Assertion, ...] = ()
    """What an annotation asserts, as `#[should_panic]` does."""
    is_setup: bool = False
    """It runs before, after or around every test of its scope."""
    is_fixture: bool = False
    """A test that names it gets its result."""
    is_predicate: bool = False
    """It returns whether a check holds, for its caller to assert."""
    why_not_run: str = ""
    """For a test whose runner reports a pass without running its body."""

    @property
    def body(self) -> Node:
        return self.node.parts[1]

    @property
    def parameters(self) -> list[str]:
        return [part.value for part in self.node.parts[0].parts if part.value not in ("self", "cls")]

    @cached_property
    def names(self) -> set[str]:
        """The plain names in its body."""
        return {node.value for node in self.body.walk() if node.kind == "name"}

    def encloses(self, other: "TestFunction") -> bool:
        return self.scope == other.scope[: len(self.scope)]


class Framework:
    """What one language's test frameworks look like, in one file."""

    MARKER: ClassVar[re.Pattern[str] | None] = None
    """What makes any file hold tests, where runners go by annotations and not by file names."""
    DEFINITION: ClassVar[str] = r"([\w$]+)"
    """Finds each name that a file may define a helper under, so that other files need no parsing."""
    GROUPS: ClassVar[tuple[str, ...]] = ()
    """Calls that are named like assertions, and only run the assertions inside them."""
    RETURNS_LAST_VALUE: ClassVar[bool] = False
    HAS_MUTABLE_STRINGS: ClassVar[bool] = False
    SHARES_NAMES: ClassVar[bool] = False
    """A name may belong to another file without an import."""

    def __init__(self, path: str, source: SourceFile) -> None:
        self.path, self.source = path, source

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.source.text))

    def functions(self, root: Node) -> Iterator[TestFunction]:
        raise NotImplementedError

    def condition(self, call: Node) -> Node | None:
        """What a call asserts, or None if it is no assertion. A call that always fails asserts `false`."""
        raise NotImplementedError

    def mark(self, call: Node) -> Mark | None:
        """For a call that skips the running test."""
        return None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        """Whether a handler of these types stops the assertion's failure."""
        return False

    def hands_over_tester(self, call: Node) -> bool:
        """The callee gets the means to fail the test, as with Go's `t`."""
        return False

    def fails_on_error(self, node: Node) -> bool:
        """It is there to get a value, and fails the test if there is none, as Rust's `unwrap` does."""
        return False

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        """The files whose helpers and set-up this one gets without an import."""
        return ()

    def runner_id(self, test: TestFunction) -> str:
        """What the test runner calls the test, within its file."""
        return ".".join((*test.scope, test.name))


@dataclass(frozen=True, eq=False)
class TestFile:
    path: str
    root: Node
    framework: Framework
    functions: tuple[TestFunction, ...]
    unread: tuple[range, ...] = ()
    """The lines of its syntax errors, and of the functions that hold one."""

    @cached_property
    def tests(self) -> list[TestFunction]:
        return [function for function in self.functions if function.is_test]

    @cached_property
    def setups(self) -> list[TestFunction]:
        return [function for function in self.functions if function.is_setup]

    @cached_property
    def named(self) -> Mapping[str, Sequence[TestFunction]]:
        found: dict[str, list[TestFunction]] = {}
        for function in self.functions:
            found.setdefault(function.name, []).append(function)
        return found

    @cached_property
    def values(self) -> Mapping[str, Node]:
        """What the names at the top of the file, and of its classes, are set to."""
        return dict(constants_in(self.root))

    def defines(self, name: str) -> bool:
        return name in self.named or name in self.values


def constants_in(block: Node) -> Iterator[tuple[str, Node]]:
    for node in block.parts:
        if node.kind in ("class", "block"):
            yield from constants_in(node)
        elif node.kind == "assign" and not node.value and node.parts[0].kind == "name" and node.parts[1] is not NOTHING:
            yield node.parts[0].value, node.parts[1]
