from prgate.model.check import Check
from prgate.model.finding import Finding, Result, Severity, Stage
from prgate.model.wording import code
from prgate.policy.schema import STRINGS
from prgate.pull.submission import NO_PULL_REQUEST, ReviewContext

_RUNNING = ("pending", "queued", "in_progress", "waiting", "requested", "expected")
# GitHub lets these satisfy a required check, though the job proved nothing.
_NOT_RUN = ("skipped", "neutral", "stale", "action_required")


def run(context: ReviewContext) -> Result:
    pull = context.submission.pull
    if not pull:
        return NO_PULL_REQUEST
    states = {name: (state or "pending").lower() for name, state in pull.ci.items()}
    findings = [
        _finding(name, states.get(name), enforcement.requirement)
        for enforcement in context.enforcements
        for name in enforcement.options["require"]
        if states.get(name) != "success"
    ]
    return Result(tuple(findings))


def _finding(name: str, state: str | None, requirement: str) -> Finding:
    if state is None or state in _RUNNING + _NOT_RUN:
        how = "has not reported"
        if state is not None:
            how = "is still running" if state in _RUNNING else f"is {state}"
        fix = f"Report success for {code(name)}."
        return Finding(
            f"{code(name)} {how}.",
            Severity.REVIEW,
            "awaited",
            fix=fix,
            waiting_for="CI",
            requirement=requirement,
        )
    return Finding(f"{code(name)} ended in {code(state)}.", rule="failed", requirement=requirement)


CHECK = Check(
    id="ci",
    stage=Stage.REVIEW,
    summary="Named CI checks that failed, or never reported.",
    details="A check that is missing, running or skipped holds the verdict at pending. No approval settles it.",
    run=run,
    options={
        "require": {
            **STRINGS,
            "minItems": 1,
            "description": "The names of checks or statuses that must succeed.",
        }
    },
    needs=(("require",),),
)
