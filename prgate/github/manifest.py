"""Registers the App from a manifest, so that nobody has to tick its permissions by hand."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlencode

import requests

from prgate.github.client import GitHubError

PERMISSIONS = {
    "actions": ("read", "Download the test results that the untrusted workflow uploads"),
    "checks": ("write", "Publish the check, and read other checks"),
    "contents": ("read", "Fetch commits"),
    "issues": ("read", "Hear of comments, which GitHub sends only with this permission"),
    "members": ("read", "Read the teams that CODEOWNERS names"),
    "merge_queues": ("read", "Hear of merge groups"),
    "metadata": ("read", "Read people's rights"),
    "pull_requests": ("write", "Read pull requests, and write one comment on each"),
    "statuses": ("read", "Read the statuses that a policy requires"),
}
EVENTS = (
    "check_run",
    "check_suite",
    "issue_comment",
    "member",
    "membership",
    "merge_group",
    "organization",
    "pull_request",
    "pull_request_review",
    "pull_request_review_comment",
    "pull_request_review_thread",
    "push",
    "repository",
    "status",
    "team",
    "workflow_run",
)


@dataclass(frozen=True)
class Registration:
    id: int
    page: str
    client_id: str
    client_secret: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    private_key: str = field(repr=False)


def manifest(name: str, home: str, webhook: str, callback: str, redirect: str) -> dict[str, Any]:
    return {
        "name": name,
        "url": home,
        "description": "A gate for pull requests written by coding agents.",
        "public": False,
        "hook_attributes": {"url": webhook, "active": True},
        "callback_urls": [callback],
        "redirect_url": redirect,
        "default_permissions": {scope: level for scope, (level, _) in PERMISSIONS.items()},
        "default_events": EVENTS,
    }


def form_address(server_url: str, organisation: str | None, state: str) -> str:
    owner = f"/organizations/{quote(organisation, safe='')}" if organisation else ""
    return f"{server_url}{owner}/settings/apps/new?{urlencode({'state': state})}"


def register(api_url: str, code: str) -> Registration:
    """The code is the only credential, so no message quotes the address."""
    try:
        answer = requests.post(f"{api_url}/app-manifests/{quote(code, safe='')}/conversions", timeout=30)
        made = answer.json() if answer.status_code == 201 else None
    except requests.RequestException:
        raise GitHubError("GitHub could not be reached to finish the registration") from None
    if not made:
        raise GitHubError(f"GitHub answered {answer.status_code} to the registration's code, which lasts an hour")
    secrets = (made["client_secret"], made["webhook_secret"], made["pem"])
    return Registration(made["id"], made["html_url"], made["client_id"], *secrets)
