"""The lines of logic that a change writes, leaving out those that it only moves or indents."""

from collections import Counter
from dataclasses import dataclass

from prgate.code.changes import ChangedFile, changed_code
from prgate.code.files import Role
from prgate.code.source import SourceFile
from prgate.code.symbols import Symbol
from prgate.model.change import Change


@dataclass(frozen=True)
class WrittenSource:
    path: str
    source: SourceFile
    lines: frozenset[int]
    symbols: tuple[Symbol, ...]
    """Those whose logic is new or edited."""


def product_files(change: Change) -> list[ChangedFile]:
    """Those to which the change adds code."""
    files = (file for file in changed_code(change).files if file.diff in change.written and file.language)
    written = (file for file in files if file.diff.opaque or any(hunk.added for hunk in file.diff.hunks))
    return [file for file in written if file.role is Role.PRODUCT and not file.is_inert]


def written_sources(change: Change, files: list[ChangedFile]) -> list[WrittenSource]:
    head = changed_code(change).head
    removed = Counter(line.text.strip() for file in files for line in file.diff.removed_lines())
    sources = []
    for file in files:
        symbols = [edit.symbol for edit in file.symbols if edit.changes_logic and edit.new]
        lines = set()
        for line in file.diff.added_lines():
            if removed[line.text.strip()]:
                removed[line.text.strip()] -= 1
            elif head.symbol_at(file.path, line.number) in symbols:
                lines.add(line.number)
        if lines:
            own = tuple(symbol for symbol in symbols if symbol.path == file.path)
            sources.append(WrittenSource(file.path, head.source(file.path), frozenset(lines), own))
    return sources
