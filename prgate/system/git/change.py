"""Opens a change: two commits, or the working tree and a base."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from prgate.model.change import Change
from prgate.model.errors import PrgateError
from prgate.system.git import working_tree
from prgate.system.git.head_tree import HeadTree
from prgate.system.git.history import GitHistory
from prgate.system.git.repository import Repository
from prgate.system.git.store import ObjectStore, open_store

_DEEPEN = "run `git fetch --unshallow`, or in a workflow give actions/checkout `fetch-depth: 0`"


@contextlib.contextmanager
def open_change(folder: Path, base: str | None = None, head: str | None = None) -> Iterator[Change]:
    """With no `base`, the default branch; with no `head`, the working tree. Readable until the block ends."""
    repository = Repository.at(folder)
    if head is None and repository.checkout is None:
        raise PrgateError(f"{folder} has no working tree: name a commit with --head")
    base = base or repository.default_branch()
    tip, head_commit = _commit(repository, base, "base"), _commit(repository, head or "HEAD", "head")
    branch = repository.branch_named_by(head or "HEAD")
    with open_store(repository) as store:
        history = GitHistory(store, tip, branch)
        merge_base = history.merge_base(head_commit)
        if _is_cut_short(store, tip, head_commit):
            raise PrgateError(f"this clone is too shallow to tell where the change left {base}: {_DEEPEN}")
        if merge_base is None:
            raise PrgateError(f"{base} and {head or 'HEAD'} have no commit in common: name another branch with --base")
        head_tree = history.tree(head_commit).oid
        unreadable: tuple[str, ...] = ()
        if head is None and repository.checkout:
            recorded = working_tree.record(store, repository.checkout)
            head_tree, unreadable = recorded.tree, recorded.unreadable
            # Mid-merge, the working tree already holds the edits of the branch that is coming in.
            if (repository.git_dir / "MERGE_HEAD").is_file() and (merging := repository.resolve("MERGE_HEAD")):
                merge_base = history.merge_base_after(head_commit, merging) or merge_base
        base_tree = history.tree(merge_base)
        files = history.diff(merge_base, head_tree if head is None else head_commit)
        yield Change(
            base=merge_base,
            head=head_commit,
            tip=tip,
            files=files,
            commits=history.commits_of(head_commit),
            base_tree=base_tree,
            head_tree=HeadTree(store, head_tree, base_tree, files),
            tip_tree=history.tree(tip),
            history=history,
            branch=branch,
            unreadable=(*unreadable, *base_tree.left_out),
            is_working_tree=head is None,
            checkout=str(repository.checkout) if repository.checkout else None,
        )


def _commit(repository: Repository, revision: str, role: str) -> str:
    if commit := repository.resolve(revision):
        return commit
    if revision == "HEAD" and (unborn := repository.ask("symbolic-ref", "--short", "HEAD")):
        raise PrgateError(f"the branch {unborn} has no commits yet, so there is nothing to compare: make one first")
    problem = f"the {role} {revision!r} is not a commit in this repository"
    if repository.resolve(f"origin/{revision}"):
        raise PrgateError(f"{problem}: did you mean origin/{revision}?")
    if (repository.common_dir / "shallow").is_file():
        raise PrgateError(f"{problem}, which is a shallow clone: fetch that branch and {_DEEPEN}")
    raise PrgateError(problem)


def _is_cut_short(store: ObjectStore, tip: str, head: str) -> bool:
    """Whether either side's history ends before they meet, which hides or misplaces the merge base."""
    shallow = store.folder / "shallow"
    if not shallow.is_file():
        return False
    apart = store.git("rev-list", f"{tip}...{head}", "--").decode().split()
    return not set(shallow.read_text().split()).isdisjoint(apart)
