"""What a pull request does to a repository."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

_TRAILER = re.compile(r"^([A-Za-z][\w-]*)[ \t]*:[ \t]*(\S.*)$", re.MULTILINE)
_IDENTITY = re.compile(r"([^<]*)<([^<>]*)>")


@dataclass(frozen=True)
class Entry:
    """A path in a git tree."""

    path: str
    mode: str
    oid: str

    @property
    def is_regular(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_symlink(self) -> bool:
        return self.mode == "120000"

    @property
    def is_submodule(self) -> bool:
        return self.mode == "160000"


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class Hunk:
    """Adjacent changed lines, without context. An empty side starts at the line that follows it."""

    old_start: int
    removed: tuple[str, ...]
    new_start: int
    added: tuple[str, ...]


@dataclass(frozen=True)
class FileChange:
    old: Entry | None
    new: Entry | None
    hunks: tuple[Hunk, ...] = ()
    opaque: str | None = None
    """Why the file has no hunks although its content changed: it is binary, or too large."""

    @property
    def path(self) -> str:
        return self.paths[-1]

    @property
    def paths(self) -> tuple[str, ...]:
        """Both sides of a rename; otherwise the one path."""
        return tuple(dict.fromkeys(entry.path for entry in (self.old, self.new) if entry))

    @property
    def status(self) -> str:
        if self.old is None:
            return "added"
        if self.new is None:
            return "deleted"
        return "modified" if self.old.path == self.new.path else "renamed"

    @property
    def changed_lines(self) -> int:
        return sum(len(hunk.added) + len(hunk.removed) for hunk in self.hunks)

    def added_lines(self) -> Iterator[Line]:
        for hunk in self.hunks:
            yield from (Line(*line) for line in enumerate(hunk.added, hunk.new_start))

    def removed_lines(self) -> Iterator[Line]:
        for hunk in self.hunks:
            yield from (Line(*line) for line in enumerate(hunk.removed, hunk.old_start))


@dataclass(frozen=True)
class Identity:
    name: str
    email: str


@dataclass(frozen=True)
class Commit:
    sha: str
    parents: tuple[str, ...]
    author: Identity
    committer: Identity
    message: str

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()

    @cached_property
    def trailers(self) -> tuple[tuple[str, str], ...]:
        """Lower-case keys with their values, from the whole body: squashing buries them mid-message."""
        body = self.message.partition("\n")[2]
        return tuple((key.lower(), value.strip()) for key, value in _TRAILER.findall(body))

    @property
    def co_authors(self) -> tuple[Identity, ...]:
        named = (_IDENTITY.match(value) for key, value in self.trailers if key == "co-authored-by")
        return tuple(Identity(match[1].strip(), match[2].strip()) for match in named if match)


class Tree(Protocol):
    """The files of one commit, or of the working tree."""

    @property
    def oid(self) -> str: ...

    @property
    def paths(self) -> Collection[str]: ...

    def entry(self, path: str) -> Entry | None:
        """A file, link or submodule; None for a folder. Unlike `paths`, it does not list the whole tree."""

    def children(self, folder: str) -> Collection[str]:
        """The paths directly inside a folder, folders included. "" is the root."""

    def read(self, path: str) -> bytes | None:
        """A regular file's bytes; None for anything else. Raises LimitError for a file too large."""

    def text(self, path: str) -> str | None:
        """As `read`, decoded as people save files, with every line ending in a line feed."""

    def link(self, path: str) -> str | None:
        """Where a symbolic link points; None for anything else."""

    def grep(self, words: Iterable[str], globs: Iterable[str] = ()) -> Collection[str]:
        """The text files that hold any of the whole words, searched by git. `globs` are git pathspecs."""


class History(Protocol):
    """Questions about commits other than the change's two ends."""

    def resolve(self, revision: str) -> str | None:
        """The full hash of a commit, or None if the repository does not have it."""

    def tree(self, commit: str) -> Tree: ...

    def diff(self, old: str, new: str) -> tuple[FileChange, ...]: ...

    def merge_base(self, head: str) -> str | None:
        """Where `head` left the base branch."""

    def commits_of(self, head: str) -> tuple[Commit, ...]:
        """The commits that `head` adds to the base branch, oldest first."""

    def same_patch(self, earlier: str, later: str) -> bool:
        """Whether `later` is `earlier` itself, or it rebased or merged with the base and no other edit."""

    def earlier_heads(self) -> tuple[str, ...]:
        """Where this clone remembers the head branch to have been."""


@dataclass(frozen=True)
class Change:
    base: str
    """The merge base."""
    head: str
    """The head commit; for the working tree, the commit that it is on."""
    tip: str
    """The tip of the base branch, which supplies everything that judges the change."""
    files: tuple[FileChange, ...]
    commits: tuple[Commit, ...]
    base_tree: Tree
    head_tree: Tree
    tip_tree: Tree
    history: History
    branch: str | None = None
    is_working_tree: bool = False
    unreadable: tuple[str, ...] = ()
    """Files that this user may not read, or that a partial clone cannot fetch. They are not among `files`."""
    checkout: str | None = None
    """The folder of the repository's working tree, if it has one. Checks never write to it."""

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """Every path touched, both sides of renames included."""
        return tuple(dict.fromkeys(path for file in self.files for path in file.paths))

    @cached_property
    def written(self) -> tuple[FileChange, ...]:
        """The changed files that are regular files at head."""
        return tuple(file for file in self.files if file.new and file.new.is_regular)
