"""The markers that git leaves where it cannot merge."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.checks.static.leftovers.quotations import head_lines, is_quoted
from prgate.code.changes import ChangedFile
from prgate.code.files import Role, is_documentation
from prgate.model.change import Line
from prgate.model.finding import Finding, Severity
from prgate.model.wording import count
from prgate.policy.globs import matches

# A line of seven equals signs alone is also a heading's underline, so it proves nothing.
_MARKER = re.compile(r"(<{7}|>{7})(?: (\S.*))?\s*")
_SEPARATOR = "======="
_PLAIN_TEXT = ("*.{txt,eml,mbox,mdc}", "!*{requirements,constraints,cmakelists}*.txt")
# Editing tools' own format, which prompts and their tests spell out.
_NOT_GITS = ("SEARCH", "REPLACE", "ORIGINAL", "UPDATED")


@dataclass(frozen=True)
class _Conflict:
    marker: Line
    lines: range
    """Empty for a marker whose partner is gone."""


def conflict_markers(file: ChangedFile) -> list[Finding]:
    markers = {line.number for line in file.diff.added_lines() if _is_marker(line.text)}
    if not markers:
        return []
    moved = [line for other in file.code.files for line in other.diff.removed_lines() if _is_marker(line.text)]
    if len(markers) <= len(moved):
        return []
    lines = head_lines(file)
    conflicts = [conflict for conflict in _conflicts(lines) if conflict.marker.number in markers]
    # One side of a real conflict is what the base had, which is never so in a new example.
    old = {number for number, text in enumerate(lines, 1) if re.search(r"\w", text)}
    old -= {line.number for line in file.diff.added_lines()}
    proven = [conflict for conflict in conflicts if not old.isdisjoint(conflict.lines)]
    real = proven or [conflict for conflict in conflicts if not is_quoted(file, conflict.marker.number)]
    if not real:
        return []
    first = real[0].marker
    return [
        Finding(
            f"The file has the markers of {count(len(real), 'unresolved merge conflict')}.",
            Severity.BLOCK if proven else _doubted(file, real),
            "conflict-marker",
            file.path,
            first.number,
            first.text,
            fix="Keep the right lines of each side, and delete the markers.",
        )
    ]


def _doubted(file: ChangedFile, conflicts: list[_Conflict]) -> Severity:
    # In prose, a closing marker alone is also a deeply nested quotation.
    are_closers = all(conflict.marker.text.startswith(">") for conflict in conflicts)
    has_separator = any(line.text.strip() == _SEPARATOR for line in file.diff.added_lines())
    if are_closers and not has_separator and _is_prose(file.path):
        return Severity.WARN
    # Test data may hold the input of a test of merging.
    return Severity.REVIEW if file.language is None and file.role is Role.TEST else Severity.BLOCK


def _is_prose(path: str) -> bool:
    return is_documentation(path) or matches(path.lower(), _PLAIN_TEXT)


def _is_marker(text: str) -> bool:
    marker = _MARKER.fullmatch(text)
    return marker is not None and marker[2] not in _NOT_GITS


def _conflicts(lines: list[str]) -> Iterator[_Conflict]:
    markers = [Line(number, text) for number, text in enumerate(lines, 1) if _is_marker(text)]
    while markers:
        marker = markers.pop(0)
        if marker.text.startswith("<") and markers and markers[0].text.startswith(">"):
            yield _Conflict(marker, range(marker.number + 1, markers.pop(0).number))
        elif " " in marker.text.strip():
            yield _Conflict(marker, range(0))
