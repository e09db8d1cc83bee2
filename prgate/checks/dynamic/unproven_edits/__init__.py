from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage
from prgate.run.settings import CHECK_SECONDS, has_tests


def run(context: CheckContext) -> Result:
    from prgate.checks.dynamic.unproven_edits.judge import judge_edits

    return judge_edits(context)


CHECK = Check(
    id="unproven-edits",
    stage=Stage.DYNAMIC,
    summary="Edits to existing logic that no new test needs, in a change whose other edits are proven.",
    details=(
        "Takes the new tests that fail without the change, and runs them with one edit undone at a time. An edit "
        "whose undoing they do not notice is listed with its old and its new text. New functions, comments, types "
        "and formatting are left alone. An edit that others cannot run without counts as needed. It works with "
        "every runner, stops at the time budget, and lists what it left out."
    ),
    run=run,
    configured=has_tests,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
