from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage, not_applicable
from prgate.run.settings import CHECK_SECONDS, has_tests


def run(context: CheckContext) -> Result:
    if not context.execution or not context.execution.description:
        return not_applicable("there was no description when the tests ran")
    from prgate.checks.dynamic.quoted_commands.repeat import repeat_commands

    return repeat_commands(context, context.execution.description)


CHECK = Check(
    id="quoted-commands",
    stage=Stage.DYNAMIC,
    summary="Runs the commands that the description quotes with their output, for `claims` to compare.",
    details=(
        "Each runs in a copy of the head and in a copy of the base, with no network and no secret, and never without "
        "a sandbox. The commands of one block share a shell. One that needs a network, a secret, a program or a file "
        "that is not there, or too much time, is not checked. It has no findings of its own."
    ),
    run=run,
    configured=has_tests,
    seconds=CHECK_SECONDS,
    cacheable=lambda policy: False,
)
