"""Which pieces of code are defences, and against what."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from prgate.checks.static.sast.defences.spelling import Spelled, pieces_in
from prgate.code.codebase import Codebase
from prgate.code.symbols import Symbol
from prgate.code.tree import Node
from prgate.system.data import bundled

ANY = "any"
CLEANER, TEST, SETTING, REASON = "cleaners", "tests", "settings", "reasons"
SAFE_WAY, HAZARD = "safe_ways", "hazards"

_DEEPEST_HELPER = 3
_LONGEST_HELPER = 4000
_LONGEST_LINE = 1000
"""Beyond it, code is minified: its names say nothing, and placing each of its nodes is slow."""


class Sign(NamedTuple):
    """A defence or a hazard."""

    kind: str
    role: str
    piece: Spelled


def is_handwritten(line: str) -> bool:
    return len(line) <= _LONGEST_LINE


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    kinds = bundled("defences.yml")["kinds"].items()
    return [(kind, role, re.compile(text)) for kind, roles in kinds for role, text in roles.items()]


def kinds_named_by(names: Collection[str]) -> list[str]:
    patterns = bundled("defences.yml")["data_names"].items()
    return [kind for kind, pattern in patterns if any(re.search(pattern, name) for name in names)]


class Recogniser:
    """For one side of a change."""

    def __init__(self, codebase: Codebase, only_here: Collection[str]) -> None:
        """`only_here` names the functions that the other side lacks. Their bodies are read whatever their names."""
        self.codebase, self._only_here = codebase, only_here
        self._defended: dict[tuple[str, int], set[str]] = {}

    def signs(self, pieces: Iterable[Spelled], path: str, depth: int = 0) -> Iterator[Sign]:
        for piece in pieces:
            spelled = [Sign(kind, role, piece) for kind, role, pattern in _patterns() if pattern.search(piece.spelling)]
            specific = [sign for sign in spelled if sign.kind != ANY]
            if not specific and self._may_be_helper(piece.node):
                kinds = (self.defended_by(piece.node, path, depth) or set()) - {ANY}
                specific = [Sign(kind, _role_of_helper(piece), piece) for kind in sorted(kinds)]
            yield from specific or spelled

    def _may_be_helper(self, node: Node) -> bool:
        name = node.last_name if node.kind == "call" else ""
        return bool(name and (name in self._only_here or re.search(bundled("defences.yml")["helpers"], name)))

    def defended_by(self, call: Node, path: str, depth: int = 0) -> set[str] | None:
        """The kinds that the body of one of the repository's own functions defends. None where it is not read."""
        symbol = self._callee(call, path) if depth < _DEEPEST_HELPER else None
        if not symbol or len(symbol.text) > _LONGEST_HELPER:
            return None
        source, key = self.codebase.source(symbol.path), (symbol.path, symbol.first_line)
        if not all(map(is_handwritten, source.lines[symbol.first_line - 1 : symbol.last_line])):
            return None

        def is_inside(node: Node) -> bool:
            return node.line <= symbol.last_line and symbol.first_line <= node.last_line

        if key not in self._defended:
            self._defended[key] = set()
            pieces = pieces_in(source.root, self.codebase.imports(symbol.path), is_inside)
            signs = self.signs(pieces, symbol.path, depth + 1)
            self._defended[key] = {sign.kind for sign in signs if sign.role not in (SAFE_WAY, HAZARD)}
        return self._defended[key]

    def _callee(self, call: Node, path: str) -> Symbol | None:
        owner, _, name = call.dotted.rpartition(".")
        if owner in ("self", "this", "cls"):
            return next((symbol for symbol in self.codebase.symbols(path) if symbol.name == name), None)
        return self.codebase.resolve(path, call.dotted)


def _role_of_helper(call: Spelled) -> str:
    """A cleaner's result is used as data."""
    holder = next(node for node in reversed(call.around) if not node.is_op("not", "and", "or", "==", "!="))
    gives_an_error = holder.kind == "assign" and holder.parts[0].value == "err"
    return TEST if gives_an_error or holder.kind in ("block", "if", "assert") else CLEANER
