"""What an event asks the gate to look at. A payload is only a pointer: the state is always read afresh."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from prgate.github.conversation import MARKER
from prgate.model.errors import PrgateError

STATUS_NAME = "prgate"

_QUEUE_BRANCH = re.compile(r"(?:refs/heads/)?gh-readonly-queue/.+/pr-(\d+)-([0-9a-f]{40,64})")
_PULL_EVENTS = (
    "pull_request",
    "pull_request_review",
    "pull_request_review_comment",
    "pull_request_review_thread",
)


@dataclass(frozen=True)
class EventTarget:
    """A pull request, the open pull requests at a commit, or a pull request's place in the merge queue."""

    number: int | None = None
    commit: str | None = None
    queued_on: str | None = None
    """For a merge group, whose commit is `commit`: the commit that it was built on."""


def target_of(name: str, payload: Mapping[str, Any]) -> EventTarget | None:
    """None for an event that can change no verdict."""
    try:
        return _target(name, payload)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise PrgateError(f"the payload is not that of a {name} event ({type(error).__name__}: {error})") from error


def _target(name: str, payload: Mapping[str, Any]) -> EventTarget | None:
    if name in _PULL_EVENTS:
        return EventTarget(int(payload["pull_request"]["number"]), _commit(payload["pull_request"]["head"]["sha"]))
    if name == "issue_comment":
        return EventTarget(int(payload["issue"]["number"])) if _is_command(payload) else None
    if name == "merge_group" and payload["action"] == "checks_requested":
        group = payload["merge_group"]
        return _queued(group["head_ref"], group["head_sha"], group["base_sha"])
    if name == "workflow_run":
        run = payload["workflow_run"]
        # Anyone can name a branch like the queue's, but only GitHub sends merge_group.
        if run["event"] == "merge_group":
            return _queued(run["head_branch"], run["head_sha"])
        return EventTarget(commit=_commit(run["head_sha"]))
    if name in ("check_run", "check_suite"):
        return EventTarget(commit=_commit(payload[name]["head_sha"]))
    if name == "status" and payload["context"] != STATUS_NAME:
        return EventTarget(commit=_commit(payload["sha"]))
    return None


def _is_command(payload: Mapping[str, Any]) -> bool:
    now = payload["comment"]["body"] or ""
    before = (payload.get("changes") or {}).get("body", {}).get("from") or ""
    return "pull_request" in payload["issue"] and not now.startswith(MARKER) and "/prgate" in (now + before).lower()


def _queued(branch: str, commit: str, built_on: str | None = None) -> EventTarget:
    match = _QUEUE_BRANCH.fullmatch(branch)
    if not match:
        raise PrgateError(f"cannot tell which pull request the merge group {branch!r} is for")
    return EventTarget(int(match[1]), _commit(commit), _commit(built_on or match[2]))


def _commit(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text):
        raise ValueError("a commit's hash is malformed")
    return text
