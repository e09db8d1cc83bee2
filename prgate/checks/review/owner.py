from prgate.model.check import Check
from prgate.model.finding import Finding, Result, Severity, Stage
from prgate.model.wording import at
from prgate.pull.submission import ReviewContext


def run(context: ReviewContext) -> Result:
    submission = context.submission
    if submission.exemption:
        return submission.exemption
    ownership = submission.ownership
    if not ownership.owner and not ownership.refusal and submission.policy.solo and not submission.pull:
        return Result(notes=("Solo mode: a human who opens the pull request is its owner. A bot must name one.",))
    if not ownership.owner:
        problem = f"The description names no owner{f': {ownership.refusal}' if ownership.refusal else ''}."
        return Result((Finding(problem, rule="missing"),))
    owner = at(ownership.owner)
    if not submission.pull:
        return Result(
            notes=(f"Whether {owner} can own the change, and accepts it, is still to come on the pull request.",)
        )
    if ownership.accepted:
        return Result()
    waiting = Finding(
        f"{owner} is named as the owner and has not accepted.",
        Severity.REVIEW,
        rule="not-accepted",
        fix="Accept ownership: comment `/prgate own`.",
        waiting_for=owner,
    )
    return Result((waiting,))


CHECK = Check(
    id="owner",
    stage=Stage.REVIEW,
    summary="No human is named as the owner, or the one named has not accepted.",
    details=(
        "The owner is the author or someone with write access. An author who names themselves has accepted; "
        "anyone else accepts with `/prgate own` or an approving review. Ownership lasts across pushes."
    ),
    run=run,
)
