from collections.abc import Iterator
from dataclasses import replace

from prgate.checks.static.leftovers.conflicts import conflict_markers
from prgate.checks.static.leftovers.elisions import elided_code
from prgate.checks.static.leftovers.stubs import stand_ins
from prgate.checks.static.leftovers.swallowed import swallowed_errors
from prgate.code.changes import ChangedFile, changed_code
from prgate.code.errors import UnreadableError
from prgate.code.files import Role
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, Step, Unexamined
from prgate.model.wording import count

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
    findings: list[Finding] = []
    unexamined = []
    for file in changed_code(context.change).files:
        if file.diff.new and file.diff.new.is_regular:
            try:
                findings += _in_file(file)
            except UnreadableError as error:
                unexamined.append(Unexamined(file.path, str(error)))
    return Result(tuple(_with_twins_folded(findings)), tuple(unexamined))


def _in_file(file: ChangedFile) -> list[Finding]:
    if file.diff.opaque and (file.language or file.diff.opaque != "binary"):
        raise UnreadableError(file.diff.opaque)
    # Either leaves the file in pieces, and whatever else is found there has the same cause.
    if findings := conflict_markers(file) or elided_code(file):
        return findings
    if reason := file.unread:
        raise UnreadableError(reason)
    for change in file.symbols:
        if change.new and change.new.path == file.path and change.changes_logic and not change.new.is_inline_test:
            findings += stand_ins(change, file) or swallowed_errors(change, file)
    return findings if findings and file.role is Role.PRODUCT else []


def _with_twins_folded(findings: list[Finding]) -> Iterator[Finding]:
    """The same stub in the same method of several classes has one cause, and is one finding with its places."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        name, _, body = finding.identity.partition(" ")
        key = (name.rpartition(".")[2], body) if finding.rule == "stub" and "." in name else finding
        groups.setdefault(key, []).append(finding)
    for first, *twins in groups.values():
        if not twins:
            yield first
            continue
        yield replace(
            first,
            message=f"{first.message} The same holds in {count(len(twins), 'more class', 'more classes')}.",
            other_paths=tuple(dict.fromkeys(twin.path or "" for twin in twins if twin.path != first.path)),
            trace=tuple(Step(twin.path or "", twin.line or 1, twin.message) for twin in twins),
        )


CHECK = Check(
    id="leftovers",
    stage=Stage.STATIC,
    summary="Conflict markers, code replaced by a comment, stubs, made-up data, and errors that are newly swallowed.",
    details=_DETAILS,
    run=run,
)
