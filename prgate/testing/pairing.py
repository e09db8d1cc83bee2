"""Which test at head is which test of the base, through moves, renames and edits."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from prgate.code.changes import changed_code
from prgate.code.errors import UnreadableError
from prgate.code.files import language_of
from prgate.code.matching import one_to_one
from prgate.code.tree import Node, likeness, words_in
from prgate.model.change import Change, FileChange, Line
from prgate.model.check import Shared
from prgate.model.finding import Unexamined
from prgate.testing.files import family_of, holds_tests, nearness
from prgate.testing.frameworks import framework_of
from prgate.testing.model import TestFunction
from prgate.testing.suite import Suite

_ASSERTING = re.compile(r"assert|expect|eq")
_ALIKE = 0.6
# Beyond this many pairs, tests that were both renamed and edited count as removed and added.
_MOST_COMPARISONS = 250_000
_MOST_DEPENDENT_FILES = 20


@dataclass
class Pairing:
    base: Suite
    head: Suite
    kept: list[tuple[TestFunction, TestFunction]] = field(default_factory=list)
    """Tests and helpers on both sides, edited or not."""
    removed: list[TestFunction] = field(default_factory=list)
    added: list[TestFunction] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)
    """The changed test code that could be read."""
    unexamined: list[Unexamined] = field(default_factory=list)
    shelved: dict[str, str] = field(default_factory=dict)
    """The test files that became something other than source code, such as `test_a.py.disabled`."""
    touched: Collection[str] = ()
    """Every path of the change."""
    turn: threading.Lock = field(default_factory=threading.Lock)
    """Held by a check that runs beside another. Trees are built on demand, and nodes told apart by identity."""
    _edited_values: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def differs(self, old: TestFunction, new: TestFunction) -> bool:
        """In what it runs, or in a top-level value that it names, such as a table of cases."""
        if _is_rewired(old, new):
            return True
        if (old.path, new.path) not in self._edited_values:
            before, after = self.base.file(old.path).values, self.head.file(new.path).values
            self._edited_values[old.path, new.path] = {name for name in before if before[name] != after.get(name)}
        names = self._edited_values[old.path, new.path]
        return bool(names) and any(names & words_in(node) for node in (old.body, *old.tables))

    def support(self) -> list[tuple[TestFunction | None, TestFunction]]:
        """The new and the edited helpers, fixtures and set-up functions, each after what it was."""
        edited = [(old, new) for old, new in self.kept if not new.is_test and _is_rewired(old, new)]
        return [*edited, *((None, new) for new in self.added if not new.is_test)]

    def tests_naming(self, words: Collection[str], path: str) -> list[tuple[TestFunction, TestFunction]]:
        """The tests on both sides that mention a word, in untouched files too: those nearest to the path."""
        if not words:
            return []
        kept = ((old, new) for old, new in self.kept if family_of(new.path) == family_of(path))
        pairs = [(old, new) for old, new in kept if old.is_test and new.is_test]
        for file in self.head.readable(self._untouched_users(words, path)):
            pairs += zip(self.base.file(file.path).tests, file.tests, strict=True)
        mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")
        return [(old, new) for old, new in pairs if mention.search(_with_decorators(new))]

    def _untouched_users(self, words: Collection[str], path: str) -> list[str]:
        if self.head.holds_tests(path):
            # Another file takes from a file of tests only what that already defined.
            words = [word for file in self.base.readable([path]) for word in words if file.defines(word)]
        language = self.head.codebase.language(path)
        mentioning = self.head.codebase.mentions.of(words, language) if language else ()
        untouched = (other for other in mentioning if other not in self.touched and self.head.holds_tests(other))
        return sorted(untouched, key=lambda other: -nearness(path, other))[:_MOST_DEPENDENT_FILES]

    def written_tests(self) -> Iterator[tuple[TestFunction | None, TestFunction]]:
        """The new and the edited tests, each after what it was."""
        yield from ((None, new) for new in self.added if new.is_test)
        for old, new in self.kept:
            if new.is_test and not old.is_test:
                yield None, new
            elif new.is_test and is_edited(old, new):
                yield old, new


def is_edited(old: TestFunction, new: TestFunction) -> bool:
    if (old.tables, old.declared) != (new.tables, new.declared):
        return True
    return old.node.source != new.node.source and old.body != new.body


def _with_decorators(function: TestFunction) -> str:
    return " ".join(node.source for node in (*function.node.decorators, function.written))


def _is_rewired(old: TestFunction, new: TestFunction) -> bool:
    return is_edited(old, new) or old.node.decorators != new.node.decorators


def paired_tests(shared: Shared, change: Change) -> Pairing:
    return shared.get("paired tests", lambda: _pair(change))


def _pair(change: Change) -> Pairing:
    code = changed_code(change)
    pairing = Pairing(Suite(code.base), Suite(code.head), touched=frozenset(change.paths))
    for file in change.files:
        was_test_code = file.old and pairing.base.is_test_code(file.old.path)
        if was_test_code or (file.new and pairing.head.is_test_code(file.path)) or any(map(holds_tests, file.paths)):
            _read(file, pairing)
    pairing.shelved = dict(_shelved(change))
    moved = {file.paths[0]: file.path for file in change.files}
    _match(
        pairing,
        lambda function: (moved.get(function.path, function.path), function.scope, function.name, function.node.source),
    )
    _match(pairing, lambda function: (moved.get(function.path, function.path), function.scope, function.name))
    _match(pairing, lambda function: (function.name, function.body))
    _match(pairing, lambda function: (function.is_test, function.body) if function.body.parts else function)
    _match_alike(pairing)
    _match(pairing, _calls_made)
    _match(pairing, lambda function: function.body if function.body.parts else function)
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
        is_read = file.new and (framework_of(file.path) or holds_tests(file.path))
        new = _functions(pairing.head, file.path, file.added_lines()) if is_read else ()
    except UnreadableError as error:
        pairing.unexamined.append(Unexamined(file.path, str(error)))
        return
    try:
        if file.old:
            pairing.removed += _functions(pairing.base, file.old.path, file.removed_lines())
    except UnreadableError as error:
        if holds_tests(file.paths[0]):
            pairing.unexamined.append(Unexamined(file.paths[0], f"before the change, {error}" if new else str(error)))
    pairing.added += new
    pairing.files.append(file)


def _functions(suite: Suite, path: str, changed: Iterable[Line]) -> tuple[TestFunction, ...]:
    """Syntax that the parser lacks matters only where it hides a changed line."""
    file, numbers = suite.file(path), {line.number for line in changed}
    hidden = (lines for lines in file.unread if not numbers.isdisjoint(lines))
    if lines := next(hidden, None):
        errors = (error.start for error in file.framework.source.syntax_errors if error.start in lines)
        raise UnreadableError(f"line {next(errors, lines.start)} could not be parsed")
    return file.functions


def _match(pairing: Pairing, key: Callable[[TestFunction], Hashable]) -> None:
    if not pairing.removed or not pairing.added:
        return
    waiting = defaultdict(list)
    for new in pairing.added:
        waiting[key(new)].append(new)
    _keep(pairing, [(old, found.pop(0)) for old in pairing.removed if (found := waiting.get(key(old)))])


def _match_alike(pairing: Pairing) -> None:
    if not 0 < len(pairing.removed) * len(pairing.added) <= _MOST_COMPARISONS:
        return
    features = {function: _features(function.body) for function in (*pairing.removed, *pairing.added)}

    def closeness(old: TestFunction, new: TestFunction) -> float:
        return likeness(features[old], features[new]) + _name_bonus(old.name, new.name)

    candidates = [(old, new) for old in pairing.removed for new in pairing.added if old.is_test == new.is_test]
    alike = (pair for pair in candidates if closeness(*pair) >= _ALIKE)
    _keep(pairing, one_to_one(sorted(alike, key=lambda pair: -closeness(*pair))))


def _calls_made(function: TestFunction) -> Hashable:
    """A test that asks the same questions in the same file is the same test, whatever answers it expects."""
    calls = (node for node in function.body.walk() if node.kind == "call" and node.arguments)
    questions = frozenset(call for call in calls if call.parts[0].kind == "name" and not _ASSERTING.match(call.dotted))
    return (function.path, questions) if function.is_test and questions else function


def _name_bonus(old: str, new: str) -> float:
    if old == new:
        return 0.4
    return 0.25 if old.startswith(new) or new.startswith(old) else 0


def _features(body: Node) -> set[Node]:
    return {node for node in body.walk() if node.kind not in ("block", "list")}


def _keep(pairing: Pairing, pairs: list[tuple[TestFunction, TestFunction]]) -> None:
    paired = {function for pair in pairs for function in pair}
    pairing.kept += pairs
    pairing.removed = [function for function in pairing.removed if function not in paired]
    pairing.added = [function for function in pairing.added if function not in paired]
