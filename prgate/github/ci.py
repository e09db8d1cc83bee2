"""The results of other CI on a commit."""

from prgate.github.client import DeniedError
from prgate.github.remote import Remote


def read_ci(remote: Remote, commit: str) -> dict[str, str]:
    """By name: a check run's conclusion or a status's state, and "pending" while it runs."""
    path = f"{remote.path}/commits/{commit}"
    try:
        runs = sorted(remote.client.pages(f"{path}/check-runs", "check_runs"), key=lambda run: run["id"])
        statuses = list(remote.client.pages(f"{path}/status", "statuses"))
    except DeniedError as error:
        raise DeniedError(f"{error}; the `ci` check needs `checks: read` and `statuses: read`") from error
    results = {run["name"]: run["conclusion"] or "pending" for run in runs}
    for status in statuses:
        # A check run and a status that share a name must both pass.
        if status["state"] != "success" or status["context"] not in results:
            results[status["context"]] = status["state"]
    return results
