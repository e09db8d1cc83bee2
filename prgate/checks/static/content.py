from collections.abc import Iterable, Iterator, Sequence

from prgate.code.files import language_of
from prgate.code.introduced import introduced
from prgate.model.change import Change, FileChange, Line
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Severity, Stage, Unexamined
from prgate.model.policy import Enforcement
from prgate.model.wording import code
from prgate.policy.globs import matches
from prgate.policy.patterns import Pattern
from prgate.policy.schema import GLOBS, REGEX

_HEADER_LINES = 20


def run(context: CheckContext) -> Result:
    findings: list[Finding] = []
    unexamined: dict[str, Unexamined] = {}
    for enforcement in context.enforcements:
        files = [file for file in context.change.written if _is_covered(file.path, enforcement)]
        readable = [file for file in files if not file.opaque]
        unexamined |= {file.path: Unexamined(file.path, file.opaque) for file in files if file.opaque}
        findings += _unreadable_source(files, enforcement)
        if "forbid" in enforcement.options:
            findings += _forbidden_lines(context.change, readable, enforcement)
        if "header" in enforcement.options:
            findings += _missing_headers(context.change, readable, enforcement)
    return Result(tuple(findings), tuple(unexamined.values()))


def _is_covered(path: str, enforcement: Enforcement) -> bool:
    return matches(path, enforcement.options.get("paths", ["**"]))


def _is_new(file: FileChange, enforcement: Enforcement) -> bool:
    """A file moved in from elsewhere is new to the rule."""
    return not file.old or not _is_covered(file.old.path, enforcement)


def _unreadable_source(files: Sequence[FileChange], enforcement: Enforcement) -> Iterator[Finding]:
    for file in files:
        if file.opaque and language_of(file.path):
            message = f"{code(file.path)} is source code but is {file.opaque}, so its lines could not be checked."
            yield Finding(message, Severity.REVIEW, path=file.path, requirement=enforcement.requirement)


def _forbidden_lines(change: Change, files: Sequence[FileChange], enforcement: Enforcement) -> list[Finding]:
    pattern = Pattern(enforcement.options["forbid"])

    def findings(path: str, lines: Iterable[Line]) -> Iterator[Finding]:
        for line in lines:
            if match := pattern.search(line.text):
                message = f"An added line holds {code(match[0], 60)}, which the policy forbids."
                requirement = enforcement.requirement
                yield Finding(message, path=path, line=line.number, source=line.text, requirement=requirement)

    covered = [file for file in change.files if not _is_new(file, enforcement)]
    removed = (found for file in covered for found in findings(file.path, file.removed_lines()))
    added = (found for file in files for found in findings(file.path, _arriving_lines(change, file, enforcement)))
    # A line that only moved, or was indented anew, is not the change's doing.
    return introduced(removed, added, [lambda found: (found.source or "").strip()])


def _arriving_lines(change: Change, file: FileChange, enforcement: Enforcement) -> Iterable[Line]:
    if not (file.old and _is_new(file, enforcement)):
        return file.added_lines()
    return (Line(*line) for line in enumerate((change.head_tree.text(file.path) or "").split("\n"), 1))


def _missing_headers(change: Change, files: Sequence[FileChange], enforcement: Enforcement) -> Iterator[Finding]:
    source = enforcement.options["header"]
    pattern = Pattern(source)
    for file in files:
        if not _is_new(file, enforcement):
            continue
        text = change.head_tree.text(file.path) or ""
        if text.strip() and not pattern.search("\n".join(text.split("\n", _HEADER_LINES)[:_HEADER_LINES])):
            message = f"The new file has no header that matches {code(source)}."
            yield Finding(message, path=file.path, line=1, requirement=enforcement.requirement)


CHECK = Check(
    id="content",
    stage=Stage.STATIC,
    summary="Added lines that the policy forbids, and new files without their header.",
    details=(
        f"A header must be within the first {_HEADER_LINES} lines; an empty file needs none. A forbidden line that "
        "only moves between covered files stays quiet. Binary files are listed as not examined."
    ),
    run=run,
    options={
        "paths": {**GLOBS, "description": "The files covered. Without it, all."},
        "forbid": {**REGEX, "description": "A pattern that no added line may match."},
        "header": {**REGEX, "description": "A pattern that the start of each new file must match."},
    },
    needs=(("forbid", "header"),),
)
