from prgate.model.check import Check
from prgate.model.finding import Result, Stage
from prgate.pull.submission import ReviewContext


def run(context: ReviewContext) -> Result:
    if context.submission.exemption:
        return context.submission.exemption
    from prgate.checks.review.rationale.judge import judge_rationale

    return judge_rationale(context)


CHECK = Check(
    id="rationale",
    stage=Stage.REVIEW,
    summary="A description with no reason, or with one that names nothing real in this project.",
    details=(
        "The reason may stand under any heading, or under none. A bare list of edits is no reason, and neither is "
        "praise that fits any change, with or without an issue's number. A full account of what the change does, "
        "with no cause or purpose, gets a warning. The text must also name an issue, a link, a command or its "
        "output, or a path, symbol or commit that exists; if it only shares ordinary words with the change, it gets "
        "a warning. Its language does not matter, but lists and praise are recognised only in English."
    ),
    run=run,
)
