"""Drafts a description, and judges one by itself."""

from collections.abc import Sequence
from datetime import UTC, datetime

from prgate.checks import all_checks
from prgate.engine.decide import decide
from prgate.engine.inspect import Options, inspect
from prgate.engine.redaction import redacted_text
from prgate.model.change import Change
from prgate.model.finding import Outcome, Stage
from prgate.model.policy import Policy
from prgate.model.verdict import Verdict
from prgate.report.draft import draft


def checks_of(stage: Stage) -> list[str]:
    return [check.id for check in all_checks() if check.stage is stage]


def drafted(change: Change, policy: Policy, outcomes: Sequence[Outcome]) -> str:
    subjects = [redacted_text(commit.subject) for commit in change.commits if not commit.is_merge]
    # Only a run of the code is evidence. What a scan proves, the gate says for itself.
    ran = [outcome for outcome in outcomes if outcome.stage is Stage.DYNAMIC]
    verdict = decide(policy, change, ran, today=datetime.now(UTC).date(), only=checks_of(Stage.DYNAMIC))
    return draft(change, policy, verdict, subjects)


def judge_description(change: Change, policy: Policy, body: str, earlier: Sequence[Outcome] = ()) -> Verdict:
    """Runs no check on the code. `earlier` outcomes, without their findings, say what a run of the tests showed."""
    only = checks_of(Stage.REVIEW)
    outcomes = earlier or inspect(change, policy, Options(only=only))
    return decide(policy, change, outcomes, today=datetime.now(UTC).date(), description=body, only=only)
