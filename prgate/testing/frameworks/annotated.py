"""What Java, C# and Rust share: annotations say what is a test, and assertions are often chains of calls."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from prgate.code.codebase import Codebase
from prgate.code.tree import NOTHING, Node, op
from prgate.testing.conditions import negated
from prgate.testing.files import files_named
from prgate.testing.model import Assertion, Framework, Mark, TestFunction

PLATFORM = Node("name", "platform")
"""The condition of a skip that an annotation ties to a system or a version."""


@dataclass(frozen=True)
class Enclosure:
    """What the classes or modules around a function do to it."""

    names: tuple[str, ...] = ()
    annotations: tuple[Node, ...] = ()
    marks: tuple[Mark, ...] = ()
    inherits: bool = False


class AnnotatedFramework(Framework):
    SHARES_NAMES = True
    TESTS: ClassVar[re.Pattern[str]]
    """The annotations that make a test."""
    SETUPS: ClassVar[tuple[str, ...]] = ()
    INERT: ClassVar[tuple[str, ...]] = ()
    """Other annotations that check nothing."""
    TAGS: ClassVar[tuple[str, ...]] = ()

    def functions(self, root: Node) -> Iterator[TestFunction]:
        return self._within(root, Enclosure())

    def _within(self, block: Node, outer: Enclosure) -> Iterator[TestFunction]:
        for node in block.parts:
            if node.kind == "class":
                names, annotations = (*outer.names, node.value), (*outer.annotations, *node.decorators)
                yield from self._within(
                    node.parts[1], Enclosure(names, annotations, outer.marks, bool(node.parts[0].parts))
                )
            elif node.kind == "block":
                yield from self._within(node, outer)
            elif node.kind == "if":
                condition, then, otherwise = node.parts
                for branch, guard in ((then, negated(condition)), (otherwise, condition)):
                    skip = Mark("skip", Node("name", f"#if {negated(guard).text}"), (guard,))
                    yield from self._within(Node("block", parts=[branch]), replace(outer, marks=(*outer.marks, skip)))
            elif node.kind == "function" and self.is_test_code(node, outer):
                yield self._function(node, outer, block)

    def _function(self, node: Node, outer: Enclosure, block: Node) -> TestFunction:
        annotations = [found for found in (*outer.annotations, *node.decorators) if found.kind == "call"]
        is_test = self.is_test(node, outer) and bool(node.parts[1].origin or node.parts[1].parts)
        marks = [mark for annotation in annotations if (mark := self.annotation_mark(annotation))]
        rows = [row for annotation in node.decorators for row in self.rows(annotation, block)]
        known = (*self.INERT, *self.TAGS)
        names = (annotation.last_name for annotation in annotations)
        is_decorated = any(not self.TESTS.fullmatch(name) and name not in known for name in names)
        tagged = (part for annotation in annotations if annotation.is_call(*self.TAGS) for part in annotation.walk())
        return TestFunction(
            self.path,
            outer.names,
            node.value,
            node,
            node,
            is_test,
            marks=(*outer.marks, *marks),
            tables=(Node("list", parts=rows),) if rows else (),
            is_wrapped=outer.inherits or is_decorated or bool(node.parts[0].parts and not rows),
            tags=frozenset(part.value for part in tagged if part.kind in ("string", "name")) - set(self.TAGS),
            declared=tuple(found for annotation in node.decorators for found in self.declared(annotation)),
            is_setup=self.is_setup(node, outer),
            is_fixture=any(annotation.is_call("fixture") for annotation in node.decorators),
        )

    def is_test_code(self, function: Node, outer: Enclosure) -> bool:
        return True

    def is_test(self, function: Node, outer: Enclosure) -> bool:
        return any(found.kind == "call" and self.TESTS.fullmatch(found.last_name) for found in function.decorators)

    def is_setup(self, function: Node, outer: Enclosure) -> bool:
        return any(annotation.is_call(*self.SETUPS) for annotation in function.decorators)

    def annotation_mark(self, annotation: Node) -> Mark | None:
        return None

    def rows(self, annotation: Node, block: Node) -> Iterable[Node]:
        """The cases that an annotation gives, itself or by naming a neighbour in the block."""
        return ()

    def declared(self, annotation: Node) -> Iterable[Assertion]:
        return ()

    def shared_files(self, codebase: Codebase) -> Iterable[str]:
        return files_named(codebase.tree, self.source.language, self.words, self.path)


def row_of(call: Node) -> Node:
    return Node("list", "", call.parts[1:], call.origin)


def neighbour(block: Node, name: str) -> Node:
    """The body of the method, or the value of the field, that has this name."""
    for node in block.parts:
        if (node.kind, node.value) == ("function", name) or (node.kind == "assign" and node.parts[0].value == name):
            return node.parts[1]
    return NOTHING


def raises(kind: Node) -> Node:
    return op("==", Node("call", parts=[Node("name", "raised")]), kind)


def has_modifier(function: Node, *words: str) -> bool:
    return any(decorator.kind == "name" and decorator.value in words for decorator in function.decorators)


def catches_any(types: Sequence[Node], names: Sequence[str]) -> bool:
    return not types or any(kind.last_name in names for kind in types)
