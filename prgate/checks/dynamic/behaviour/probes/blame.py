"""Traces each difference to its cause, by undoing one part of the change at a time."""

import time
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from prgate.code.files import is_documentation, is_test_code
from prgate.model.change import Change, FileChange, Hunk

Symptom = TypeVar("Symptom", bound=Hashable)

_MOST_TRIALS = 60


@dataclass(frozen=True)
class Part:
    """One hunk, or with none, a whole file."""

    file: FileChange
    hunk: Hunk | None = None

    def undone(self, change: Change) -> bytes:
        """The file at head, with the hunk's old lines."""
        assert self.hunk
        old = (change.base_tree.read(self.file.paths[0]) or b"").split(b"\n")
        new = (change.head_tree.read(self.file.path) or b"").split(b"\n")
        start, old_start = self.hunk.new_start - 1, self.hunk.old_start - 1
        new[start : start + len(self.hunk.added)] = old[old_start : old_start + len(self.hunk.removed)]
        return b"\n".join(new)


def blame(
    change: Change, symptoms: Collection[Symptom], cured_without: Callable[[Part], set[Symptom] | None], seconds: float
) -> Iterator[tuple[Part | None, set[Symptom]]]:
    """Each cause with its symptoms; None for those that no one part explains.

    `cured_without` gives None where undoing the part stops the program, which says nothing about it.
    """
    deadline = time.monotonic() + seconds
    cures: dict[Part, set[Symptom] | None] = {}
    # Test code and documentation go last, rather than not at all: a server may well serve them.
    files = sorted(change.files, key=lambda file: is_test_code(file.path) or is_documentation(file.path))
    for part in (part for file in files for part in _parts(file, cures)):
        if len(cures) >= _MOST_TRIALS or time.monotonic() > deadline:
            break
        cures[part] = cured = cured_without(part)
        if cured == set(symptoms) and (part.hunk or not _hunks(part.file)):
            break
    left = set(symptoms)
    # The fewest causes: one helper behind forty routes, and not forty callers. A hunk says more than its file.
    for parts in ([part for part in cures if part.hunk], list(cures)):
        while best := max(parts, key=lambda part: len((cures[part] or set()) & left), default=None):
            if not (explained := (cures[best] or set()) & left):
                break
            yield best, explained
            left -= explained
    if left:
        yield None, left


def _parts(file: FileChange, cures: dict[Part, set[Symptom] | None]) -> Iterator[Part]:
    """A file with many hunks is first undone whole, and passed over if that cures nothing."""
    hunks = _hunks(file)
    if len(hunks) != 1:
        yield Part(file)
        if cures[Part(file)] == set():
            return
    yield from (Part(file, hunk) for hunk in hunks)


def _hunks(file: FileChange) -> list[Hunk]:
    if not (file.old and file.old.is_regular and file.new and file.new.is_regular):
        return []
    return [hunk for hunk in file.hunks if "".join((*hunk.added, *hunk.removed)).strip()]
