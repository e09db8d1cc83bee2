"""The unresolved names that a change introduces, in the files that it touches and in those that it leaves behind."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from prgate.checks.static.unresolved_names.problems import DefinedName, UnresolvedName
from prgate.code.changes import changed_code
from prgate.code.files import Role, role_by_path
from prgate.model.change import Change, FileChange, Tree
from prgate.model.errors import LimitError
from prgate.model.finding import Finding, Step, Unexamined
from prgate.policy.globs import matches
from prgate.system.data import bundled

_NOT_OURS = (Role.VENDORED, Role.GENERATED)


class Names(Protocol):
    """One language's view of one tree."""

    @property
    def suffixes(self) -> tuple[str, ...]: ...

    def obstacle(self, path: str) -> str | None:
        """Why a file cannot be examined."""

    def definitions(self, path: str) -> set[DefinedName]:
        """What a file offers to others."""

    def names_of_file(self, path: str) -> set[DefinedName]:
        """How a file that has come or gone is imported."""

    def problems(self, path: str, file: FileChange | None, words: Collection[str] | None) -> Iterator[UnresolvedName]:
        """Where `file` changes a line or one of the words appears; with None for the words, everywhere."""


@dataclass(frozen=True)
class Sides:
    change: Change
    base: Names
    head: Names

    def examine(self) -> tuple[list[Finding], list[Unexamined]]:
        files = [file for file in self.change.files if any(map(self._is_source, file.paths))]
        written = {file.path: file for file in files if file.new and file.new.is_regular and self._is_source(file.path)}
        unexamined = [Unexamined(path, reason) for path in written if (reason := self.head.obstacle(path))]
        unreadable = {gap.path for gap in unexamined}
        unexamined += [
            Unexamined(file.path, "taken to be data or someone else's code")
            for file in self.change.written
            if file.path.endswith(self.head.suffixes) and file.path not in written
        ]
        gone, fresh = self._turnover([file for file in files if file.path not in unreadable])
        lost = {defined.name for definitions in gone.values() for defined in definitions}
        problems: list[UnresolvedName] = []
        for path, words in (dict.fromkeys(written, frozenset[str]()) | self._users(gone)).items():
            file = written.get(path)
            try:
                # Moving a file changes what its relative imports mean.
                focus = None if file and file.status == "renamed" else words
                problems += self.head.problems(path, file, focus)
                if not file and (reason := self.head.obstacle(path)):
                    unexamined.append(Unexamined(path, f"only its imports were examined, since it is {reason}"))
            except RecursionError:
                unexamined.append(Unexamined(path, "nested too deeply"))
        return list(self._findings(self._new(problems, files), lost, fresh)), unexamined

    def _is_source(self, path: str) -> bool:
        """A file among fixtures or templates is source too, once other source imports it."""
        if not path.endswith(self.head.suffixes):
            return False
        code = changed_code(self.change)
        side = code.head if code.head.tree.entry(path) else code.base
        if role_by_path(path) in _NOT_OURS and side.role(path) in _NOT_OURS:
            return False
        return not _looks_like_data(path) or not all(map(_looks_like_data, side.importers(path)))

    def _turnover(self, files: list[FileChange]) -> tuple[dict[str, set[DefinedName]], set[str]]:
        """What the change takes away from each file, and the names that it brings."""
        gone: dict[str, set[DefinedName]] = {}
        fresh: set[DefinedName] = set()
        for file in files:
            if file.old and file.status != "modified":
                gone[file.old.path] = self.head.names_of_file(file.old.path)
            if file.new and file.status != "modified":
                fresh |= self.head.names_of_file(file.new.path)
            elif file.new and any(hunk.removed for hunk in file.hunks):
                was, now = self.base.definitions(file.path), self.head.definitions(file.path)
                kept = {(defined.owner, defined.name) for defined in now}
                classes = {"", *(defined.name for defined in now)}
                gone[file.path] = {
                    defined for defined in was if defined.owner in classes and (defined.owner, defined.name) not in kept
                }
                fresh |= now - was
        return gone, {defined.name for defined in fresh}

    def _users(self, gone: dict[str, set[DefinedName]]) -> dict[str, frozenset[str]]:
        """The files that may use what has gone, each with the names."""
        tree = self.change.head_tree
        definitions = {defined for some in gone.values() for defined in some}
        mentioning = tree.grep(
            {defined.clue or defined.name for defined in definitions}, [f"*{end}" for end in self.head.suffixes]
        )
        users = {}
        for path in filter(self._is_source, dict.fromkeys((*gone, *mentioning))):
            with suppress(LimitError):
                text = tree.text(path) or ""
                used = {defined for defined in definitions if defined.name in text and re.search(defined.usage, text)}
                if text and (names := frozenset(defined.name for defined in (*used, *gone.get(path, ())))):
                    users[path] = names
        return users

    def _new(self, problems: list[UnresolvedName], files: list[FileChange]) -> list[UnresolvedName]:
        """Counted across files, so that an old problem stays old when its code moves, and a second copy is new."""
        names = {problem.name for problem in problems}
        earlier = {file.path: file.old.path if file.old else None for file in files}
        old: list[UnresolvedName] = []
        now: list[UnresolvedName] = []
        for path in {*earlier, *(problem.path for problem in problems)}:
            old += self._about(names, self.base, self.change.base_tree, earlier.get(path, path))
            now += self._about(names, self.head, self.change.head_tree, path)
        surplus = Counter(problem.key for problem in now) - Counter(problem.key for problem in old)
        added = {(file.path, line.number) for file in files for line in file.added_lines()}
        new = []
        for problem in sorted(problems, key=lambda problem: (problem.path, problem.line) not in added):
            surplus[problem.key] -= 1
            if surplus[problem.key] >= 0:
                new.append(problem)
        return new

    def _about(self, names: set[str], side: Names, tree: Tree, path: str | None) -> Iterator[UnresolvedName]:
        with suppress(LimitError, RecursionError):
            text = tree.text(path) if path and names and self._is_source(path) else None
            if path and text and (words := {name for name in names if name in text or name == "default"}):
                yield from side.problems(path, None, words)

    def _findings(self, problems: list[UnresolvedName], gone: set[str], fresh: set[str]) -> Iterator[Finding]:
        """One for each thing that the change takes away, and one for each invented thing in each file."""
        in_files: dict[tuple[str, str], list[UnresolvedName]] = {}
        for problem in sorted(problems, key=lambda problem: (problem.path, problem.severity.rank, problem.line)):
            in_files.setdefault((problem.path, problem.message), []).append(problem)
        causes: dict[object, list[UnresolvedName]] = {}
        for place, uses in in_files.items():
            first = uses[0]
            if not first.is_doubtful():
                cause = first.cause if first.cause and first.name in gone else place
                causes.setdefault((cause, first.severity), []).extend(uses)
        for first, *others in causes.values():
            yield self._finding(first, others, fresh if first.name in gone else None)

    def _finding(self, first: UnresolvedName, others: list[UnresolvedName], replacements: set[str] | None) -> Finding:
        """`replacements` are the names that the change brings, if it takes this one away."""
        other_paths = tuple(dict.fromkeys(other.path for other in others if other.path != first.path))
        sentences = [first.message]
        if replacements is not None:
            sentences.append("This change takes it away.")
        if others:
            where = f"{len(other_paths) + 1} files" if other_paths else "this file"
            sentences.append(f"It is used {len(others) + 1} times in {where}.")
        if suggestion := first.suggestion(replacements or ()):
            sentences.append(f"Did you mean {suggestion}?")
        lines = (self.change.head_tree.text(first.path) or "").split("\n")
        return Finding(
            " ".join(sentences),
            severity=first.severity,
            rule=first.rule,
            path=first.path,
            line=first.line,
            source="".join(lines[first.line - 1 : first.line]),
            identity=first.message,
            fix="Use a name that exists, or define this one." if replacements is None else "",
            other_paths=other_paths,
            trace=tuple(Step(other.path, other.line, "also used here") for other in others if other.path != first.path),
        )


def _looks_like_data(path: str) -> bool:
    return matches(path, bundled("names.yml")["never_run"])
