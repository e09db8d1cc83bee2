"""Says which changed files the scan could not examine, or not fully."""

from collections.abc import Collection, Iterator

from prgate.code.changes import ChangedCode
from prgate.model.change import Change
from prgate.model.finding import Finding, Severity, Unexamined

UNREADABLE = "unreadable-source"


def without_rules(code: ChangedCode, examined: Collection[str], by_own_rules: Collection[str]) -> Iterator[Unexamined]:
    """Every other file that could run, render or deploy."""
    for file in code.files:
        if file.diff.new and file.diff.new.is_regular and file.language and file.path not in examined:
            own = "only the repository's own rules cover" if file.path in by_own_rules else "there are no rules for"
            yield Unexamined(file.path, f"{own} {file.language}")


def unreadable_finding(path: str, reason: str, change: Change) -> Finding:
    entry = change.head_tree.entry(path)
    return Finding(
        f"The security scan of this file is incomplete: {reason}.",
        Severity.REVIEW,
        rule=UNREADABLE,
        path=path,
        fix="Fix the syntax or split the file. For syntax newer than prgate's Python, run prgate on a newer one.",
        identity=entry.oid if entry else path,
    )
