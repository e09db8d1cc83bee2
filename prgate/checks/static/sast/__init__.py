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
    summary="Security flaws that the change introduces, found by Semgrep and Bandit.",
    details="""\
Scans the Python, JavaScript, TypeScript and Go that the change can affect, and reports each new flaw once.
Request data that reaches a sink blocks, also through the repository's own functions. The same after a check
of unclear strength, or a parameter that reaches a sink, is `review` or `warn`. A removed access check, and a
new route without its neighbours' guard, go to the approver. Rules in `.prgate/semgrep/` on the base branch
run too. Inline suppressions and scanner settings in the change have no effect.

It does not follow data through a database, a queue or an object's fields, and it cannot tell whether an
access check is the right one. A file in another language is listed as not examined.
""",
    run=run,
)
