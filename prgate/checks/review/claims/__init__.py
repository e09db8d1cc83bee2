from prgate.model.check import Check
from prgate.model.finding import Result, Stage, not_applicable
from prgate.pull.submission import NO_DESCRIPTION, ReviewContext


def run(context: ReviewContext) -> Result:
    submission = context.submission
    if submission.body is None:
        return NO_DESCRIPTION
    if (
        submission.draft is None
        and submission.pull
        and submission.accounts.is_automation(submission.pull.author.lower())
    ):
        return not_applicable("plain automation wrote the description")
    from prgate.checks.review.claims.judge import judge_claims

    return judge_claims(context)


CHECK = Check(
    id="claims",
    stage=Stage.REVIEW,
    summary="A description that the change or its results contradict, or that is of some other change.",
    details=(
        "Picks out, in English, what is said to be added, changed, removed or renamed; counts of tests; scripts said "
        'to have been run; and assurances such as "no behaviour change", "docs only", "no new dependencies", "no '
        'breaking change" and "all tests pass". Each is confirmed, contradicted or not checked. A name given as '
        "context, a plan, a negation or a rejected alternative is no claim. Only a plain contradiction blocks. Quoted "
        "output that `quoted-commands` could not repeat, a script that does not exist, and a description that names "
        "little of this change need a review. What the description leaves out is listed, and is no finding."
    ),
    run=run,
)
