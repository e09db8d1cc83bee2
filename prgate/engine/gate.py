"""The one path that the command line, the Action, the App and the MCP server all take."""

from datetime import UTC, datetime
from pathlib import Path

from prgate.engine.decide import decide
from prgate.engine.inspect import Options, inspect
from prgate.engine.rulebook import policy_for
from prgate.model.change import Change
from prgate.model.policy import Policy
from prgate.model.pull import PullRequest
from prgate.model.verdict import Verdict
from prgate.system.git.change import open_change


def judge(
    change: Change,
    policy: Policy,
    options: Options | None = None,
    *,
    pull: PullRequest | None = None,
    description: str | None = None,
) -> Verdict:
    options = options or Options()
    body = pull.body if pull and description is None else description
    outcomes = inspect(change, policy, options.with_description(body))
    today = datetime.now(UTC).date()
    return decide(
        policy,
        change,
        outcomes,
        today=today,
        pull=pull,
        description=description,
        only=options.only,
        with_diff=options.diff,
    )


def check(
    repo: Path,
    base: str | None = None,
    head: str | None = None,
    options: Options | None = None,
    *,
    policy_file: Path | None = None,
    pull: PullRequest | None = None,
    description: str | None = None,
) -> Verdict:
    with open_change(repo, base, head) as change:
        return judge(change, policy_for(change, policy_file), options, pull=pull, description=description)
