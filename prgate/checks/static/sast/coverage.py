"""Says which changed files the scan could not examine, or not fully."""

import posixpath
from collections.abc import Collection, Iterator

from prgate.code.changes import ChangedCode, ChangedFile
from prgate.code.files import is_lock_file
from prgate.code.manifests.readers import reader_of
from prgate.model.change import Change
from prgate.model.finding import Finding, Severity, Unexamined
from prgate.policy.globs import matches
from prgate.system.data import bundled

UNREADABLE = "unreadable-source"


def without_rules(code: ChangedCode, examined: Collection[str], by_own_rules: Collection[str]) -> Iterator[Unexamined]:
    """Every other file, unless it is known that it cannot run, render or deploy."""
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
    if not file.language and _needs_no_scan(file.path):
        return None
    suffix = posixpath.splitext(file.path)[1].lower()
    if not (file.language or suffix):
        return "its language is unknown"
    rules = "only the repository's own rules cover" if has_own_rules else "there are no rules for"
    return f"{rules} {file.language or f'{suffix} files'}"


def _needs_no_scan(path: str) -> bool:
    """It cannot run, or another check reads it."""
    kinds = bundled("file_kinds.yml")
    is_passive = (
        matches(path.lower(), kinds["passive"]) or posixpath.basename(path).lower() in kinds["documentation_names"]
    )
    return is_passive or is_lock_file(path) or bool(reader_of(path))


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
