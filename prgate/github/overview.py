"""Cheap looks at a repository's pull requests, for when events may have been lost."""

from dataclasses import dataclass
from typing import Any

from prgate.github.events import Target
from prgate.github.remote import PAGE, Remote, all_nodes

_GLANCE = """
    number headRefOid updatedAt baseRef { target { oid } } mergeQueueEntry { headCommit { oid } baseCommit { oid } }
"""
_ENDING = "state headRefOid mergedAt mergeCommit { oid } mergedBy { login }"


@dataclass(frozen=True)
class Glance:
    number: int
    head: str
    tip: str | None
    updated_at: str
    group: Target | None
    """Its place in the merge queue. A branch's name would not prove one, since anyone can choose that."""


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


def glance_at_open_pulls(remote: Remote) -> list[Glance]:
    selection = f"pullRequests(states: [OPEN], first: 100, after: $after) {{ {PAGE} nodes {{ {_GLANCE} }} }}"

    def page(after: str | None) -> Any:
        return remote.query(selection, "$after: String", after=after)["pullRequests"]

    return [_glance(node) for node in all_nodes(page(None), page, "open pull requests")]


def _glance(node: Any) -> Glance:
    entry, group = node["mergeQueueEntry"], None
    if entry and entry["headCommit"] and entry["baseCommit"] and entry["headCommit"]["oid"] != node["headRefOid"]:
        group = Target(node["number"], entry["headCommit"]["oid"], entry["baseCommit"]["oid"])
    tip = node["baseRef"]["target"]["oid"] if node["baseRef"] else None
    return Glance(node["number"], node["headRefOid"], tip, node["updatedAt"], group)


def read_ending(remote: Remote, number: int) -> Ending:
    found = remote.query(f"pullRequest(number: $number) {{ {_ENDING} }}", "$number: Int!", number=number)["pullRequest"]
    if found["state"] != "MERGED":
        return Ending(found["state"] == "OPEN", None)
    commit = (found["mergeCommit"] or {}).get("oid") or found["headRefOid"]
    return Ending(False, Merge(commit, found["headRefOid"], found["mergedAt"], (found["mergedBy"] or {}).get("login")))
