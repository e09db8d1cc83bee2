"""The lines that a change can have affected, on each side."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from prgate.checks.static.sast.sources import LANGUAGES, family, readable
from prgate.checks.static.sast.taint.scopes import bound_names
from prgate.code.changes import ChangedCode, ChangedFile
from prgate.code.codebase import Codebase
from prgate.code.embedded import may_embed
from prgate.code.errors import UnreadableError
from prgate.code.source import SourceFile
from prgate.code.tree import Node

_ROUNDS_OF_NAMES = 3
"""A constant that is made from a constant that is made from a changed one is the last to count."""


@dataclass
class EditedFile:
    path: str
    source: SourceFile
    lines: list[int]
    """Sorted. Those around a deletion count, and so do those that use a changed import or constant."""

    def touches(self, first: int, last: int) -> bool:
        index = bisect_left(self.lines, first)
        return index < len(self.lines) and self.lines[index] <= last

    def affects(self, node: Node) -> bool:
        first = min([node.line, *(mark.line for mark in node.decorators)])
        return self.touches(first, node.last_line)

    def affected_lines(self) -> list[str]:
        return [self.source.lines[number - 1] for number in self.lines if number <= len(self.source.lines)]

    def units(self) -> Iterator[Node]:
        """The statements at its top, with the members of a class in place of the class."""
        for statement in self.source.root.parts:
            yield from statement.parts[1].parts if statement.kind == "class" else (statement,)


@dataclass
class EditedSide:
    codebase: Codebase
    files: dict[str, EditedFile] = field(default_factory=dict)

    def affects(self, path: str, node: Node) -> bool:
        return path in self.files and self.files[path].affects(node)

    def called_names(self) -> set[str]:
        """On the affected lines."""
        lines = (line for file in self.files.values() for line in file.affected_lines())
        return set(re.findall(r"\b(\w+)\(", "\n".join(lines)))


@dataclass
class EditedCode:
    base: EditedSide
    head: EditedSide
    unreadable: dict[str, str] = field(default_factory=dict)
    """The files whose changed code cannot be parsed, each with the reason."""
    examined: dict[str, str] = field(default_factory=dict)
    """The changed files that are read, each with its path at the base."""


def edits_of(code: ChangedCode) -> EditedCode:
    edits = EditedCode(EditedSide(code.base), EditedSide(code.head))
    for file in code.files:
        try:
            _add(edits, file)
        except UnreadableError as error:
            language = code.head.language(file.path)
            is_scanned = language and (language.folder in LANGUAGES or may_embed(file.path))
            if is_scanned and (file.diff.hunks or file.diff.opaque):
                edits.unreadable[file.path] = str(error)
    return edits


def _add(edits: EditedCode, file: ChangedFile) -> None:
    diff, code = file.diff, file.code
    new = _parsed(code.head, diff.new.path) if diff.new else None
    try:
        old = _parsed(code.base, diff.old.path) if diff.old else None
    except UnreadableError:
        old = None
    old_path = diff.old.path if diff.old else file.path
    is_alike = old and new and family(old) == family(new)
    if old and new and is_alike and (old_path == file.path or code.base.role(old_path) == file.role):
        before, after = new.derived(("differing from", old.text), lambda: _differing(old.lines, new.lines))
    else:
        before, after = _all_lines(old), _all_lines(new)
    was = EditedFile(old_path, old, before) if old else None
    now = EditedFile(file.path, new, after) if new else None
    if now:
        edits.examined[file.path] = old_path
        if hidden := [lines for lines in now.source.syntax_errors if now.touches(lines.start, lines.stop - 1)]:
            edits.unreadable[file.path] = f"it does not parse at line {hidden[0].start}"
    if was and now:
        _add_uses(was, now)
    for side, edited in ((edits.base, was), (edits.head, now)):
        if edited and edited.lines:
            side.files[edited.path] = edited


def _all_lines(source: SourceFile | None) -> list[int]:
    return list(range(1, len(source.lines) + 1)) if source else []


def _parsed(codebase: Codebase, path: str) -> SourceFile | None:
    source = readable(codebase, path)
    return source if source and source.root else None


def _differing(old: Sequence[str], new: Sequence[str]) -> tuple[list[int], list[int]]:
    """Git's hunks would not do: it has none for UTF-16, and ends lines where Python does not."""
    same = next((index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    before: set[int] = set()
    after: set[int] = set()
    for action, *bounds in SequenceMatcher(None, old[same:], new[same:]).get_opcodes():
        old_start, old_end, new_start, new_end = (same + bound for bound in bounds)
        if action != "equal":
            before.update(range(old_start + 1, old_end + 1) or _around(old, old_start, new[new_start:new_end]))
            after.update(range(new_start + 1, new_end + 1) or _around(new, new_start, old[old_start:old_end]))
    return sorted(before), sorted(after)


def _around(lines: Sequence[str], index: int, missing: Sequence[str]) -> list[int]:
    """The lines next to a gap. Whole definitions at the top of a file leave none behind."""
    first = next((line for line in missing if line.strip()), "")
    if re.match(r"$|(export |async )*(def|class|func|function|import|from)\b", first):
        return []
    above = next((number for number in range(index, 0, -1) if lines[number - 1].strip()), 1)
    return [above, index + 1]


def _add_uses(old: EditedFile, new: EditedFile) -> None:
    imports = [{(found.local, found.module, found.name) for found in side.source.imports} for side in (old, new)]
    kept = set.intersection(*({local for local, _, _ in side} for side in imports))
    differing = imports[0] ^ imports[1]
    if any(name == "*" for _, _, name in differing):
        old.lines, new.lines = _all_lines(old.source), _all_lines(new.source)
    names = {local for local, _, _ in differing if local and (local in kept or local in old.source.text)}
    seen: set[str] = set()
    for _ in range(_ROUNDS_OF_NAMES):
        names = (names | _changed_values(old) | _changed_values(new)) - seen
        if not names:
            return
        uses = re.compile(rf"(?:(?<![\w.])|(?<=self\.)|(?<=this\.))(?:{'|'.join(map(re.escape, names))})\b")
        for side in (old, new):
            side.lines = sorted({*side.lines, *(n for n, line in enumerate(side.source.lines, 1) if uses.search(line))})
        seen |= names


def _changed_values(file: EditedFile) -> set[str]:
    """The constants of the file that were edited, and the classes whose bases were."""
    names = set()
    for statement in file.source.root.parts:
        if statement.kind == "class" and file.touches(statement.line, statement.line):
            names.add(statement.value)
    for unit in file.units():
        if unit.kind == "assign" and file.affects(unit) and not re.search(r"=>|\bfunc(tion)?\b", unit.source):
            target, value = unit.parts
            is_field = target.annotation or (value.kind == "call" and not target.value.isupper())
            is_member = not any(unit is statement for statement in file.source.root.parts)
            names.update(() if is_field and is_member else bound_names(target))
    return names
