"""Says which changed files the scan could not examine, or not fully."""

import posixpath
from collections.abc import Collection, Iterator

from prgate.code.changes import ChangedCode, ChangedFile
from prgate.code.files import Role
from prgate.model.change import Change
from prgate.model.finding import Finding, Severity, Unexamined

UNREADABLE = "unreadable-source"
_EXECUTABLE = "100755"


def without_rules(code: ChangedCode, examined: Collection[str], by_own_rules: Collection[str]) -> Iterator[Unexamined]:
    """Every other file that could run, render or deploy."""
    for file in code.files:
        if file.path not in examined and (reason := _why_unexamined(file, file.path in by_own_rules)):
            yield Unexamined(file.path, reason)


def _why_unexamined(file: ChangedFile, has_own_rules: bool) -> str | None:
    entry = file.diff.new
    if not entry:
        return None
    if entry.is_submodule:
        return "the content of a submodule is not read"
    if entry.is_symlink:
        return "a symbolic link is not followed"
    if file.language:
        rules = "only the repository's own rules cover" if has_own_rules else "there are no rules for"
        return f"{rules} {file.language}"
    # Some systems mark every file as executable, so the mode says little of one that has a suffix.
    if entry.mode == _EXECUTABLE and not posixpath.splitext(file.path)[1] and file.role is not Role.DOCUMENTATION:
        return "it is executable, and its language is unknown"
    return None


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
