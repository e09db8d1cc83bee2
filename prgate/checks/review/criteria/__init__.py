from prgate.model.check import Check
from prgate.model.finding import Result, Stage
from prgate.pull.submission import NO_DESCRIPTION, ReviewContext


def run(context: ReviewContext) -> Result:
    if context.submission.body is None:
        return NO_DESCRIPTION
    from prgate.checks.review.criteria.judge import judge_criteria

    return judge_criteria(context)


CHECK = Check(
    id="criteria",
    stage=Stage.REVIEW,
    summary="Acceptance criteria whose test does not exist or did not pass, and those that name none.",
    details=(
        "Each item under Acceptance criteria in the description may name a test. With the tests' results, the "
        "report shows which passed. The section is optional, and prgate cannot tell whether a test is about its "
        "criterion."
    ),
    run=run,
)
