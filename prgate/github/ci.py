"""The results of other CI on a commit."""

import contextlib
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from prgate.github.client import DeniedError
from prgate.github.remote import Remote


def read_ci(remote: Remote, commit: str) -> dict[str, str]:
    """By name: a check run's conclusion or a status's state, and "pending" while it runs.

    Whatever shares a name must all pass: jobs of different workflows, other apps' checks, and statuses.
    """
    path = f"{remote.path}/commits/{commit}"
    try:
        runs = sorted(remote.client.pages(f"{path}/check-runs", "check_runs"), key=lambda run: run["id"])
        statuses = list(remote.client.pages(f"{path}/status", "statuses"))
    except DeniedError as error:
        raise DeniedError(f"{error}; the `ci` check needs `checks: read` and `statuses: read`") from error
    # A job that a later event, such as a label, skipped says nothing against the run before it.
    ran = {run["name"] for run in runs if run["conclusion"] != "skipped"}
    runs = [run for run in runs if run["conclusion"] != "skipped" or run["name"] not in ran]
    in_conflict = len({(run["name"], run["conclusion"]) for run in runs}) > len({run["name"] for run in runs})
    workflows = _workflows_by_suite(remote, commit) if in_conflict else {}
    newest = {(run["name"], _source(run, workflows)): run["conclusion"] or "pending" for run in runs}
    results = defaultdict(list)
    for (name, _), conclusion in newest.items():
        results[name].append(conclusion)
    for status in statuses:
        results[status["context"]].append(status["state"])
    return {
        name: min(states, key=lambda state: (state == "success", state == "pending"))
        for name, states in results.items()
    }


def _source(run: Any, workflows: Mapping[int, int]) -> tuple[str, int]:
    """Each event starts a workflow in a new suite, and leaves the old suite's result standing."""
    suite: int = (run["check_suite"] or {}).get("id", 0)
    return ("workflow", workflows[suite]) if suite in workflows else ("suite", suite)


def _workflows_by_suite(remote: Remote, commit: str) -> dict[int, int]:
    with contextlib.suppress(DeniedError):
        runs = remote.client.pages(f"{remote.path}/actions/runs", "workflow_runs", head_sha=commit)
        return {run.get("check_suite_id"): run["workflow_id"] for run in runs}
    return {}
