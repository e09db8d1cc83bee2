from collections.abc import Iterable

from prgate.model.check import Check, CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Stage, Status, not_applicable
from prgate.model.policy import Enforcement
from prgate.run.settings import CHECK_SECONDS


def _with_commands(enforcements: Iterable[Enforcement]) -> list[Enforcement]:
    """The bundled requirement has none until a repository gives it one."""
    return [enforcement for enforcement in enforcements if enforcement.options["run"]]


def run(context: CheckContext) -> Result:
    enforcements = _with_commands(context.enforcements)
    if not enforcements:
        return not_applicable("the policy names no command")
    from prgate.checks.dynamic.command.judge import judge_command
    from prgate.run.workspace import workspace_of

    workspace = workspace_of(context)
    results, errors = [], []
    for enforcement in enforcements:
        try:
            results.append(judge_command(workspace, enforcement.options["run"], enforcement.requirement))
        except PrgateError as error:
            errors.append(str(error))
    return Result(
        findings=tuple(finding for result in results for finding in result.findings),
        proven=tuple(sentence for result in results for sentence in result.proven),
        notes=(*workspace.notes, *(note for result in results for note in result.notes)),
        status=Status.ERROR if errors else Status.RAN,
        reason="\n".join(dict.fromkeys(errors)) or None,
    )


CHECK = Check(
    id="command",
    stage=Stage.DYNAMIC,
    summary="A repository's own command, such as its linter, that fails with the change.",
    details=(
        "Runs in a copy of the head, from its top folder. If it fails there it is run on the base too, and only "
        "what it newly reports counts. If it names no file, old cannot be told from new, and its failure counts. "
        "A command that is missing or crashes on both sides is an error."
    ),
    run=run,
    options={"run": {"type": "string", "description": "A shell command that fails when the rule is broken."}},
    needs=(("run",),),
    configured=lambda policy: bool(_with_commands(policy.enforcements("command"))),
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
