"""Every text that a change puts into the repository's history."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prgate.model.change import Change, Commit, Entry, FileChange, Hunk, Tree
from prgate.system.text import decode, with_line_feeds

_PLAIN_TEXT = re.compile(rb"[ -~\t\n]{20,}")


@dataclass(frozen=True)
class Version:
    """A file as one commit, or the working tree, has it."""

    file: FileChange
    tree: Tree
    commit: str | None = None
    """The commit that wrote it; None for the change's end."""

    @property
    def is_too_large(self) -> bool:
        return self.file.opaque not in (None, "binary")

    def text(self) -> str:
        """Of a binary file, the stretches that are plain text."""
        raw = self.tree.read(self.file.path) or b""
        if self.file.opaque:
            return b"\n".join(_PLAIN_TEXT.findall(raw)).decode()
        # Lines are numbered as git numbers them.
        return decode(raw).replace("\r\n", "\n")

    def added(self) -> str:
        if self.file.opaque:
            return self.text()
        return with_line_feeds("\n".join(line for hunk in self.file.hunks for line in hunk.added))


def versions(change: Change) -> Iterator[Version]:
    """The change's end first, then what its commits held on the way, oldest first."""
    yield from (Version(file, change.head_tree) for file in change.written if file.hunks or file.opaque)
    seen = {file.new.oid for file in change.written if file.new}
    for commit in change.commits:
        tree = change.history.tree(commit.sha)
        if commit.parents == (change.base,) and tree.oid == change.head_tree.oid:
            continue
        for file in _written_by(commit, change):
            if file.new and file.new.is_regular and file.new.oid not in seen and (file.hunks or file.opaque):
                seen.add(file.new.oid)
                yield Version(file, tree, commit.sha)


def _written_by(commit: Commit, change: Change) -> Iterator[FileChange]:
    history = change.history
    if not commit.parents:
        tree = history.tree(commit.sha)
        yield from (_whole(entry, tree) for entry in map(tree.entry, tree.paths) if entry and entry.is_regular)
        return
    # A merge wrote only what none of its parents had. Its last parent is usually the base branch, and so the nearest.
    others = [history.tree(parent) for parent in commit.parents[:-1]]
    for file in history.diff(commit.parents[-1], commit.sha):
        if all(other.entry(file.path) != file.new for other in others):
            yield file


def _whole(entry: Entry, tree: Tree) -> FileChange:
    return FileChange(None, entry, (Hunk(1, (), 1, tuple((tree.text(entry.path) or "").split("\n"))),))
