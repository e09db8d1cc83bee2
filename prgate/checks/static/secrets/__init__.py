import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from prgate.checks.static.secrets.scanner import Credential, credentials
from prgate.checks.static.secrets.screen import could_hold_credential
from prgate.checks.static.secrets.versions import Version, versions
from prgate.checks.static.secrets.weighing import SETTING, password_settings, severity_of
from prgate.model.change import Change, Commit, FileChange, Tree
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Severity, Stage, Unexamined
from prgate.model.wording import listing
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.system.text import decode

_FIXES = {
    Severity.BLOCK: "Read it from the environment, and rewrite any commit that holds it. If it was pushed, revoke it.",
    Severity.REVIEW: "If it is real, remove it from every commit and revoke it. If not, make it up at run time.",
}
_FIX_HISTORY = "Rewrite the branch so that no commit holds it. If it is real and was pushed, revoke it."


def run(context: CheckContext) -> Result:
    change = context.change
    copies = _Copies(change)
    findings: dict[tuple[str | None, str], Finding] = {}
    unexamined: dict[str, Unexamined] = {}
    for version in versions(change):
        path = version.file.path
        if version.file.opaque:
            reason = version.file.opaque if version.is_too_large else "binary, so only its plain text was searched"
            unexamined[path] = Unexamined(path, reason)
        for finding in _in_file(version, copies):
            is_repeat = version.commit and any(_covers(reported, finding) for reported in findings.values())
            if not is_repeat:
                findings.setdefault((path, finding.identity), finding)
    in_messages = [finding for commit in change.commits for finding in _in_message(commit)]
    return Result((*_reviews_by_file(findings.values()), *in_messages), tuple(unexamined.values()))


def _covers(reported: Finding, finding: Finding) -> bool:
    """Moving a key into a test does not excuse the commit that had it in the source."""
    is_same = reported.identity == finding.identity if finding.identity else reported.path == finding.path
    return is_same and reported.severity.rank <= finding.severity.rank


def _reviews_by_file(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A test file's made-up keys are one question for the approver."""
    by_file: dict[str | None, list[Finding]] = {}
    for finding in findings:
        if finding.severity is Severity.REVIEW and finding.line:
            by_file.setdefault(finding.path, []).append(finding)
        else:
            yield finding
    for first, *rest in by_file.values():
        lines = listing(dict.fromkeys(f"line {finding.line}" for finding in rest))
        more = f" The file has {len(rest):,} more, on {lines}." if rest else ""
        yield replace(
            first, message=first.message + more, identity=" ".join(finding.identity for finding in (first, *rest))
        )


class _Copies:
    """How often the changed files hold a credential, however it is wrapped or indented."""

    def __init__(self, change: Change) -> None:
        self._change = change

    @cached_property
    def _sides(self) -> tuple[str, str]:
        change = self._change
        files = [file for file in change.files if file.opaque in (None, "binary")]
        before = (self._text(change.base_tree, file.paths[0]) for file in files)
        return "\0".join(before), "\0".join(self._text(change.head_tree, file.path) for file in files)

    @staticmethod
    def _text(tree: Tree, path: str) -> str:
        return _squeezed(decode(tree.read(path) or b""))

    def is_old(self, secret: str) -> bool:
        before, after = (side.count(_squeezed(secret)) for side in self._sides)
        return before > 0 and after <= before


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _in_file(version: Version, copies: _Copies) -> Iterator[Finding]:
    path = version.file.path
    if matches(path.lower(), bundled("secrets.yml")["key_stores"]):
        message = f"A store for private keys {_where(version) or 'is committed here'}."
        yield Finding(message, Severity.REVIEW, "key-store", path, fix=_FIXES[Severity.BLOCK])
    if version.is_too_large:
        return
    added = version.added()
    needs_scan = could_hold_credential(added)
    if not needs_scan and not any(password_settings(added, path)):
        return
    text = version.text()
    found = credentials(text, path) if needs_scan else []
    known_lines = {credential.line for credential in found}
    found += [setting for setting in password_settings(text, path) if setting.line not in known_lines]
    for credential in found:
        severity = severity_of(credential, path, text) if _is_added(credential, version.file) else None
        if severity and not copies.is_old(credential.text):
            yield Finding(
                f"{_named(credential)} {_where(version) or 'is written here'}.",
                severity,
                credential.rule,
                path,
                line=None if version.commit or version.file.opaque else credential.line,
                fix=_FIX_HISTORY if version.commit else _FIXES[severity],
                identity=_identity(credential.text),
            )


def _is_added(found: Credential, file: FileChange) -> bool:
    last = found.line + found.text.count("\n")
    overlaps = (hunk.new_start <= last and found.line < hunk.new_start + len(hunk.added) for hunk in file.hunks)
    return bool(file.opaque) or any(overlaps)


def _in_message(commit: Commit) -> Iterator[Finding]:
    if not could_hold_credential(commit.message):
        return
    for found in credentials(commit.message):
        if severity := severity_of(found, None, commit.message):
            message = f"{_named(found)} is in the message of commit {commit.sha[:8]}."
            yield Finding(message, severity, found.rule, fix=_FIX_HISTORY, identity=_identity(found.text))


def _named(found: Credential) -> str:
    return "A password or key" if found.rule == SETTING else f"A credential ({found.rule})"


def _where(version: Version) -> str:
    return f"is gone from the file, but commit {version.commit[:8]} still holds it" if version.commit else ""


def _identity(secret: str) -> str:
    """Too short to recover a key from, and long enough to tell two apart."""
    return hashlib.sha256(_squeezed(secret).encode(errors="replace")).hexdigest()[:12]


CHECK = Check(
    id="secrets",
    stage=Stage.STATIC,
    summary="Credentials in any commit of the change, in its commit messages or in the working tree.",
    details=(
        "Uses Kingfisher's rules, with validation off, and adds passwords in configuration files. A key of a known "
        "shape blocks. One in tests, documentation or examples, or of a kind that is often harmless, goes to the "
        "approver. Placeholders, and credentials that only move, stay quiet. The value is never shown. Archives are "
        "not unpacked, and binary files are searched only for plain text."
    ),
    run=run,
)
