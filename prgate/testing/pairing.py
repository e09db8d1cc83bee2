"""Which test at head is which test of the base, through moves, renames and edits."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from prgate.code.files import is_test_code, language_of
from prgate.code.tree import Node, likeness, words_in
from prgate.model.change import Change, FileChange
from prgate.model.check import Shared
from prgate.model.finding import Unexamined
from prgate.testing.model import Routine
from prgate.testing.suite import Suite, UnreadableError, holds_tests, is_supported

_ALIKE = 0.6
# Beyond this many pairs, tests that were both renamed and edited count as removed and added.
_MOST_COMPARISONS = 250_000


@dataclass
class Pairing:
    base: Suite
    head: Suite
    kept: list[tuple[Routine, Routine]] = field(default_factory=list)
    """Tests and helpers on both sides, edited or not."""
    removed: list[Routine] = field(default_factory=list)
    added: list[Routine] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)
    """The changed test code that could be read."""
    unexamined: list[Unexamined] = field(default_factory=list)
    shelved: dict[str, str] = field(default_factory=dict)
    """The test files that became something other than source code, such as `test_a.py.disabled`."""
    turn: threading.Lock = field(default_factory=threading.Lock)
    """Held by a check that runs beside another. Trees are built on demand, and nodes told apart by identity."""
    _edited_values: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def differs(self, old: Routine, new: Routine) -> bool:
        """In what it runs, or in a top-level value that it names, such as a table of cases."""
        if is_edited(old, new):
            return True
        if (old.path, new.path) not in self._edited_values:
            before, after = self.base.module(old.path).values, self.head.module(new.path).values
            self._edited_values[old.path, new.path] = {name for name in before if before[name] != after.get(name)}
        names = self._edited_values[old.path, new.path]
        return bool(names) and any(names & words_in(node) for node in (old.body, *old.tables))

    def written_tests(self) -> Iterator[tuple[Routine | None, Routine]]:
        """The new and the edited tests, each after what it was."""
        yield from ((None, new) for new in self.added if new.is_test)
        for old, new in self.kept:
            if new.is_test and not old.is_test:
                yield None, new
            elif new.is_test and is_edited(old, new):
                yield old, new


def is_edited(old: Routine, new: Routine) -> bool:
    return old.tables != new.tables or (old.function.source != new.function.source and old.body != new.body)


def paired_tests(shared: Shared, change: Change) -> Pairing:
    return shared.get("paired tests", lambda: _pair(change))


def _pair(change: Change) -> Pairing:
    pairing = Pairing(Suite(change.base_tree), Suite(change.head_tree))
    for file in change.files:
        if any(holds_tests(path) or (is_test_code(path) and is_supported(path)) for path in file.paths):
            _read(file, pairing)
    pairing.shelved = dict(_shelved(change))
    moved = {file.paths[0]: file.path for file in change.files}
    _match(pairing, lambda one: (moved.get(one.path, one.path), one.scope, one.name, one.function.source))
    _match(pairing, lambda one: (moved.get(one.path, one.path), one.scope, one.name))
    _match(pairing, lambda one: (one.name, one.body))
    _match(pairing, lambda one: (one.is_test, one.body) if one.body.parts else one)
    _match_alike(pairing)
    _match(pairing, lambda one: one.body if one.body.parts else one)
    return pairing


def _shelved(change: Change) -> Iterator[tuple[str, str]]:
    gone = {file.path for file in change.files if file.status == "deleted"}
    for file in change.written:
        # Git does not see a rename if much of the file changed too.
        old = file.old.path if file.old else file.path.rpartition(".")[0]
        if (file.status == "renamed" or old in gone) and not language_of(file.path):
            yield old, file.path


def _read(file: FileChange, pairing: Pairing) -> None:
    try:
        is_source = file.new and is_supported(file.path)
        new = pairing.head.module(file.path).routines if is_source or (file.new and holds_tests(file.path)) else ()
    except UnreadableError as error:
        pairing.unexamined.append(Unexamined(file.path, str(error)))
        return
    try:
        pairing.removed += pairing.base.module(file.old.path).routines if file.old else ()
    except UnreadableError as error:
        if holds_tests(file.paths[0]):
            pairing.unexamined.append(Unexamined(file.paths[0], f"before the change, {error}" if new else str(error)))
    pairing.added += new
    pairing.files.append(file)


def _match(pairing: Pairing, key: Callable[[Routine], Hashable]) -> None:
    if not pairing.removed or not pairing.added:
        return
    waiting = defaultdict(list)
    for new in pairing.added:
        waiting[key(new)].append(new)
    _keep(pairing, [(old, found.pop(0)) for old in pairing.removed if (found := waiting.get(key(old)))])


def _match_alike(pairing: Pairing) -> None:
    if not 0 < len(pairing.removed) * len(pairing.added) <= _MOST_COMPARISONS:
        return
    features = {one: _features(one.body) for one in (*pairing.removed, *pairing.added)}

    def closeness(old: Routine, new: Routine) -> float:
        return likeness(features[old], features[new]) + (0.4 if old.name == new.name else 0)

    candidates = [(old, new) for old in pairing.removed for new in pairing.added if old.is_test == new.is_test]
    pairs: dict[Routine, Routine] = {}
    taken = set()
    for old, new in sorted((pair for pair in candidates if closeness(*pair) >= _ALIKE), key=lambda p: -closeness(*p)):
        if old not in pairs and new not in taken:
            pairs[old] = new
            taken.add(new)
    _keep(pairing, list(pairs.items()))


def _features(body: Node) -> set[Node]:
    return {node for node in body.walk() if node.kind not in ("block", "list")}


def _keep(pairing: Pairing, pairs: list[tuple[Routine, Routine]]) -> None:
    paired = {routine for pair in pairs for routine in pair}
    pairing.kept += pairs
    pairing.removed = [one for one in pairing.removed if one not in paired]
    pairing.added = [one for one in pairing.added if one not in paired]
