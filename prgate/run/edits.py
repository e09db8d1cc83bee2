"""The parts of a change that can be undone one at a time."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from prgate.code.changes import ChangedFile, SymbolChange, changed_code
from prgate.code.files import Role
from prgate.code.parsing import parse
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.change import Change, FileChange, Hunk
from prgate.model.check import CheckContext
from prgate.run.bytecode import date_by_content
from prgate.run.copy import Copy
from prgate.run.workspace import Workspace
from prgate.system import copies

_SIMILAR_LINES = 0.6
_MOST_LINES_SPLIT = 8
_LONGEST_LINE = 300


@dataclass(frozen=True)
class UndoableEdit:
    """One hunk, or with none, a whole file."""

    file: FileChange
    hunk: Hunk | None = None

    @property
    def line(self) -> int:
        return self.hunk.new_start if self.hunk else 0

    def undone(self, change: Change) -> bytes:
        """The file at head, with the hunk's old lines."""
        assert self.hunk
        old = (change.base_tree.read(self.file.paths[0]) or b"").split(b"\n")
        new = (change.head_tree.read(self.file.path) or b"").split(b"\n")
        start, old_start = self.hunk.new_start - 1, self.hunk.old_start - 1
        new[start : start + len(self.hunk.added)] = old[old_start : old_start + len(self.hunk.removed)]
        return b"\n".join(new)

    def holds(self, other: "UndoableEdit") -> bool:
        lines = max(len(self.hunk.added), 1) if self.hunk else 0
        return self.file == other.file and self.line <= other.line < self.line + lines


@contextlib.contextmanager
def head_without(workspace: Workspace, edit: UndoableEdit) -> Iterator[Copy]:
    with workspace.copy("head", () if edit.hunk else edit.file.paths) as copy:
        if edit.hunk and edit.file.new:
            is_executable = edit.file.new.mode.endswith("755")
            copies.write(copy.folder, edit.file.path, edit.undone(workspace.change), is_executable)
            date_by_content(copy.folder, edit.file.path)
        yield copy


def hunks_of(file: FileChange) -> list[Hunk]:
    if not (file.old and file.old.is_regular and file.new and file.new.is_regular):
        return []
    return [hunk for hunk in file.hunks if "".join((*hunk.added, *hunk.removed)).strip()]


def logic_edits(context: CheckContext) -> dict[UndoableEdit, Symbol | None]:
    """The edits to code that the product already had, each with its symbol at head where the language has symbols."""

    def find() -> dict[UndoableEdit, Symbol | None]:
        files = (file for file in changed_code(context.change).files if file.language and file.role is Role.PRODUCT)
        return dict(found for file in files for found in _logic_edits(context.change, file))

    return context.shared.get("logic edits", find)


def _logic_edits(change: Change, file: ChangedFile) -> Iterator[tuple[UndoableEdit, Symbol | None]]:
    edited = [symbol for symbol in file.symbols if symbol.changes_logic and symbol.old and symbol.new]
    hunks = [line for hunk in hunks_of(file.diff) for line in _line_by_line(hunk)]
    for hunk in hunks:
        edit = UndoableEdit(file.diff, hunk)
        if file.tier < 2:
            if _words(hunk.removed) != _words(hunk.added):
                yield edit, None
        elif touched := _touched(edited, file, hunk):
            is_alone = len(hunks) == 1
            if symbol := next((symbol for symbol in touched if is_alone or _alters(change, edit, symbol)), None):
                yield edit, symbol


def _line_by_line(hunk: Hunk) -> list[Hunk]:
    """Neighbouring lines that were each retouched are separate edits, or a fix would vouch for the line below it."""
    pairs = list(zip(hunk.removed, hunk.added, strict=False))
    if len(hunk.removed) != len(hunk.added) or len(pairs) > _MOST_LINES_SPLIT:
        return [hunk]
    if not all(_is_retouched(old, new) for old, new in pairs):
        return [hunk]
    return [Hunk(hunk.old_start + n, (old,), hunk.new_start + n, (new,)) for n, (old, new) in enumerate(pairs)]


def _is_retouched(old: str, new: str) -> bool:
    has_same_indent = old.removesuffix(old.lstrip()) == new.removesuffix(new.lstrip())
    likeness = SequenceMatcher(None, old.strip()[:_LONGEST_LINE], new.strip()[:_LONGEST_LINE]).ratio()
    return has_same_indent and likeness >= _SIMILAR_LINES


def _words(lines: Iterable[str]) -> list[str]:
    return [word for line in lines for word in line.split()]


def touches(hunk: Hunk, change: SymbolChange) -> bool:
    sides = ((change.new, hunk.new_start, hunk.added), (change.old, hunk.old_start, hunk.removed))
    return any(
        symbol and lines and symbol.first_line < start + len(lines) and start <= symbol.last_line
        for symbol, start, lines in sides
    )


def _touched(edited: Iterable[SymbolChange], file: ChangedFile, hunk: Hunk) -> list[Symbol]:
    """The innermost first."""
    touched = [change.symbol for change in edited if change.symbol.path == file.path and touches(hunk, change)]
    return sorted(touched, key=lambda symbol: symbol.last_line - symbol.first_line)


def _alters(change: Change, edit: UndoableEdit, symbol: Symbol) -> bool:
    """False for an edit to a comment, a type or the layout, in a symbol whose logic changes elsewhere."""
    source = symbol.source
    undone = parse(source.frontend.decode(edit.undone(change)), source.language.name, symbol.path)
    if symbol.kind is SymbolKind.MODULE:
        origins = {imported.local: (imported.module, imported.name) for imported in source.imports}
        if any(origins.get(old.local, (old.module, old.name)) != (old.module, old.name) for old in undone.imports):
            return True
    namesakes = (other for other in undone.definitions if other.qualified_name == symbol.qualified_name)
    return all(other.shape.tokens != symbol.definition.shape.tokens for other in namesakes)
