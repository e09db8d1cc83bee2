from prgate.model.check import Check
from prgate.model.finding import Result, Stage
from prgate.pull.submission import ReviewContext


def run(context: ReviewContext) -> Result:
    if context.submission.exemption:
        return context.submission.exemption
    from prgate.checks.review.evidence.judge import judge_evidence

    return judge_evidence(context)


CHECK = Check(
    id="evidence",
    stage=Stage.REVIEW,
    summary='Nothing beyond "tests pass", or cited tests that do not exist.',
    details=(
        "Evidence may stand under any heading, or under none. It is a command that runs the project, other than its "
        "test suite or a linter; output; a link or a picture; an observation with its values, or in the change's own "
        "words; or a particular test that exists. Unticked boxes are plans, not evidence. A change to documentation "
        "alone needs none, and a new test that prgate saw fail on the base is enough. Whether the evidence is true is "
        "for `claims`."
    ),
    run=run,
)
