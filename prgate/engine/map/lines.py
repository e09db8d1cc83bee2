"""Sorts every changed line: what kind of line it is, and which part of the change it belongs to."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from prgate.code.bare_lines import bare_lines, import_lines
from prgate.code.changes import ChangedCode, ChangedFile, ChangeKind, SymbolChange
from prgate.code.codebase import Codebase
from prgate.code.files import Role
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.change import Line
from prgate.model.map import LineKind
from prgate.policy.globs import matches
from prgate.system.data import bundled

_BY_ROLE = {
    Role.TEST: LineKind.TESTS,
    Role.VENDORED: LineKind.GENERATED,
    Role.GENERATED: LineKind.GENERATED,
    Role.DOCUMENTATION: LineKind.DOCUMENTATION,
    Role.EXAMPLE: LineKind.DOCUMENTATION,
}
# Comparing two bodies takes quadratic time.
_LONGEST_COMPARED = 2000
# Nobody reads more one by one.
_MOST_DEFINITIONS = 1000
_MOST_DEFINITIONS_ON_A_LINE = 20

Part = SymbolChange | str
"""What becomes an entry: a changed definition, or a file by its path."""


@dataclass(slots=True)
class SortedLine:
    path: str
    """Of the changed file, also for a line that was removed from it under an earlier name."""
    number: int
    is_added: bool
    code: str
    """Without comments."""
    kind: LineKind
    part: Part | None = None


def is_migration(path: str) -> bool:
    return matches(path, bundled("map.yml")["migrations"])


def sorted_lines(code: ChangedCode) -> list[SortedLine]:
    changes = {symbol: change for change in code.symbols for symbol in (change.old, change.new) if symbol}
    lines: list[SortedLine] = []
    for file in code.files:
        if not _is_outlined(file):
            lines += _as_text(file)
            continue
        removed = list(_by_definition(_Side(file, code.base, is_head=False), list(file.diff.removed_lines()), changes))
        added = list(_by_definition(_Side(file, code.head, is_head=True), list(file.diff.added_lines()), changes))
        _keep_replacements_together(file, removed, added)
        lines += [*removed, *added]
    by_part: dict[Part | None, list[SortedLine]] = defaultdict(list)
    for line in lines:
        by_part[line.part].append(line)
    for part, own in by_part.items():
        if isinstance(part, SymbolChange):
            _set_apart_what_only_moved(part, own, code)
    return lines


def _is_outlined(file: ChangedFile) -> bool:
    """Whether its definitions tell its changed lines apart. A component's are only those of its script."""
    is_mechanical = file.role in _BY_ROLE and all(change.kind is not ChangeKind.MOVED for change in file.symbols)
    if file.tier < 2 or is_mechanical or len(file.symbols) > _MOST_DEFINITIONS:
        return False
    sides = ((file.code.base, file.diff.old), (file.code.head, file.diff.new))
    outlines = (codebase.symbols(entry.path) for codebase, entry in sides if entry)
    return all(symbols and not symbols[0].source.is_embedded and not _is_minified(symbols) for symbols in outlines)


def _is_minified(symbols: Sequence[Symbol]) -> bool:
    return max(Counter(symbol.first_line for symbol in symbols).values()) > _MOST_DEFINITIONS_ON_A_LINE


def _as_text(file: ChangedFile) -> Iterator[SortedLine]:
    by_role = _BY_ROLE.get(file.role)
    reindented = set() if by_role else _reindented(file)
    for is_added, changed in ((False, file.diff.removed_lines()), (True, file.diff.added_lines())):
        for line in changed:
            is_inert = not line.text.strip() or (is_added, line.number) in reindented
            kind = by_role or (LineKind.INERT if is_inert else LineKind.LOGIC)
            yield SortedLine(file.path, line.number, is_added, line.text, kind, None if by_role else file.path)


