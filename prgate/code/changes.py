"""A change as code: its two sides, its files and its changed symbols. Every check asks here."""

import threading
import weakref
from collections.abc import Sequence
from dataclasses import dataclass

from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import Role, language_of
from prgate.code.symbol_changes import ChangeKind, SymbolChange, symbol_changes
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.change import Change, FileChange
from prgate.model.check import Shared

__all__ = ["ChangeKind", "ChangedCode", "ChangedFile", "SymbolChange", "changed_code"]


@dataclass(frozen=True)
class ChangedFile:
    diff: FileChange
    code: "ChangedCode"

    @property
    def path(self) -> str:
        return self.diff.path

    @property
    def _side(self) -> Codebase:
        return self.code.head if self.diff.new else self.code.base

    @property
    def language(self) -> str | None:
        """None for what does not run, render or deploy. Unlike `language_of`, it knows scripts and templates."""
        language = self._side.language(self.path)
        return language.name if language else None

    @property
    def tier(self) -> int:
        """How deeply it was read: 0 with no language, and 1 where its changed code could not be parsed."""
        language = self._side.language(self.path)
        if not language:
            return 0
        return 1 if self.unread else language.tier

    @property
    def role(self) -> Role:
        return self._side.role(self.path)

    @property
    def unread(self) -> str | None:
        """Why a parser that it has could not read its changed code. Syntax errors elsewhere do not matter."""
        language = self._side.language(self.path)
        if not language or language.tier < 2 or not (self.diff.hunks or self.diff.opaque):
            return None
        if not (self.diff.new and self.diff.new.is_regular):
            return None
        try:
            errors = self.code.head.source(self.path).syntax_errors
        except UnreadableError as error:
            return str(error)
        hiding = (lines for lines in errors if self.diff.opaque or _touches(self.diff, lines))
        return next((f"line {lines.start} could not be parsed" for lines in hiding), None)

    @property
    def no_symbols(self) -> str | None:
        """For source code whose changed symbols are not known, the reason."""
        if self.tier != 1 or not self.diff.new or not language_of(self.path):
            return None
        return self.unread or f"the definitions of {self.language} are not read"

    @property
    def symbols(self) -> Sequence[SymbolChange]:
        """Those that are in it, or that left it."""
        return self.code.symbols_in(self.diff.paths)

    @property
    def is_inert(self) -> bool:
        """Only comments, types or formatting changed. Below tier 2, only white space."""
        if self.diff.opaque or self.diff.status == "renamed":
            return False
        if self.tier >= 2:
            return all(map(_is_inert, self.symbols))
        removed, added = self.diff.removed_lines(), self.diff.added_lines()
        return [word for line in removed for word in line.text.split()] == [
            word for line in added for word in line.text.split()
        ]


class ChangedCode:
    def __init__(self, change: Change) -> None:
        self.base = Codebase(change.base_tree, change.paths)
        self.head = Codebase(change.head_tree, change.paths)
        self.files = tuple(ChangedFile(diff, self) for diff in change.files)
        self._by_path = {path: file for file in self.files for path in file.diff.paths}
        self._known = Shared()

    def file(self, path: str) -> ChangedFile | None:
        """By its path on either side."""
        return self._by_path.get(path)

    @property
    def symbols(self) -> Sequence[SymbolChange]:
        """By path and line."""
        return self._known.get("symbols", self._symbol_changes)

    @property
    def new_public_symbols(self) -> Sequence[Symbol]:
        """The functions and classes that the product offers at head, and did not offer under that name before."""
        return [
            change.symbol
            for change in self.symbols
            if change.new
            and change.symbol.kind in (SymbolKind.FUNCTION, SymbolKind.CLASS)
            and change.symbol.is_public
            and not change.symbol.is_inline_test
            and not (change.old and change.old.is_public and change.old.name == change.symbol.name)
            and self.head.role(change.symbol.path) is Role.PRODUCT
        ]

    def symbols_in(self, paths: Sequence[str]) -> Sequence[SymbolChange]:
        by_path = self._known.get("symbols by path", self._symbols_by_path)
        return list(dict.fromkeys(change for path in paths for change in by_path.get(path, ())))

    def _symbol_changes(self) -> Sequence[SymbolChange]:
        # A head that cannot be parsed at all has no symbols, and the base's would all look removed.
        readable = [file.diff for file in self.files if not file.diff.new or self.head.symbols(file.path)]
        return symbol_changes(self.base, self.head, readable)

    def _symbols_by_path(self) -> dict[str, list[SymbolChange]]:
        by_path: dict[str, list[SymbolChange]] = {}
        for change in self.symbols:
            for path in {change.symbol.path, (change.old or change.symbol).path}:
                by_path.setdefault(path, []).append(change)
        return by_path


_OPEN: dict[int, ChangedCode] = {}
_OPENING = threading.Lock()


def changed_code(change: Change) -> ChangedCode:
    """The same object for as long as the change lives."""
    with _OPENING:
        if id(change) not in _OPEN:
            _OPEN[id(change)] = ChangedCode(change)
            weakref.finalize(change, _OPEN.pop, id(change))
        return _OPEN[id(change)]


def _is_inert(change: SymbolChange) -> bool:
    sides = (symbol for symbol in (change.old, change.new) if symbol)
    is_erased = not change.changes_logic and not any(symbol.definition.shape.tokens for symbol in sides)
    return is_erased or change.kind is ChangeKind.INERT


def _touches(diff: FileChange, lines: range) -> bool:
    return any(
        hunk.new_start < lines.stop and lines.start < hunk.new_start + max(len(hunk.added), 1) for hunk in diff.hunks
    )
