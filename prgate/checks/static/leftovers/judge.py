"""Gathers what each changed file has in place of finished work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.static.leftovers.conflicts import conflict_markers
from prgate.checks.static.leftovers.elisions import elided_code
from prgate.checks.static.leftovers.stubs import stand_ins
from prgate.checks.static.leftovers.swallowed import swallowed_errors
from prgate.code.changes import ChangedFile, SymbolChange, changed_code
from prgate.code.errors import UnreadableError
from prgate.code.files import Role
from prgate.model.check import CheckContext
from prgate.model.finding import Finding, Result, Step, Unexamined
from prgate.model.wording import count


def judge_leftovers(context: CheckContext) -> Result:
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
        is_here = change.new and change.new.path == file.path and not change.new.is_inline_test
        if is_here and change.changes_logic and file.role is Role.PRODUCT and _is_suspect(change):
            findings += _in_symbol(change, file.code.symbols)
    return findings


def _is_suspect(change: SymbolChange) -> bool:
    """The rest of a change can only excuse, so this holds for as long as the two blobs do."""
    key = ("leftovers", change.symbol, change.old)
    return change.symbol.source.derived(key, lambda: bool(_in_symbol(change, ())))


def _in_symbol(change: SymbolChange, others: Sequence[SymbolChange]) -> list[Finding]:
    return stand_ins(change, others) or swallowed_errors(change, others)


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
