"""A repository before there is a change to judge. It may have no commits, no default branch or no working tree."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from prgate.model.change import Tree
from prgate.model.errors import PrgateError
from prgate.system.git import working_tree
from prgate.system.git.history import GitHistory
from prgate.system.git.repository import Repository
from prgate.system.git.store import ObjectStore, open_store
from prgate.system.git.tree import GitTree


class RepositoryState:
    def __init__(self, store: ObjectStore, base: str | None) -> None:
        self._store = store
        self.repository = store.repository
        self._head = self.repository.resolve("HEAD")
        self.base_problem: str | None = None
        """Why HEAD stands in for the base branch."""
        if not base and self._head:
            try:
                base = self.repository.default_branch()
            except PrgateError as error:
                self.base_problem = str(error)
        self._tip = self.repository.resolve(base) if base else self._head
        if base and not self._tip:
            raise PrgateError(f"the base {base!r} is not a commit in this repository")
        self._history = GitHistory(store, self._tip or "", None)

    @cached_property
    def working(self) -> Tree | None:
        checkout = self.repository.checkout
        return GitTree(self._store, working_tree.record(self._store, checkout).tree) if checkout else None

    @property
    def tip(self) -> Tree | None:
        """The tip of the base branch."""
        return self._history.tree(self._tip) if self._tip else None

    @property
    def fork(self) -> Tree | None:
        """Where the checked-out branch left the base branch."""
        merge_base = self._head and self._history.merge_base(self._head)
        return self._history.tree(merge_base) if merge_base else self.tip

    def ignores(self, path: str) -> bool:
        checkout = self.repository.checkout
        question = (f"--work-tree={checkout}", "check-ignore", "--no-index", "--", path, f"{path}/")
        return self._store.attempt(*question, cwd=checkout).returncode == 0


@contextlib.contextmanager
def open_state(folder: Path, base: str | None = None) -> Iterator[RepositoryState]:
    with open_store(Repository.at(folder)) as store:
        yield RepositoryState(store, base)
