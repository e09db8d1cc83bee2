"""Cheap looks at a repository's pull requests."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from prgate.github.client import DeniedError
from prgate.github.events import EventTarget
from prgate.github.remote import PAGE, Remote, all_nodes

_SUMMARY = "number headRefOid updatedAt baseRef { target { oid } }"
_QUEUE_ENTRY = "mergeQueueEntry { headCommit { oid } baseCommit { oid } }"
_ENDING = "state headRefOid mergedAt mergeCommit { oid } mergedBy { login }"


@dataclass(frozen=True)
class PullSummary:
    number: int
    head: str
    tip: str | None
    updated_at: str
    group: EventTarget | None
    """Its place in the merge queue. A branch's name would not prove one, since anyone can choose that."""
    is_queued: bool
    """Also while its group is still to be made."""


@dataclass(frozen=True)
class Merge:
    commit: str
    head: str
    at: str
    by: str | None


@dataclass(frozen=True)
class Ending:
    is_open: bool
    merge: Merge | None


def summarize_open_pulls(remote: Remote) -> list[PullSummary]:
    """All of them, since GitHub's own search by commit misses those from forks."""

    def asking_for(fields: str) -> list[PullSummary]:
        return [_summary(node) for node in _pulls(remote, "states: [OPEN]", fields, "open pull requests")]

    try:
        return asking_for(f"{_SUMMARY} {_QUEUE_ENTRY}")
    except DeniedError:
        # GitHub does not document that a workflow's token may read the merge queue.
        return asking_for(_SUMMARY)


def merge_groups(summaries: Iterable[PullSummary]) -> dict[str, int]:
    """The pull request that each group's commit is for."""
    return {summary.group.commit: summary.number for summary in summaries if summary.group and summary.group.commit}


def merged_since(remote: Remote, since: str | None) -> tuple[list[int], str]:
    """The pull requests merged after `since`, and what to give next time. With None, only the latter.

    The times are GitHub's, so this machine's clock does not matter.
    """
    which = "states: [MERGED], orderBy: {field: UPDATED_AT, direction: DESC}"
    numbers, newest = [], since or ""
    for node in _pulls(remote, which, "number mergedAt updatedAt", "newly merged pull requests"):
        newest = max(newest, node["updatedAt"])
        if since is None or node["updatedAt"] <= since:
            break
        if node["mergedAt"] > since:
            numbers.append(node["number"])
    return numbers, newest


def _pulls(remote: Remote, which: str, fields: str, what: str) -> Iterator[Any]:
    selection = f"pullRequests({which}, first: 100, after: $after) {{ {PAGE} nodes {{ {fields} }} }}"

    def page(after: str | None) -> Any:
        return remote.query(selection, "$after: String", after=after)["pullRequests"]

    return all_nodes(page(None), page, what)


def _summary(node: Any) -> PullSummary:
    entry, group = node.get("mergeQueueEntry"), None
    if entry and entry["headCommit"] and entry["baseCommit"] and entry["headCommit"]["oid"] != node["headRefOid"]:
        group = EventTarget(node["number"], entry["headCommit"]["oid"], entry["baseCommit"]["oid"])
    tip = node["baseRef"]["target"]["oid"] if node["baseRef"] else None
    return PullSummary(node["number"], node["headRefOid"], tip, node["updatedAt"], group, bool(entry))


def read_ending(remote: Remote, number: int) -> Ending:
    found = remote.query(f"pullRequest(number: $number) {{ {_ENDING} }}", "$number: Int!", number=number)["pullRequest"]
    if found["state"] != "MERGED":
        return Ending(found["state"] == "OPEN", None)
    commit = (found["mergeCommit"] or {}).get("oid") or found["headRefOid"]
    return Ending(False, Merge(commit, found["headRefOid"], found["mergedAt"], (found["mergedBy"] or {}).get("login")))
