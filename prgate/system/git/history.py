"""Commits, merge bases, and whether two heads carry the same patch."""

import tempfile
from pathlib import Path

from prgate.model import limits
from prgate.model.change import Commit, FileChange, Identity
from prgate.model.errors import LimitError
from prgate.system.git.diff import diff
from prgate.system.git.store import ObjectStore
from prgate.system.git.tree import GitTree
from prgate.system.text import decode, with_line_feeds

_COMMIT_FIELDS = ("%H", "%P", "%an", "%ae", "%cn", "%ce", "%B")
_REMEMBERED_HEADS = 20


class GitHistory:
    def __init__(self, store: ObjectStore, tip: str, branch: str | None) -> None:
        self._store = store
        self._tip = tip
        self._branch = branch
        self._trees: dict[str, GitTree] = {}
        self._bases: dict[str, str | None] = {}
        self._diffs: dict[tuple[str, str], tuple[FileChange, ...]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return GitHistory, (self._store, self._tip, self._branch)

    def resolve(self, revision: str) -> str | None:
        return self._store.repository.resolve(revision)

    def tree(self, commit: str) -> GitTree:
        if commit not in self._trees:
            oid = self._store.read(commit, f"commit {commit}").split(maxsplit=2)[1].decode()
            self._trees[commit] = GitTree(self._store, oid)
        return self._trees[commit]

    def diff(self, old: str, new: str) -> tuple[FileChange, ...]:
        if (old, new) not in self._diffs:
            self._diffs[old, new] = diff(self._store, old, new)
        return self._diffs[old, new]

    def merge_base(self, head: str) -> str | None:
        if head not in self._bases:
            self._bases[head] = self._store.attempt("merge-base", self._tip, head).stdout.decode().strip() or None
        return self._bases[head]

    def merge_base_after(self, head: str, merging: str) -> str | None:
        """What the merge base will be once `merging` is merged into `head`."""
        return self._store.attempt("merge-base", self._tip, head, merging).stdout.decode().strip() or None

    def commits_of(self, head: str) -> tuple[Commit, ...]:
        layout = "--format=" + "%x00".join(_COMMIT_FIELDS)
        order = ("--topo-order", "--reverse", f"--max-count={limits.COMMITS + 1}")
        fields = self._store.git("log", "-z", layout, *order, head, f"^{self._tip}", "--").split(b"\0")[:-1]
        width = len(_COMMIT_FIELDS)
        if len(fields) > limits.COMMITS * width:
            raise LimitError(f"the change has more than the limit of {limits.COMMITS:,} commits: is --base right?")
        return tuple(_commit(fields[start : start + width]) for start in range(0, len(fields), width))

    def earlier_heads(self) -> tuple[str, ...]:
        if not self._branch:
            return ()
        walk = (
            "rev-list",
            "--walk-reflogs",
            f"--max-count={_REMEMBERED_HEADS}",
            f"refs/heads/{self._branch}",
        )
        return tuple((self._store.repository.ask(*walk, "--") or "").split())

    def same_patch(self, earlier: str, later: str) -> bool:
        earlier_base, later_base = self.merge_base(earlier), self.merge_base(later)
        if not earlier_base or not later_base:
            return False
        if earlier_base == later_base:
            return self.tree(earlier).oid == self.tree(later).oid
        before = {file.paths: file for file in self.diff(earlier_base, earlier)}
        after = {file.paths: file for file in self.diff(later_base, later)}
        return before.keys() == after.keys() and all(self._carried(before[key], after[key]) for key in before)

    def _carried(self, before: FileChange, after: FileChange) -> bool:
        """Whether `after` is what git makes of `before` on the newer base.

        Comparing the changed lines would not do: the same line in another place is another patch.
        """
        if (before.old, before.new) == (after.old, after.new):
            return True
        if not (before.old and before.new and after.old and after.new) or before.opaque or after.opaque:
            return False
        wanted_mode = after.old.mode if before.old.mode == before.new.mode else before.new.mode
        entries = (before.new, before.old, after.old)
        if after.new.mode != wanted_mode or not all(entry.is_regular for entry in entries):
            return False
        if before.changed_lines != after.changed_lines:
            return False
        with tempfile.TemporaryDirectory(dir=self._store.folder) as folder:
            names = [f"{folder}/{side}" for side in ("ours", "base", "theirs")]
            for name, entry in zip(names, entries, strict=True):
                Path(name).write_bytes(self._store.read(entry.oid, entry.path))
            merged = self._store.attempt("merge-file", "--stdout", *names)
        return merged.returncode == 0 and merged.stdout == self._store.read(after.new.oid, after.path)


def _commit(fields: list[bytes]) -> Commit:
    sha, parents, author, author_email, committer, committer_email, message = map(decode, fields)
    identities = Identity(author, author_email), Identity(committer, committer_email)
    return Commit(sha, tuple(parents.split()), *identities, with_line_feeds(message))
