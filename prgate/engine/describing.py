"""Drafts a description, and judges one by itself."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from prgate.checks import all_checks
from prgate.engine.decide import decide
from prgate.engine.inspect import Options, inspect
from prgate.engine.redaction import redacted_text
from prgate.model.change import Change
from prgate.model.check import Execution
from prgate.model.facts.api import ApiBreaks
from prgate.model.facts.claims import CommandRuns
from prgate.model.facts.dependencies import NewDependencies
from prgate.model.facts.outline import Outline
from prgate.model.facts.tests import TestEdits
from prgate.model.finding import Outcome, Stage
from prgate.model.policy import Policy
from prgate.model.verdict import Verdict
from prgate.report.draft import draft

_FACTS = (ApiBreaks, CommandRuns, NewDependencies, Outline, TestEdits)


def checks_of(stage: Stage) -> list[str]:
    return [check.id for check in all_checks() if check.stage is stage]


def drafted(change: Change, policy: Policy, earlier: Sequence[Outcome] = ()) -> str:
    """`earlier` outcomes say what a run of the tests showed."""
    subjects = [redacted_text(commit.subject) for commit in change.commits if not commit.is_merge]
    outcomes = _observed(change, policy, earlier, None)
    # Only a run of the code is evidence. What a scan proves, the gate says for itself.
    ran = [outcome for outcome in outcomes if outcome.stage is Stage.DYNAMIC]
    verdict = decide(policy, change, ran, today=datetime.now(UTC).date(), only=checks_of(Stage.DYNAMIC))
    return draft(change, policy, verdict, subjects, {outcome.check: outcome.result for outcome in outcomes})


def judge_description(
    change: Change, policy: Policy, body: str, earlier: Sequence[Outcome] = (), execution: Execution | None = None
) -> Verdict:
    """Finds no fault in the code. With an `execution`, the commands that the description quotes are run."""
    outcomes = _observed(change, policy, earlier, execution and replace(execution, description=body))
    today = datetime.now(UTC).date()
    return decide(policy, change, outcomes, today=today, description=body, only=checks_of(Stage.REVIEW))


def _observed(change: Change, policy: Policy, earlier: Sequence[Outcome], execution: Execution | None) -> list[Outcome]:
    """The facts that a description is held against, without the findings that came with them."""
    fresh = [facts.CHECK for facts in _FACTS]
    outcomes = {outcome.check: outcome for outcome in inspect(change, policy, Options(fresh, execution=execution))}
    outcomes |= {outcome.check: outcome for outcome in earlier if outcome.check not in fresh}
    return [replace(outcome, result=replace(outcome.result, findings=())) for outcome in outcomes.values()]
