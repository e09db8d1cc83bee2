"""Which tests run which changed statements of Python, as far as the runs so far have shown."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from prgate.code.files import is_test_code
from prgate.model.change import Change
from prgate.run.copy import Copy

Line = tuple[str, int]
"""A path, and a line number at head."""


@dataclass(frozen=True)
class Visit:
    """One test."""

    lines: tuple[Line, ...]
    seconds: float
    """With its fixtures."""
    has_passed: bool


@dataclass(frozen=True)
class Coverage:
    tests: Mapping[str, Visit] = field(default_factory=dict)
    """By id. A file's tests are here all together, or not at all."""
    at_import: frozenset[Line] = frozenset()
    marked: frozenset[str] = frozenset()
    """The files that were watched as they ran. Nothing is known of any other."""

    def joined(self, other: "Coverage") -> "Coverage":
        return Coverage({**self.tests, **other.tests}, self.at_import | other.at_import, self.marked | other.marked)

    def without(self, files: Iterable[str]) -> "Coverage":
        left_out = set(files)
        tests = {id: visit for id, visit in self.tests.items() if file_of(id) not in left_out}
        return Coverage(tests, self.at_import, self.marked)


@dataclass(frozen=True)
class _Sighting:
    event: str
    id: str = ""
    seconds: float = 0
    lines: tuple[Line, ...] = ()
    marked: frozenset[str] = frozenset()
    unseen: tuple[str, ...] = ()


def file_of(test: str) -> str:
    return test.partition("::")[0]


def added_lines(change: Change) -> list[Line]:
    files = (file for file in change.written if file.path.endswith(".py") and not is_test_code(file.path))
    return [(file.path, line.number) for file in files for line in file.added_lines()]


def ask_for(copy: Copy, lines: Iterable[Line]) -> None:
    wanted: dict[str, list[int]] = {}
    for path, line in lines:
        wanted.setdefault(str(copy.seen / path), []).append(line)
    (copy.out / "wanted").write_text(json.dumps(wanted))


def read_coverage(copy: Copy, passed: set[str]) -> Coverage:
    sightings = list(copy.events(_Sighting))
    imports = next((sighting for sighting in sightings if sighting.event == "imports"), None)
    if not imports or imports.unseen:
        return Coverage()
    tests = {one.id: Visit(one.lines, one.seconds, one.id in passed) for one in sightings if one.event == "covers"}
    return Coverage(tests, frozenset(imports.lines), imports.marked)
