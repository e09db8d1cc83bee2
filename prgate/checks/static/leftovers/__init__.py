from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage

_DETAILS = """\
In any text file, conflict markers block, and so does a comment such as `... rest unchanged ...` that stands where the
change removed code.

In the product's Python, JavaScript, TypeScript, Go, Java, Rust, C# and Ruby, these go to the approver: a function whose
work is replaced by a constant or by nothing; a new function that says it is unfinished; made-up data; and calls whose
errors used to surface and are now dropped, by a catch-all handler, `.catch(() => {})`, Go's `_` or Rust's `.ok()`.
A handler that logs the error and returns no result, or that only guards a clean-up, is a warning.

It stays quiet on abstract methods and protocols, work that moved elsewhere, handlers for a named error, handlers round
new code, and examples in strings and fenced blocks. Made-up data that looks real, and says nothing, is not seen."""


def run(context: CheckContext) -> Result:
    from prgate.checks.static.leftovers.judge import judge_leftovers

    return judge_leftovers(context)


CHECK = Check(
    id="leftovers",
    stage=Stage.STATIC,
    summary="Conflict markers, code replaced by a comment, stubs, made-up data, and errors that are newly swallowed.",
    details=_DETAILS,
    run=run,
)
