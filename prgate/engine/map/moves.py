"""What went from one place to another with no edit."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from prgate.code.changes import ChangedCode, ChangeKind
from prgate.code.symbols import SymbolKind
from prgate.engine.map.lines import SortedLine
from prgate.model.map import LineKind, Move

# Shorter runs of equal lines happen by chance.
_BLOCK_LINES = 8
_MOST_NAMES = 50


def moves(code: ChangedCode, lines: Sequence[SortedLine]) -> tuple[Move, ...]:
    """Also marks the `lines` that moved between files without definitions."""
    names: dict[tuple[str, str], list[str]] = {pair: [] for pair in _mark_moved_blocks(lines)}
    for file in code.files:
        if file.diff.status == "renamed":
            names.setdefault((file.diff.paths[0], file.path), [])
    # The names that a reviewer knows come first.
    for change in sorted(code.symbols, key=lambda change: (change.symbol.is_inline_test, bool(change.symbol.owner))):
        if change.kind is ChangeKind.MOVED and change.old and change.symbol.kind is not SymbolKind.MODULE:
            names.setdefault((change.old.path, change.symbol.path), []).append(change.symbol.qualified_name)
    return tuple(Move(*pair, tuple(moved[:_MOST_NAMES]), len(moved)) for pair, moved in names.items())


def _mark_moved_blocks(lines: Sequence[SortedLine]) -> Iterator[tuple[str, str]]:
    """Only between files of one type: within a file, the order of lines may be the very change."""
    in_files = [line for line in lines if isinstance(line.part, str) and line.kind is LineKind.LOGIC]
    sources: dict[tuple[str, ...], list[Sequence[SortedLine]]] = defaultdict(list)
    for block in _blocks([line for line in in_files if not line.is_added]):
        sources[_content(block)].append(block)
    if not sources:
        return
    for block in _blocks([line for line in in_files if line.is_added]):
        candidates = sources.get(_content(block), [])
        if source := next((found for found in candidates if found[0].path != block[0].path), None):
            # What was removed once cannot have moved to two places.
            candidates.remove(source)
            for line in (*source, *block):
                line.kind, line.part = LineKind.MOVED, None
            yield source[0].path, block[0].path


def _blocks(lines: Sequence[SortedLine]) -> Iterator[Sequence[SortedLine]]:
    for _, group in groupby(lines, key=lambda line: line.path):
        own = list(group)
        yield from (own[start : start + _BLOCK_LINES] for start in range(len(own) - _BLOCK_LINES + 1))


def _content(block: Sequence[SortedLine]) -> tuple[str, ...]:
    return posixpath.splitext(block[0].path)[1], *(line.code.rstrip() for line in block)
