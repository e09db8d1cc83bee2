"""Traces each difference to its cause, by undoing one edit at a time."""

import time
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import TypeVar

from prgate.code.files import is_documentation, is_test_code
from prgate.model.change import Change, FileChange
from prgate.run.edits import UndoableEdit, hunks_of

Symptom = TypeVar("Symptom", bound=Hashable)

_MOST_TRIALS = 60


def blame(
    change: Change,
    symptoms: Collection[Symptom],
    cured_without: Callable[[UndoableEdit], set[Symptom] | None],
    seconds: float,
) -> Iterator[tuple[UndoableEdit | None, set[Symptom]]]:
    """Each cause with its symptoms; None for those that no one edit explains.

    `cured_without` gives None where undoing the edit stops the program, which says nothing about it.
    """
    deadline = time.monotonic() + seconds
    cures: dict[UndoableEdit, set[Symptom] | None] = {}
    # Test code and documentation go last, rather than not at all: a server may well serve them.
    files = sorted(change.files, key=lambda file: is_test_code(file.path) or is_documentation(file.path))
    for edit in (edit for file in files for edit in _edits(file, cures)):
        if len(cures) >= _MOST_TRIALS or time.monotonic() > deadline:
            break
        cures[edit] = cured = cured_without(edit)
        if cured == set(symptoms) and (edit.hunk or not hunks_of(edit.file)):
            break
    return fewest_causes(cures, symptoms)


def fewest_causes(
    cures: Mapping[UndoableEdit, set[Symptom] | None], symptoms: Collection[Symptom]
) -> Iterator[tuple[UndoableEdit | None, set[Symptom]]]:
    """One helper behind forty routes, and not forty callers. A hunk says more than its file."""
    left = set(symptoms)
    for edits in ([edit for edit in cures if edit.hunk], list(cures)):
        while explaining := {edit: cured for edit in edits if (cured := left.intersection(cures[edit] or ()))}:
            best, explained = max(explaining.items(), key=lambda pair: len(pair[1]))
            yield best, explained
            left -= explained
    if left:
        yield None, left


def _edits(file: FileChange, cures: dict[UndoableEdit, set[Symptom] | None]) -> Iterator[UndoableEdit]:
    """A file with many hunks is first undone whole, and passed over if that cures nothing."""
    hunks = hunks_of(file)
    if len(hunks) != 1:
        yield UndoableEdit(file)
        if cures[UndoableEdit(file)] == set():
            return
    yield from (UndoableEdit(file, hunk) for hunk in hunks)
