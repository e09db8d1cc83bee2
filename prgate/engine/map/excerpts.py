"""Cuts the diff into the map's parts, for the pages."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from prgate.engine.redaction import credentials_in, redacted_lines
from prgate.model.change import Change, FileChange
from prgate.model.errors import LimitError
from prgate.model.excerpt import Excerpt, Row
from prgate.model.facts.outline import Region, Span
from prgate.model.finding import Finding
from prgate.model.map import ChangeMap, LineKind
from prgate.model.wording import shortened

MOST_ROWS = 4000
MOST_ROWS_OF_AN_ENTRY = 600
MOST_ROWS_OF_A_FOLD = 300
LONGEST_LINE = 400

_CONTEXT = 3
_MOST_EXCERPTS = 600
# Masking comes before the cut, which could leave too little of a key to know it by.
_LONGEST_MASKED = 5 * LONGEST_LINE


def excerpts(
    change: Change, changes: ChangeMap, regions: Iterable[Region], findings: Sequence[Finding]
) -> tuple[Excerpt, ...]:
    """Entries in reading order and then the rest, so that what a bound leaves out matters least."""
    positions = {entry.id: position for position, entry in enumerate(changes.entries)}
    kinds = list(LineKind)
    listed = [region for region in regions if region.entry is None or region.entry in positions]
    listed.sort(key=lambda region: (kinds.index(region.kind), positions.get(region.entry or "", 0)))
    files, room, made = _Files(change, findings), MOST_ROWS, []
    for region in listed[:_MOST_EXCERPTS]:
        most = min(room, MOST_ROWS_OF_AN_ENTRY if region.entry else MOST_ROWS_OF_A_FOLD)
        made.append(files.excerpt(region, most))
        room -= sum(map(len, made[-1].hunks))
    return tuple(excerpt for excerpt in made if excerpt.hunks or excerpt.lines_left_out)


def around_each(change: Change, shown: Iterable[Finding], findings: Sequence[Finding]) -> dict[str, Excerpt]:
    """The diff near some of a change's findings, by their ids."""
    files, made = _Files(change, findings), {}
    for finding in shown:
        path = finding.path or ""
        rows = files.rows(path) if finding.line else []
        index = next((index for index, row in enumerate(rows) if row.new == finding.line), None)
        if index is not None:
            near = rows[max(index - _CONTEXT, 0) : index + _CONTEXT + 1]
            made[finding.id] = Excerpt(path, LineKind.LOGIC, None, (files.masked(path, near),))
    return made


class _Files:
    def __init__(self, change: Change, findings: Sequence[Finding]) -> None:
        self._change = change
        self._files = {file.path: file for file in change.files}
        self._with_credentials = {finding.path for finding in findings if finding.check == "secrets"}
        self._head_lines: dict[str, list[str]] = {}
        self._rows: dict[str, list[Row]] = {}
        self._credentials: dict[str, Collection[str]] = {}

    def excerpt(self, region: Region, most: int) -> Excerpt:
        added, removed, moved = map(_numbers, (region.added, region.removed, region.moved))

        def is_own(row: Row) -> bool:
            return row.status != "context" and (row.new in added or row.old in removed)

        rows = self.rows(region.path) if most else []
        hunks: list[tuple[Row, ...]] = []
        shown = 0
        for hunk in _hunks(rows, [index for index, row in enumerate(rows) if is_own(row)]):
            if not any(row.text.strip() for row in hunk if is_own(row)):
                shown += sum(map(is_own, hunk))
            elif kept := hunk[: most - sum(map(len, hunks))]:
                hunks.append(self.masked(region.path, [replace(row, is_moved=row.new in moved) for row in kept]))
                shown += sum(map(is_own, kept))
        return Excerpt(region.path, region.kind, region.entry, tuple(hunks), len(added) + len(removed) - shown)

    def rows(self, path: str) -> list[Row]:
        """A finding may be in a file that the change leaves alone."""
        if path not in self._rows:
            self._rows[path] = list(_rows(self._files.get(path, FileChange(None, None)), self._lines(path)))
        return self._rows[path]

    def masked(self, path: str, rows: Sequence[Row]) -> tuple[Row, ...]:
        if path in self._with_credentials and path not in self._credentials:
            self._credentials[path] = credentials_in(self._text(path), path)
        texts = redacted_lines([row.text[:_LONGEST_MASKED] for row in rows], self._credentials.get(path, ()))
        first, *rest = (replace(row, text=shortened(text, LONGEST_LINE)) for row, text in zip(rows, texts, strict=True))
        above = self._lines(path)[: next((row.new - 1 for row in rows if row.new), 0)]
        return replace(first, inside=_left_open("\n".join(above))), *rest

    def _lines(self, path: str) -> list[str]:
        if path not in self._head_lines:
            text = self._text(path)
            self._head_lines[path] = text.removesuffix("\n").split("\n") if text else []
        return self._head_lines[path]

    def _text(self, path: str) -> str:
        with contextlib.suppress(LimitError):
            return self._change.head_tree.text(path) or ""
        return ""


def _left_open(text: str) -> str:
    """A good guess serves, since only colours depend on it."""
    for quote in ('"""', "'''", "`"):
        if text.count(quote) % 2:
            return quote
    return "/*" if text.rfind("/**\n") > text.rfind("*/") else ""


def _numbers(spans: Iterable[Span]) -> set[int]:
    return {number for first, last in spans for number in range(first, last + 1)}


def _rows(file: FileChange, lines: Sequence[str]) -> Iterator[Row]:
    """The whole file as a unified diff."""
    old = new = 1
    for hunk in file.hunks:
        for offset, line in enumerate(lines[new - 1 : hunk.new_start - 1]):
            yield Row(old + offset, new + offset, line)
        yield from (Row(number, None, line) for number, line in enumerate(hunk.removed, hunk.old_start))
        yield from (Row(None, number, line) for number, line in enumerate(hunk.added, hunk.new_start))
        old, new = hunk.old_start + len(hunk.removed), hunk.new_start + len(hunk.added)
    yield from (Row(old + offset, new + offset, line) for offset, line in enumerate(lines[new - 1 :]))


def _hunks(rows: Sequence[Row], own: Sequence[int]) -> Iterator[list[Row]]:
    """The rows at `own` with the unchanged ones around them. Another part's changes end a hunk."""
    shown = set(own)
    for index in own:
        for step in (-1, 1):
            for near in range(index + step, index + step * (_CONTEXT + 1), step):
                if not 0 <= near < len(rows) or rows[near].status != "context":
                    break
                shown.add(near)
    hunk: list[Row] = []
    for index in sorted(shown):
        hunk.append(rows[index])
        if index + 1 not in shown:
            yield hunk
            hunk = []
