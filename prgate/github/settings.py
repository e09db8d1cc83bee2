"""What a repository's settings and a token allow."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

from prgate.github.client import DeniedError
from prgate.github.events import STATUS_NAME
from prgate.github.overview import summarize_open_pulls
from prgate.github.remote import Remote

_RECENT_RUNS = 20


@dataclass(frozen=True)
class BranchRules:
    requires_the_gate: bool
    has_a_merge_queue: bool
    """In a ruleset. Classic protection tells that only to an administrator."""


def default_branch(remote: Remote) -> str:
    return str(remote.client.get(remote.path)["default_branch"])


def branch_rules(remote: Remote, branch: str) -> BranchRules:
    """Of active rulesets and of classic protection. Reading either this way takes no administrator."""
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
    return BranchRules(STATUS_NAME in map(str.lower, required), any(rule["type"] == "merge_queue" for rule in rules))


def held_runs(remote: Remote, workflow_file: str) -> int:
    """How many of a workflow's recent runs wait for a person's approval."""
    path = f"{remote.path}/actions/workflows/{quote(workflow_file, safe='')}/runs"
    try:
        runs = remote.client.get(path, per_page=_RECENT_RUNS)["workflow_runs"]
    except DeniedError:
        # It has not been pushed yet.
        return 0
    return sum(run["conclusion"] == "action_required" for run in runs)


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
