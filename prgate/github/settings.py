"""What a repository's settings and a token allow."""

from collections.abc import Callable
from urllib.parse import quote

from prgate.github.client import DeniedError
from prgate.github.events import STATUS_NAME
from prgate.github.overview import summarize_open_pulls
from prgate.github.remote import Remote


def default_branch(remote: Remote) -> str:
    return str(remote.client.get(remote.path)["default_branch"])


def is_required(remote: Remote, branch: str) -> bool:
    """By an active ruleset or by classic protection. Reading either this way takes no administrator."""
    name = quote(branch, safe="")
    try:
        rules = list(remote.client.pages(f"{remote.path}/rules/branches/{name}"))
    except DeniedError:
        # Some plans, and older Enterprise servers, have no rulesets.
        rules = []
    required = [
        check["context"]
        for rule in rules
        if rule["type"] == "required_status_checks"
        for check in rule["parameters"]["required_status_checks"]
    ]
    protection = remote.client.get(f"{remote.path}/branches/{name}").get("protection") or {}
    classic = protection.get("required_status_checks") or {}
    if classic.get("enforcement_level") != "off":
        required += classic.get("contexts", ())
    return STATUS_NAME in map(str.lower, required)


def missing_rights(remote: Remote, branch: str) -> list[str]:
    """The rights to read that the token turns out to lack. The rights to write cannot be tried without writing."""
    commit = f"{remote.path}/commits/{quote(branch, safe='')}"
    get = remote.client.get
    trials: dict[str, Callable[[], object]] = {
        "actions": lambda: get(f"{remote.path}/actions/artifacts", per_page=1),
        "checks": lambda: get(f"{commit}/check-runs", per_page=1),
        "contents": lambda: get(f"{remote.path}/branches/{quote(branch, safe='')}"),
        "pull-requests": lambda: summarize_open_pulls(remote),
        "statuses": lambda: get(f"{commit}/status", per_page=1),
    }
    missing = []
    for right, trial in trials.items():
        try:
            trial()
        except DeniedError:
            missing.append(right)
    return missing
