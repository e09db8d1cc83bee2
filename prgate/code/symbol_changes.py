"""What a change does to each definition."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from prgate.code.codebase import Codebase
from prgate.code.frontend import Import
from prgate.code.pairing import Pair, SymbolPairing
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.change import FileChange


class ChangeKind(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    RENAMED = "renamed"
    SIGNATURE = "signature"
    BODY = "body"
    INERT = "inert"
    """Comments, types or formatting."""


@dataclass(frozen=True)
class SymbolChange:
    kind: ChangeKind
    symbol: Symbol
    """As it is at head; for one that was removed, as it was."""
    old: Symbol | None
    changes_logic: bool
    """False for a plain move or rename, for code that only follows a rename, and for what never runs."""

    @property
    def new(self) -> Symbol | None:
        return None if self.kind is ChangeKind.REMOVED else self.symbol


def symbol_changes(base: Codebase, head: Codebase, files: Sequence[FileChange]) -> Sequence[SymbolChange]:
    """By path and line. A class stands for what it holds besides its members."""
    in_files = {file: _paired(base, head, file) for file in files}
    rest = SymbolPairing(
        (symbol for pairing in in_files.values() for symbol in pairing.old),
        (symbol for pairing in in_files.values() for symbol in pairing.new),
    )
    rest.across_files()
    renames = {old.name: new.name for old, new in rest.pairs if old.name != new.name}
    changes = [_compared(old, new, renames) for old, new in rest.pairs]
    changes += [SymbolChange(ChangeKind.ADDED, new, None, _acts(new)) for new in rest.new if _is_listed(new)]
    changes += [SymbolChange(ChangeKind.REMOVED, old, old, _acts(old)) for old in rest.old if _is_listed(old)]
    for file, pairing in in_files.items():
        changes += _changed_in_place(file, pairing.pairs, renames)
    acting = [change for change in changes if change.kind is not ChangeKind.INERT and _acts(change.symbol)]
    explained = {symbol.path for change in acting for symbol in (change.symbol, change.old) if symbol}
    relocated = {change.symbol.name for change in acting if change.old and change.old.path != change.symbol.path}
    changes += filter(None, (_module_changed_by_imports(base, head, file, explained, relocated) for file in files))
    latest = {(change.old, change.new): change for change in changes}
    return sorted(latest.values(), key=lambda change: (change.symbol.path, change.symbol.first_line))


def _paired(base: Codebase, head: Codebase, file: FileChange) -> SymbolPairing:
    pairing = SymbolPairing(
        base.symbols(file.old.path) if file.old else (), head.symbols(file.new.path) if file.new else ()
    )
    pairing.within_a_file()
    return pairing


def _acts(symbol: Symbol) -> bool:
    return bool(symbol.definition.shape.tokens)


def _is_listed(symbol: Symbol) -> bool:
    return symbol.kind is not SymbolKind.MODULE or _acts(symbol)


def _changed_in_place(file: FileChange, pairs: Sequence[Pair], renames: Mapping[str, str]) -> Iterator[SymbolChange]:
    added = {line.number for line in file.added_lines()}
    reordered = _reordered(pairs)
    for old, new in pairs:
        if new in reordered and _is_mostly_in(new, added):
            yield SymbolChange(ChangeKind.BODY, new, old, changes_logic=True)
        elif old.definition.own_text != new.definition.own_text:
            yield _compared(old, new, renames)
        elif new.kind is not SymbolKind.MODULE and (old.path != new.path or _is_mostly_in(new, added)):
            yield SymbolChange(ChangeKind.MOVED, new, old, changes_logic=False)


def _reordered(pairs: Sequence[Pair]) -> set[Symbol]:
    """Order gives an enum's members their values, and a record's fields their places."""
    siblings = defaultdict(list)
    for old, new in sorted(pairs, key=lambda pair: pair[1].first_line):
        if new.kind is SymbolKind.VARIABLE and (new.owner or "=" not in new.text):
            siblings[new.owner].append((old, new))
    reordered = set()
    for at_head in siblings.values():
        at_base = sorted(at_head, key=lambda pair: pair[0].first_line)
        reordered |= {now[1] for now, was in zip(at_head, at_base, strict=True) if now != was}
    return reordered


def _is_mostly_in(symbol: Symbol, lines: set[int]) -> bool:
    own = range(symbol.first_line, symbol.last_line + 1)
    return not symbol.definition.members and 2 * len(lines.intersection(own)) > len(own)


def _compared(old: Symbol, new: Symbol, renames: Mapping[str, str]) -> SymbolChange:
    was, now = old.definition.shape, new.definition.shape
    is_edited = len(was.tokens) != len(now.tokens) or any(
        before != after and renames.get(before) != after for before, after in zip(was.tokens, now.tokens, strict=True)
    )
    has_moved = (old.path, old.owner) != (new.path, new.owner)
    if old.name != new.name:
        kind = ChangeKind.RENAMED
    elif has_moved and not is_edited:
        kind = ChangeKind.MOVED
    elif was.signature != now.signature or (old.is_public != new.is_public and not has_moved):
        kind = ChangeKind.SIGNATURE
    else:
        kind = ChangeKind.INERT if was.tokens == now.tokens else ChangeKind.BODY
    return SymbolChange(kind, new, old, is_edited)


def _module_changed_by_imports(
    base: Codebase, head: Codebase, file: FileChange, explained: Collection[str], relocated: Collection[str]
) -> SymbolChange | None:
    """Imports mostly follow other edits. They are a change of the module when they stand alone or rebind a name."""
    old = next(iter(base.symbols(file.old.path)), None) if file.old else None
    new = next(iter(head.symbols(file.new.path)), None) if file.new else None
    if new is None:
        return None
    gone, come = _imports_only_in(old, new), _imports_only_in(new, old)
    differing = [imported for imported in (*gone, *come) if imported.name not in relocated]
    if new.path in explained:
        rebound = {imported.local for imported in gone} & {imported.local for imported in come}
        differing = [imported for imported in differing if imported.local and imported.local in rebound]
    if not any(_runs(imported, old if old and imported in gone else new) for imported in differing):
        return None
    return SymbolChange(ChangeKind.BODY if old else ChangeKind.ADDED, new, old, changes_logic=True)


def _imports_only_in(module: Symbol | None, other: Symbol | None) -> list[Import]:
    own, theirs = (side.source.imports if side else () for side in (module, other))
    shared = set(theirs)
    return [imported for imported in own if imported not in shared]


def _runs(imported: Import, module: Symbol) -> bool:
    """False for an import that only annotations use."""
    name, source = imported.local.partition(".")[0], module.source
    if imported.is_for_types or not name:
        return not imported.is_for_types
    users = (definition for definition in source.definitions if name in definition.text)
    return source.text.count(name) == 1 or any(name in definition.shape.words for definition in users)
