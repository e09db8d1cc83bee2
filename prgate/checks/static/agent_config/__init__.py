from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.agent_config.judge import judge_agent_files

    return judge_agent_files(context)


CHECK = Check(
    id="agent-config",
    stage=Stage.STATIC,
    summary="Changes to the instructions, skills, hooks and MCP settings that coding agents run with.",
    details=(
        "Every such change goes to the approver, with what it grants: a new server, a wider permission, a hook, a "
        "download piped to a shell. A skill is one finding for its whole folder, and a new one is asked for a source "
        "pinned to a commit. Reformatting stays quiet. Prose can grant in ways that no pattern sees, so read it."
    ),
    run=run,
)
