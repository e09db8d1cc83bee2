"""Outlines a change from its source alone. It runs like a static check, and so is bounded and cached like one."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from prgate.code.changes import ChangedCode, ChangedFile, ChangeKind, SymbolChange, changed_code
from prgate.code.files import Role
from prgate.code.routes import handler_of, routes
from prgate.code.symbols import Symbol, SymbolKind
from prgate.engine.map import reasons
from prgate.engine.map.lines import Part, SortedLine, is_migration, sorted_lines
from prgate.engine.map.moves import moves
from prgate.engine.map.reach import Reach
from prgate.model.check import Check, CheckContext
from prgate.model.facts.outline import Outline, Region, Span
from prgate.model.finding import Result, Stage
from prgate.model.map import EditKind, LineKind, MapEntry, MappedFile, Reason
from prgate.model.reading_order import in_reading_order
from prgate.system.facts import stored

TRACED_ENTRIES = 20
"""For how many entries, from the top, callers and tests are looked for."""

_MOST_DEFINED = 500
_MOST_LINES_READ = 5000
_FILE_EDITS = {
    "added": EditKind.ADDED,
    "deleted": EditKind.REMOVED,
    "modified": EditKind.EDITED,
    "renamed": EditKind.MOVED,
}


def run(context: CheckContext) -> Result:
    return Result(facts=stored(outline(changed_code(context.change))))


OUTLINE = Check(Outline.CHECK, Stage.STATIC, summary="The parts of a change, for its reviewer.", details="", run=run)


def outline(code: ChangedCode) -> Outline:
    lines = sorted_lines(code)
    moved = moves(code, lines)
    parts = _parts(code, lines)
    served = _routes(code, parts)
    entries = {part: replace(_entry(part, own, code), routes=served.get(part, ())) for part, own in parts.items()}
    symbols = {entries[part].id: part.new for part in parts if isinstance(part, SymbolChange) and part.new}
    ordered = in_reading_order(_with_repeats(entries, parts))
    traced = {entry.id: symbols[entry.id] for entry in ordered[:TRACED_ENTRIES] if entry.id in symbols}
    reach = Reach(code, list(traced.values()))
    definitions = {id: symbol for id, symbol in symbols.items() if symbol.kind is not SymbolKind.MODULE}
    return Outline(
        entries=tuple(_with_reach(entry, traced.get(entry.id), reach) for entry in ordered),
        extents={id: (symbol.first_line, symbol.last_line) for id, symbol in definitions.items()},
        tests={id: tuple((test.path, test.name) for test in reach.new_tests(symbol)) for id, symbol in traced.items()},
        regions=tuple(_regions(lines, entries)),
        moves=moved,
        files=tuple(_files(code, lines)),
        defined={file.path: _defined_in(file) for file in code.files if file.diff.new and file.tier >= 2},
    )


def _parts(code: ChangedCode, lines: Sequence[SortedLine]) -> dict[Part, list[SortedLine]]:
    parts: dict[Part, list[SortedLine]] = defaultdict(list)
    for line in lines:
        if line.part:
            parts[line.part].append(line)
    kept = {part: own for part, own in parts.items() if any(line.kind is not LineKind.INERT for line in own)}
    # A binary file, a submodule or a mode has no lines.
    unseen = (file for file in code.files if file.role is Role.PRODUCT and _has_unseen_change(file))
    return {file.path: [] for file in unseen} | kept


def _has_unseen_change(file: ChangedFile) -> bool:
    old, new = file.diff.old, file.diff.new
    return bool(file.diff.opaque or (old and new and old.mode != new.mode))


def _routes(code: ChangedCode, parts: Iterable[Part]) -> dict[Part, tuple[str, ...]]:
    """Those that each part handles or declares, as far as changed files say."""
    by_symbol = {part.new: part for part in parts if isinstance(part, SymbolChange) and part.new}
    served: dict[Part, dict[str, None]] = defaultdict(dict)
    for path in dict.fromkeys(symbol.path for symbol in by_symbol):
        file = code.file(path)
        added = {line.number for line in file.diff.added_lines()} if file else set()
        for route in routes(code.head, path):
            is_new = route.node.line in added
            handler = handler_of(code.head, path, route) if route.function or is_new else None
            declaring = code.head.symbol_at(path, route.node.line) if is_new else None
            symbol = handler if handler in by_symbol else declaring
            if symbol and symbol in by_symbol:
                served[by_symbol[symbol]][route.name.removeprefix("ANY ") if route.path else ""] = None
    return {part: tuple(names) for part, names in served.items()}


def _entry(part: Part, lines: Sequence[SortedLine], code: ChangedCode) -> MapEntry:
    logic = [line for line in lines if line.kind is LineKind.LOGIC]
    entry = _of_symbol(part, code) if isinstance(part, SymbolChange) else _of_file(part, code)
    texts = [line.code for line in logic[:_MOST_LINES_READ]]
    file = code.file(entry.path)
    touched = {*entry.reasons, *reasons.touched(entry, texts)} if logic else set(entry.reasons)
    at_head = [line.number for line in logic or lines if line.is_added]
    line = min(at_head, default=entry.line)
    return replace(
        entry,
        id=hashlib.sha256(repr((entry.path, entry.name, entry.edit.value, line)).encode()).hexdigest()[:10],
        line=line,
        lines=len(logic),
        branches=reasons.branches(texts) if file and file.language and entry.edit is not EditKind.REMOVED else 0,
        reasons=tuple(reason for reason in Reason if reason in touched),
    )


def _of_symbol(change: SymbolChange, code: ChangedCode) -> MapEntry:
    symbol, old = change.symbol, change.old
    edit, was = EditKind.EDITED, None
    if change.kind in (ChangeKind.ADDED, ChangeKind.REMOVED, ChangeKind.SIGNATURE):
        edit = EditKind(change.kind.value)
    if old and change.kind is ChangeKind.RENAMED:
        edit, was = EditKind.RENAMED, old.qualified_name
    elif old and code.file(old.path) != code.file(symbol.path):
        edit, was = EditKind.MOVED, old.path
    name = "" if symbol.kind is SymbolKind.MODULE else symbol.qualified_name
    # Nothing depends yet on what is new.
    public = (Reason.PUBLIC,) if old and old.is_public else ()
    path = file.path if (file := code.file(symbol.path)) else symbol.path
    return MapEntry("", path, symbol.first_line, name, symbol.kind.value, edit, 0, reasons=public, was=was)


def _of_file(path: str, code: ChangedCode) -> MapEntry:
    file = code.file(path)
    assert file
    diff = file.diff
    line = diff.hunks[0].new_start if diff.hunks and diff.new else 1
    was = diff.paths[0] if diff.status == "renamed" else None
    migration = (Reason.MIGRATION,) if is_migration(path) else ()
    return MapEntry("", path, line, "", "file", _FILE_EDITS[diff.status], 0, reasons=migration, was=was)


def _with_repeats(entries: Mapping[Part, MapEntry], parts: Mapping[Part, Sequence[SortedLine]]) -> Iterator[MapEntry]:
    """An edit that is made in many places needs reading once."""
    alike: dict[object, list[MapEntry]] = defaultdict(list)
    for part, entry in entries.items():
        edit = tuple((line.is_added, line.code.strip()) for line in parts[part] if line.kind is LineKind.LOGIC)
        alike[edit or entry.id, entry.reasons, entry.routes].append(entry)
    for first, *others in map(in_reading_order, alike.values()):
        yield replace(first, repeats=len(others))
        yield from (replace(entry, same_edit_as=first.name or first.path) for entry in others)


def _with_reach(entry: MapEntry, symbol: Symbol | None, reach: Reach) -> MapEntry:
    if not symbol:
        return entry
    callers = reach.many_callers(symbol)
    found = list(entry.reasons)
    if callers:
        found.append(Reason.MANY_CALLERS)
    if reach.is_untested(symbol):
        found.append(Reason.UNTESTED)
    return replace(entry, callers=callers, reasons=tuple(found))


def _regions(lines: Sequence[SortedLine], entries: Mapping[Part, MapEntry]) -> Iterator[Region]:

    grouped: dict[tuple[str, LineKind, str | None], list[SortedLine]] = defaultdict(list)
    for line in lines:
        entry = entries.get(line.part) if line.part else None
        grouped[line.path, LineKind.LOGIC if entry else line.kind, entry.id if entry else None].append(line)
    for (path, kind, id), own in grouped.items():
        added = _spans(line.number for line in own if line.is_added)
        removed = _spans(line.number for line in own if not line.is_added)
        moved = _spans(line.number for line in own if line.is_added and line.kind is LineKind.MOVED) if id else ()
        yield Region(path, kind, id, added, removed, moved)


def _spans(numbers: Iterable[int]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for number in sorted(numbers):
        if spans and spans[-1][1] == number - 1:
            spans[-1] = (spans[-1][0], number)
        else:
            spans.append((number, number))
    return tuple(spans)


def _defined_in(file: ChangedFile) -> tuple[str, ...]:
    symbols = file.code.head.symbols(file.path)
    named = (symbol.qualified_name for symbol in symbols if symbol.kind in (SymbolKind.FUNCTION, SymbolKind.CLASS))
    return tuple(named)[:_MOST_DEFINED]


def _files(code: ChangedCode, lines: Sequence[SortedLine]) -> Iterator[MappedFile]:
    counts: dict[str, Counter[LineKind]] = defaultdict(Counter)
    for line in lines:
        counts[line.path][line.kind] += 1
    for file in code.files:
        kinds = {kind: counts[file.path][kind] for kind in LineKind if counts[file.path][kind]}
        yield MappedFile(file.path, file.diff.status, file.role.value, file.language, file.tier, file.unread, kinds)
