from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.workflows.judge import judge_workflows

    return judge_workflows(context)


CHECK = Check(
    id="workflows",
    stage=Stage.STATIC,
    summary="Injection, dangerous triggers and wide permissions that a change adds to workflows and actions.",
    details=(
        "Runs zizmor offline on both sides, with its configuration and ignore comments off, and reports what is new. "
        "Text that an outsider writes, pasted into a script, blocks. Other severe findings go to the approver. "
        "Unpinned actions of third parties, and values that only maintainers set, are warnings. zizmor's online "
        "audits, such as known vulnerable actions, do not run."
    ),
    run=run,
)
