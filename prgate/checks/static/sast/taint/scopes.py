"""Modules, classes and functions, and the statements that bind each name in them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from prgate.code.source import SourceFile
from prgate.code.tree import Node

DEFAULT = "exports.default"
"""Under `exports.` stand the names that a JavaScript module offers without binding them."""

_HOLD_STATEMENTS = ("block", "if", "try", "handler", "with", "loop", "list", "sequence", "switch", "case")
_ASSIGNED_MEMBER = re.compile(r"\.([\w$#]+)(?=\s*(?::[^=\n]*)?=(?!=))")
_EXPORT = re.compile(r"(?:module\.)?exports(?:\.(\w+))?")


class Binding(NamedTuple):
    node: Node
    is_value: bool = False
    """The node is the name's value, and not a statement that sets it."""


class Namespace:
    def __init__(
        self, path: str, source: SourceFile, node: Node, parent: Namespace | None = None, name: str = ""
    ) -> None:
        self.path, self.source, self.node, self.parent, self.name = path, source, node, parent, name
        self.language = source.language.folder or source.language.name
        self.module: Namespace = parent.module if parent else self
        self._children: dict[int, Namespace] = {}

    def child(self, node: Node, name: str = "") -> Namespace:
        """An anonymous function takes the name that it is assigned to."""
        if id(node) not in self._children:
            self._children[id(node)] = Namespace(self.path, self.source, node, self, node.value or name)
        child = self._children[id(node)]
        child.name = child.name or name
        return child

    @property
    def is_class(self) -> bool:
        return self.node.kind == "class"

    @property
    def is_function(self) -> bool:
        return self.node.kind == "function"

    @property
    def owner(self) -> Namespace | None:
        """The class of a method."""
        return self.parent if self.parent and self.parent.is_class else None

    @property
    def body(self) -> Node:
        return self.node.parts[1] if self.parent else self.node

    @property
    def parameters(self) -> Sequence[Node]:
        return self.node.parts[0].parts if self.is_function else ()

    @property
    def key(self) -> tuple[str, ...]:
        """The same on both sides of a change."""
        return (*self.parent.key, self.name) if self.parent else ()

    @cached_property
    def text(self) -> str:
        return self.node.source

    @cached_property
    def bindings(self) -> Mapping[str, list[Binding]]:
        found: dict[str, list[Binding]] = {}
        for name, binding in _bindings(self.body):
            found.setdefault(name, []).append(binding)
        return found

    @cached_property
    def assigned_members(self) -> set[str]:
        """Judged by its text, which spares lowering its body."""
        return set(_ASSIGNED_MEMBER.findall(self.text))

    @cached_property
    def methods(self) -> list[Namespace]:
        found = []
        for member in self.body.parts:
            if member.kind == "function":
                found.append(self.child(member))
            elif member.kind == "assign" and member.parts[1].kind == "function":
                found.append(self.child(member.parts[1], member.parts[0].value))
        return found

    def field_assignments(self, name: str) -> Iterator[tuple[Namespace, Node]]:
        """Each value that a method of this class gives to `self.name`."""
        spellings = (f"self.{name}", f"this.{name}", f"cls.{name}")
        for method in self.methods:
            if name in method.assigned_members:
                for node in statements_in(method.body):
                    if node.kind == "assign" and node.parts[0].kind == "member" and node.parts[0].dotted in spellings:
                        yield method, node


def statements_in(node: Node) -> Iterator[Node]:
    """Without those of the functions and classes inside."""
    waiting = [node]
    while waiting:
        statement = waiting.pop()
        yield statement
        if statement.kind in _HOLD_STATEMENTS:
            waiting += reversed(statement.parts)


def bound_names(target: Node) -> Iterator[str]:
    if target.kind == "name":
        yield target.value
    elif target.kind.endswith("assignment_pattern"):
        yield from bound_names(target.parts[0])
    elif target.kind not in ("member", "index"):
        for part in target.parts:
            yield from bound_names(part)


def _bindings(body: Node) -> Iterator[tuple[str, Binding]]:
    for node in statements_in(body):
        if node.has("default") and node.kind != "keyword":
            yield DEFAULT, Binding(node, is_value=True)
        if node.kind in ("function", "class") and node.value:
            receiver = node.receiver and node.receiver.annotation
            yield f"{receiver.value}.{node.value}" if receiver else node.value, Binding(node, is_value=True)
        elif node.kind == "import":
            yield from ((name.value.partition(".")[0], Binding(node)) for name in node.parts)
        elif node.kind == "export":
            for name in node.parts:
                yield f"exports.{name.value}", Binding(Node("name", name.parts[0].value), is_value=True)
        elif node.kind == "assign":
            yield from _assigned(node)


def _assigned(assignment: Node) -> Iterator[tuple[str, Binding]]:
    target, value = assignment.parts
    if target.kind == "member" and (exported := _EXPORT.fullmatch(target.dotted)):
        yield f"exports.{exported[1] or 'default'}", Binding(value, is_value=True)
    yield from ((name, Binding(assignment)) for name in bound_names(target))