def _reindented(file: ChangedFile) -> set[tuple[bool, int]]:
    """The lines of either side that keep their place and their words. Settings files have no language."""
    diff = file.diff
    if not (diff.old and diff.new and diff.hunks) or file.language in (
        None,
        *bundled("map.yml")["indentation_matters"],
    ):
        return set()
    old, new = file.code.base.tree.text(diff.old.path) or "", file.code.head.tree.text(diff.new.path) or ""
    old_lines, new_lines = old.split("\n"), new.split("\n")
    if max(len(old_lines), len(new_lines)) > _LONGEST_COMPARED:
        return set()
    matcher = difflib.SequenceMatcher(None, [line.strip() for line in old_lines], [line.strip() for line in new_lines])
    blocks = matcher.get_matching_blocks()
    pairs = ((was + offset, now + offset) for was, now, size in blocks for offset in range(size))
    shifted = ((was, now) for was, now in pairs if old_lines[was] != new_lines[now])
    return {side for was, now in shifted for side in ((False, was + 1), (True, now + 1))}


@dataclass(frozen=True)
class _Side:
    file: ChangedFile
    codebase: Codebase
    is_head: bool

    @property
    def path(self) -> str:
        return self.file.path if self.is_head else self.file.diff.paths[0]


def _by_definition(side: _Side, changed: Sequence[Line], changes: dict[Symbol, SymbolChange]) -> Iterator[SortedLine]:
    if not changed:
        return
    file, symbols = side.file, side.codebase.symbols(side.path)
    bare, imports = bare_lines(symbols[0].source), import_lines(symbols[0].source)
    owners = _owners(symbols, bare)
    is_read_whole = is_migration(file.path) or not file.diff.new
    by_role, imports_kind = _BY_ROLE.get(file.role), _kind_of_imports(file)
    for line in changed:
        code = bare[line.number - 1] if line.number <= len(bare) else line.text
        owner = owners.get(line.number, symbols[0])
        if line.number in (owner.first_line, owner.last_line) and code.strip(" \t;,") not in owner.text:
            owner = _edited_at(line.number, symbols, changes) or owner
        change = changes.get(owner)
        part: Part | None = None
        if change and _only_moves(change, file.code):
            kind = LineKind.MOVED
        elif by_role or owner.is_inline_test:
            kind = by_role or LineKind.TESTS
        elif line.number in imports and owner.kind is SymbolKind.MODULE and not _is_about_imports(change):
            kind = imports_kind
        elif change and _is_an_entry(change):
            kind = _kind_within(change, code)
            part = file.path if is_read_whole else _with_its_class(change, side.codebase, owner, changes)
        elif not code.strip() or (change and not _follows_a_rename(change)):
            kind = LineKind.INERT
        else:
            # Its definition is the same on both sides, or differs only by a name that was changed elsewhere.
            kind = LineKind.MOVED
        yield SortedLine(file.path, line.number, side.is_head, code, kind, part)


def _is_about_imports(module: SymbolChange | None) -> bool:
    """Imports are a module's own change where they rebind a name, or where nothing else explains them."""
    if not module or not module.changes_logic:
        return False
    return module.symbol.definition.shape.tokens == (module.old.definition.shape.tokens if module.old else ())


def _with_its_class(
    change: SymbolChange, codebase: Codebase, member: Symbol, changes: dict[Symbol, SymbolChange]
) -> SymbolChange:
    """The fields of a new class are read with it, and so is every member of one that is gone."""
    owner = codebase.symbol_named(member.path, member.owner)
    whole = changes.get(owner) if owner else None
    if not owner or not whole or whole.kind is not change.kind or not _is_an_entry(whole):
        return change
    is_new_field = change.kind is ChangeKind.ADDED and member.kind is not SymbolKind.FUNCTION
    if is_new_field or change.kind is ChangeKind.REMOVED:
        return _with_its_class(whole, codebase, owner, changes)
    return change


def _owners(symbols: Sequence[Symbol], bare: Sequence[str]) -> dict[int, Symbol]:
    """Each line's innermost definition. The comments and blank lines above one belong to it."""
    owners: dict[int, Symbol] = {}
    for symbol in symbols[1:]:
        first = symbol.first_line
        while first > 1 and not bare[first - 2].strip():
            first -= 1
        owners |= dict.fromkeys(range(first, symbol.last_line + 1), symbol)
    return owners


