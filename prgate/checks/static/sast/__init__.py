"""Security flaws that a change introduces."""

from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    # Imported here so that listing the checks does not load a parser.
    from prgate.checks.static.sast.inspection import inspect

    return inspect(context)


CHECK = Check(
    id="sast",
    stage=Stage.STATIC,
    summary="Security flaws that the change introduces.",
    details="""\
Follows requests, tools' arguments, models' answers and archives to sinks in Python, JavaScript, TypeScript and Go,
through fields, callbacks and other files. Unguarded request data blocks. A partial guard is a `review` that says what
gets through, and so is a test or a cleaning step that the change removes. Semgrep and Bandit find unsafe settings,
and rules in `.prgate/semgrep/` on the base branch run too. Access control is judged by the project's own habits.
Templates, Java, shell and Dockerfiles have rules of their own. Comments and scanner settings in the change have no
effect.

It does not follow data through a database or a queue. A file in another language is listed as not examined.
""",
    run=run,
)
