"""The parts of a change that are compared: each function at the top of a file or of a class, and each route."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from prgate.checks.static.sast.defences.recognition import Recogniser, Sign, is_handwritten
from prgate.checks.static.sast.defences.spelling import Spelled, pieces_in
from prgate.checks.static.sast.edits import EditedFile, EditedSide
from prgate.code.tree import Node


class EditedUnit:
    def __init__(self, recogniser: Recogniser, file: EditedFile, name: str, nodes: Sequence[Node]) -> None:
        self.recogniser, self.file, self.name, self.nodes = recogniser, file, name, nodes

    @property
    def imported(self) -> set[str]:
        return set(self.recogniser.codebase.imports(self.file.path))

    def _pieces(self, is_wanted: Callable[[Node], bool]) -> list[Spelled]:
        imports, top = self.recogniser.codebase.imports(self.file.path), (self.file.source.root,)
        return [piece for node in self.nodes for piece in pieces_in(node, imports, is_wanted, top)]

    @cached_property
    def changed(self) -> list[Spelled]:
        return self._pieces(self.file.affects)

    @cached_property
    def signs(self) -> list[Sign]:
        """On its changed lines."""
        return list(self.recogniser.signs(self.changed, self.file.path))

    @cached_property
    def all_signs(self) -> list[Sign]:
        lines = self.file.source.lines
        pieces = self._pieces(lambda node: is_handwritten(lines[node.line - 1]))
        return list(self.recogniser.signs(pieces, self.file.path))

    @cached_property
    def words(self) -> set[str]:
        return {word for node in self.nodes for word in names_in(node)}

    @cached_property
    def changed_words(self) -> set[str]:
        return {use.value for node in self.nodes for use in _uses(node) if self.file.affects(use)}

    def holds(self, wanted: Node) -> bool:
        return any(wanted in node.walk() for node in self.nodes)

    def is_related_to(self, other: "EditedUnit") -> bool:
        """A defence may move to a caller, a callee or a constant."""
        return self is other or self._names(other) or other._names(self)

    def _names(self, other: "EditedUnit") -> bool:
        return not self.words.isdisjoint(other.name.split("."))


def names_in(node: Node) -> set[str]:
    return {use.value for use in _uses(node)}


def _uses(node: Node) -> Iterator[Node]:
    """Declaring a parameter is no use of it."""
    if node.kind in ("name", "member"):
        yield node
    for part in node.parts[1:] if node.kind == "function" else node.parts:
        yield from _uses(part)


def units_of(side: EditedSide, other: EditedSide) -> Iterator[EditedUnit]:
    found = [(file, _named_nodes(file)) for file in map(_handwritten, side.files.values())]
    defined = {name.rpartition(".")[2] for _, named in found for name in named}
    only_here = {name for name in defined if not any(name in file.source.text for file in other.files.values())}
    recogniser = Recogniser(side.codebase, only_here)
    for file, named in found:
        yield from (EditedUnit(recogniser, file, name, nodes) for name, nodes in named.items())


def _handwritten(file: EditedFile) -> EditedFile:
    lines = zip(file.lines, file.affected_lines(), strict=False)
    return replace(file, lines=[number for number, line in lines if is_handwritten(line)])


def _named_nodes(file: EditedFile) -> dict[str, list[Node]]:
    named: dict[str, list[Node]] = {}
    for statement in file.source.root.parts if file.lines else ():
        owner = f"{statement.value}." if statement.kind == "class" else ""
        for node in filter(file.affects, statement.parts[1].parts if owner else (statement,)):
            named.setdefault(owner + _name(node), []).append(node)
    return named


def _name(node: Node) -> str:
    """A route's registration goes by its path."""
    if node.kind == "assign":
        return node.parts[0].dotted
    if node.kind == "call":
        return " ".join((node.dotted, *(given.value for given in node.arguments[:1] if given.kind == "string")))
    return node.value if node.kind == "function" else ""