def _edited_at(line: int, symbols: Sequence[Symbol], changes: dict[Symbol, SymbolChange]) -> Symbol | None:
    """For a line that definitions share, so that an edit cannot hide behind an untouched neighbour."""
    around = (symbol for symbol in reversed(symbols) if symbol.first_line <= line <= symbol.last_line)
    return next((symbol for symbol in around if symbol in changes and changes[symbol].changes_logic), None)


def _only_moves(change: SymbolChange, code: ChangedCode) -> bool:
    """Code that leaves the tests for the product is new to the product."""
    if change.kind is not ChangeKind.MOVED or change.changes_logic or not change.old:
        return False
    is_product = code.head.role(change.symbol.path) is Role.PRODUCT and not change.symbol.is_inline_test
    was_product = code.base.role(change.old.path) is Role.PRODUCT and not change.old.is_inline_test
    return is_product == was_product


def _is_an_entry(change: SymbolChange) -> bool:
    """An overload or an interface never runs, whatever becomes of it."""
    is_visible = change.kind in (ChangeKind.MOVED, ChangeKind.RENAMED, ChangeKind.SIGNATURE)
    return change.changes_logic or (is_visible and bool(change.symbol.definition.shape.tokens))


def _follows_a_rename(change: SymbolChange) -> bool:
    return change.kind is ChangeKind.BODY and not change.changes_logic


def _kind_within(change: SymbolChange, code: str) -> LineKind:
    if not code.strip():
        return LineKind.INERT
    return LineKind.MOVED if change.kind is ChangeKind.RENAMED and not change.changes_logic else LineKind.LOGIC


def _kind_of_imports(file: ChangedFile) -> LineKind:
    """Imports that are no change of their own follow the file's other edits."""
    if any(change.changes_logic for change in file.symbols):
        return LineKind.LOGIC
    return LineKind.INERT if file.is_inert else LineKind.MOVED


def _keep_replacements_together(file: ChangedFile, removed: list[SortedLine], added: list[SortedLine]) -> None:
    """Where a new function takes over an old one's body, what it replaces there is read with it."""
    old_lines, new_lines = ({line.number: line for line in side} for side in (removed, added))
    for hunk in file.diff.hunks:
        heir = new_lines[hunk.new_start].part if hunk.added else None
        if not isinstance(heir, SymbolChange) or heir.kind is not ChangeKind.ADDED:
            continue
        if heir.symbol.kind is SymbolKind.FUNCTION and heir.symbol.first_line < hunk.new_start - 1:
            for line in (old_lines[number] for number in range(hunk.old_start, hunk.old_start + len(hunk.removed))):
                is_kept = isinstance(line.part, SymbolChange) and line.part.kind is not ChangeKind.REMOVED
                line.part = heir if is_kept else line.part


def _set_apart_what_only_moved(change: SymbolChange, lines: Sequence[SortedLine], code: ChangedCode) -> None:
    """Git shows a definition that was moved and edited as removed and added whole."""
    old, new = change.old, change.new
    if not old or not new or new.kind is SymbolKind.MODULE or not change.changes_logic:
        return
    removed, added = ([line for line in lines if line.is_added == side and line.code.strip()] for side in (False, True))
    is_elsewhere = code.file(old.path) != code.file(new.path) or _is_whole(old, removed) or _is_whole(new, added)
    if not is_elsewhere or max(len(removed), len(added)) > _LONGEST_COMPARED:
        return
    matcher = difflib.SequenceMatcher(None, _dedented(removed), _dedented(added), autojunk=False)
    for start_removed, start_added, size in matcher.get_matching_blocks():
        for line in removed[start_removed : start_removed + size]:
            line.kind, line.part = LineKind.MOVED, None
        for line in added[start_added : start_added + size]:
            line.kind = LineKind.MOVED


def _is_whole(symbol: Symbol, lines: Sequence[SortedLine]) -> bool:
    code = bare_lines(symbol.source)[symbol.first_line - 1 : symbol.last_line]
    return len(lines) >= sum(bool(line.strip()) for line in code) > 1


def _dedented(lines: Sequence[SortedLine]) -> list[str]:
    margin = min((len(line.code) - len(line.code.lstrip()) for line in lines), default=0)
    return [line.code[margin:].rstrip() for line in lines]
