"""What a webhook asks of the App. Only that is kept: no text that anyone wrote on GitHub."""

import hashlib
import hmac
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from prgate.github.check_runs import ACCEPT_BUTTON
from prgate.github.events import EventTarget, target_of
from prgate.github.installations import Installed
from prgate.model.errors import PrgateError

PAYLOAD_BYTES = 25 * 1024 * 1024
"""GitHub sends nothing larger."""

Kind = Literal["judge", "ci", "accept", "unqueue", "push", "rights", "survey"]

_SIGNATURE = re.compile(r"sha256=[0-9a-f]{64}")
_LARGEST_ID = 2**63 - 1
_WITHOUT_EFFECT = ("assigned", "unassigned", "review_requested", "review_request_removed", "milestoned", "demilestoned")


@dataclass(frozen=True)
class Notice:
    """This is stored, so a field that is added needs a default."""

    kind: Kind
    installation: int
    repository: Installed | None = None
    target: EventTarget = field(default_factory=EventTarget)
    login: str | None = None
    """Who accepted, or whose rights changed."""
    branch: str | None = None
    is_asked_for: bool = False
    """Whether a person pressed Re-run or gave a command."""


def could_be_signature(header: str) -> bool:
    return bool(_SIGNATURE.fullmatch(header))


def is_signed(body: bytes, header: str, secret: str) -> bool:
    expected = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    return could_be_signature(header) and hmac.compare_digest(header, expected)


def notice_of(name: str, body: bytes, app_id: int) -> Notice | None:
    """None for an event that can change no verdict."""
    try:
        payload = json.loads(body)
    except (ValueError, RecursionError):
        raise PrgateError("the body is not JSON") from None
    if not isinstance(payload, dict):
        raise PrgateError("the body is not a JSON object")
    try:
        if not (asked := _asked(name, payload, app_id)):
            return None
        installation = _id(payload["installation"]["id"])
        is_general = asked["kind"] == "survey" or (asked["kind"] == "rights" and "repository" not in payload)
        repository = None if is_general else _repository(payload["repository"], installation)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise PrgateError(f"the payload is not that of a {name} event ({type(error).__name__}: {error})") from error
    return Notice(installation=installation, repository=repository, **asked)


def _asked(name: str, payload: Mapping[str, Any], app_id: int) -> dict[str, Any] | None:
    action = payload.get("action")
    if name in ("installation", "installation_repositories", "installation_target", "repository"):
        return {"kind": "survey"}
    if name in ("member", "membership", "organization", "team"):
        return _rights(name, payload)
    if name == "push":
        is_branch = payload["ref"].startswith("refs/heads/")
        return {"kind": "push", "branch": payload["ref"].removeprefix("refs/heads/")} if is_branch else None
    if name == "merge_group" and action == "destroyed":
        return {"kind": "unqueue", "target": _target(name, {**payload, "action": "checks_requested"})}
    if name in ("check_run", "check_suite") and payload[name]["app"]["id"] == app_id:
        return _of_our_check(name, payload)
    if name in ("check_run", "status", "workflow_run"):
        is_news = name == "status" or action == "completed" or (name, action) == ("check_run", "created")
        target = _target(name, payload) if is_news else None
        return {"kind": "ci", "target": target} if target and not target.queued_on else None
    target = None if name == "check_suite" or action in _WITHOUT_EFFECT else _target(name, payload)
    return {"kind": "judge", "target": target, "is_asked_for": name == "issue_comment"} if target else None


def _of_our_check(name: str, payload: Mapping[str, Any]) -> dict[str, Any] | None:
    """Publishing sends these events too, and answering those would never end."""
    if payload["action"] == "rerequested":
        return {"kind": "judge", "target": _target(name, payload), "is_asked_for": True}
    if payload["action"] == "requested_action" and (
        payload["requested_action"]["identifier"] == ACCEPT_BUTTON["identifier"]
    ):
        number = _id(int(payload["check_run"]["external_id"]))
        return {"kind": "accept", "target": EventTarget(number), "login": _login(payload["sender"])}
    return None


def _rights(name: str, payload: Mapping[str, Any]) -> dict[str, Any] | None:
    if name == "organization":
        is_about_a_member = payload["action"] in ("member_added", "member_removed")
        return {"kind": "rights", "login": _login(payload["membership"]["user"])} if is_about_a_member else None
    if name == "team":
        return {"kind": "rights"} if "repository" in payload or payload["action"] == "deleted" else None
    return {"kind": "rights", "login": _login(payload["member"])} if payload["member"] else None


def _target(name: str, payload: Mapping[str, Any]) -> EventTarget | None:
    target = target_of(name, payload)
    if target and target.number is not None:
        _id(target.number)
    return target


def _repository(described: Mapping[str, Any], installation: int) -> Installed:
    if not re.fullmatch(r"[\w-]{1,100}/[\w.-]{1,100}", described["full_name"], re.ASCII):
        raise ValueError("a repository's name is malformed")
    return Installed(_id(described["id"]), described["full_name"], installation)


def _login(account: Mapping[str, Any]) -> str:
    login: str = account["login"]
    if not re.fullmatch(r"[\w.\[\]-]{1,100}", login, re.ASCII):
        raise ValueError("a login is malformed")
    return login.lower()


def _id(value: object) -> int:
    if type(value) is not int or not 0 < value <= _LARGEST_ID:
        raise ValueError("an id is malformed")
    return value
