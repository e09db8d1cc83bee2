from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.gate_config.judge import judge_gate_files

    return judge_gate_files(context)


CHECK = Check(
    id="gate-config",
    stage=Stage.STATIC,
    summary="Changes to the files that decide how later changes are judged.",
    details=(
        "Covers `.prgate/`, CODEOWNERS, the description template, `.github/workflows/`, `.github/actions/`, and "
        "whatever the policy refers to or runs. A command is followed into make targets, package scripts and other "
        "runners' tasks, shell scripts, modules with their private imports, and settings files that it names. Of a "
        "task runner's file, only the tasks that are run count. A routine edit to a workflow is a warning: labels, "
        "comments, time limits, a newer toolchain or tag of an action. Workflows that share an edit are one finding. "
        "The change is still judged by the base branch's policy."
    ),
    run=run,
    # It reads other checks' options, which are not in its cache key.
    cacheable=lambda policy: False,
)
