"""What zizmor finds after a change and did not before, weighed by who can reach it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from prgate.checks.static.workflows import zizmor
from prgate.checks.static.workflows.outsiders import is_from_outsiders, untrusted_checkouts
from prgate.code.introduced import introduced
from prgate.model.change import Entry
from prgate.model.check import CheckContext
from prgate.model.finding import Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, listing

_PINS = ("unpinned-uses", "unpinned-images")
# Each is a way in, whatever zizmor's confidence.
_WAYS_IN = ("dangerous-triggers", "github-env", "insecure-commands", "secrets-inherit", "overprovisioned-secrets")
_FIXES = {
    "template-injection": 'Pass it through `env:`, and quote the variable in the script: `"$TITLE"`.',
    "dangerous-triggers": "Check who triggered it, and let no step run a pull request's code or text.",
    "excessive-permissions": "Grant each job only the `permissions:` that it uses.",
    "untrusted-checkout": "Run the pull request's code under `pull_request`, where there are no secrets.",
    "artipacked": "Give actions/checkout `persist-credentials: false`.",
    "overprovisioned-secrets": "Name each secret that the step needs.",
    "secrets-inherit": "Name each secret that the called workflow needs.",
}


@dataclass(frozen=True)
class _Found:
    path: str
    audit: zizmor.Audit
    source: str
    is_from_outsiders: bool

    @property
    def meaning(self) -> tuple[str, ...]:
        """The same after a new version of an action, or other quotes and indentation."""
        audit = self.audit
        is_about_a_value = audit.name in (*_PINS, "template-injection")
        flagged = re.sub(r"[\s'\"]|@\S+", "", audit.flagged) if is_about_a_value else audit.annotation
        return audit.name, flagged, _severity(self) or ""


def judge_workflows(context: CheckContext) -> Result:
    change = context.change
    files = [file for file in change.files if _is_audited(file.old) or _is_audited(file.new)]
    heads = [file for file in files if _is_audited(file.new)]
    if not heads:
        return not_applicable("no workflow or action changed")
    unexamined = [Unexamined(file.path, file.opaque) for file in heads if file.opaque]
    after = [(file.path, change.head_tree.text(file.path) or "") for file in heads if not file.opaque]
    olds = [file for file in files if _is_audited(file.old) and not file.opaque]
    before = [(file.paths[0], change.base_tree.text(file.paths[0]) or "") for file in olds]
    # One run for both sides, because starting zizmor is most of its time.
    audits = zizmor.audit((*after, *before)) if after else []
    paths = [path for path, _ in after] + [file.path for file in olds]
    found = [_found(path, text, listed) for path, (_, text), listed in zip(paths, after + before, audits, strict=False)]
    unread = [path for (path, _), listed in zip(after, audits, strict=False) if listed is None]
    unexamined += (Unexamined(path, "not a workflow or action that zizmor can read") for path in unread)
    keys = (
        lambda flaw: (flaw.path, flaw.meaning, flaw.audit.route, flaw.source.strip()),
        lambda flaw: (flaw.path, flaw.meaning),
        lambda flaw: flaw.meaning,
    )
    new, old = chain(*found[: len(after)]), chain(*found[len(after) :])
    return Result((*_findings(introduced(old, new, keys)), *_unreadable(unexamined)), tuple(unexamined))


def _found(path: str, text: str, audits: list[zizmor.Audit] | None) -> list[_Found]:
    if not audits:
        return []
    lines = text.split("\n")
    return [
        _Found(path, audit, "".join(lines[audit.line - 1 : audit.line]), is_from_outsiders(audit, text))
        for audit in (*audits, *untrusted_checkouts(audits, text))
    ]


def _is_audited(entry: Entry | None) -> bool:
    if not entry or not entry.is_regular:
        return False
    return zizmor.is_workflow(entry.path) or entry.path.lower().rpartition("/")[2] in ("action.yml", "action.yaml")


def _severity(found: _Found) -> Severity | None:
    """None for what nearly every workflow has."""
    audit = found.audit
    is_severe = audit.severity == "high" and audit.confidence != "low"
    if audit.name == "template-injection":
        if found.is_from_outsiders:
            return Severity.BLOCK
        return Severity.WARN if audit.severity != "informational" else None
    if audit.name in _PINS:
        return None if re.match(r"['\"]?(actions|github)/", audit.flagged) else Severity.WARN
    if is_severe or audit.name in _WAYS_IN:
        return Severity.REVIEW
    return Severity.WARN if audit.confidence != "low" and audit.severity in ("high", "medium") else None


def _findings(new: list[_Found]) -> Iterator[Finding]:
    hints: dict[tuple[str, str], list[_Found]] = {}
    for found in dict.fromkeys(new):
        severity = _severity(found)
        if severity is Severity.WARN:
            hints.setdefault((found.path, found.audit.name), []).append(found)
        elif severity:
            yield _finding([found], severity)
    yield from (_finding(group, Severity.WARN) for group in hints.values())


def _finding(group: list[_Found], severity: Severity) -> Finding:
    first, audit = group[0], group[0].audit
    flagged = listing(dict.fromkeys(code(found.audit.flagged.strip(), 80) for found in group), most=4)
    fix = _FIXES.get(audit.name, f"See zizmor's documentation of {code(audit.name)}.")
    if audit.name == "template-injection":
        writer = "whoever sets the value" if severity is Severity.WARN else "an outsider"
        message = f"A script has {flagged} pasted into it, so {writer} can run commands in this job."
    elif audit.name in _PINS:
        message, fix = f"The publisher can change what runs as {flagged}.", "Pin it to a full commit hash or a digest."
    elif audit.name == "dangerous-triggers":
        message = (
            f"Outsiders can set off {code(audit.annotation.split()[0])}, and it runs with the repository's secrets."
        )
    else:
        message = f"{audit.description[:1].upper()}{audit.description[1:]}: {audit.annotation}."
    identity = f"{audit.flagged} {first.source.strip()}"
    return Finding(message, severity, audit.name, first.path, audit.line, first.source, fix, identity)


def _unreadable(unexamined: list[Unexamined]) -> Iterator[Finding]:
    """Many a file named action.yml has nothing to do with GitHub, so only a workflow is asked about."""
    for file in unexamined:
        if zizmor.is_workflow(file.path):
            message = f"{code(file.path)} is {file.reason}, so it was not checked for injection."
            yield Finding(
                message, Severity.REVIEW, "unreadable", file.path, fix="Correct its syntax, or read it with care."
            )
