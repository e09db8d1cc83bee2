"""Whose hands were on the content of a change."""

from collections.abc import Iterable

from prgate.model.change import Change, Commit, Identity


def contributors(change: Change, earlier_heads: Iterable[str]) -> list[Identity]:
    """The authors and committers, but for those who only brought the branch up to date."""
    writing = [commit for commit in change.commits if not _only_merges_base(change, commit)]
    authors = {commit.author.email.lower(): commit.author for commit in writing}
    last_committed = {commit.committer.email.lower(): commit for commit in writing}
    others = [commit for email, commit in last_committed.items() if email not in authors]
    if not others:
        return list(authors.values())
    known = dict.fromkeys([*earlier_heads, *change.history.earlier_heads()])
    heads = list(filter(None, map(change.history.resolve, known)))
    return [
        *authors.values(),
        *(commit.committer for commit in others if not _only_rebased(change, commit, heads)),
    ]


def _only_merges_base(change: Change, commit: Commit) -> bool:
    if not commit.is_merge:
        return False
    own = {other.sha for other in change.commits}
    on_branch = [parent for parent in commit.parents if parent in own]
    return len(on_branch) == 1 and change.history.same_patch(on_branch[0], commit.sha)


def _only_rebased(change: Change, commit: Commit, heads: list[str]) -> bool:
    """Whether this patch existed before its committer touched it. Without that proof, they may have edited it."""
    email = commit.committer.email.lower()
    return any(
        all(earlier.committer.email.lower() != email for earlier in change.history.commits_of(head))
        and change.history.same_patch(head, commit.sha)
        for head in heads
    )
