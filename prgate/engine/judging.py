"""Turns what a check observed into findings: each cites a requirement, and has a severity and an id."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from prgate.engine.settling import NEVER_WAIVED
from prgate.model.change import Change, FileChange
from prgate.model.finding import Finding, Outcome, Severity
from prgate.model.policy import Policy, Requirement
from prgate.policy.globs import matches

# Version 0.1.0 hashed these rules so in a fresh result, and by their plain names in a cached one.
_FRESH_SPELLINGS = {
    ("hollow-tests", "swallowed"): "<Fate.SWALLOWED: 'swallowed'>",
    ("hollow-tests", "failure-skipped"): "<Fate.SKIPPED: 'failure-skipped'>",
    ("hollow-tests", "unreachable"): "<Fate.UNREACHABLE: 'unreachable'>",
}


def judged(outcome: Outcome, policy: Policy, change: Change) -> Iterator[Finding]:
    seen: Counter[str] = Counter()
    patch = _Patch(change)
    for observed in sorted(outcome.result.findings, key=lambda found: (found.path or "", found.line or 0)):
        finding = _cited(replace(observed, check=outcome.check, settled=None), policy)
        if finding:
            identities = _identities(finding, patch)
            seen[identities[0]] += 1
            id, *former = (_digest(f"{identity} {seen[identities[0]]}")[:10] for identity in identities)
            yield replace(finding, id=id, former_id="".join(former), identity="")


def _cited(finding: Finding, policy: Policy) -> Finding | None:
    """None where every requirement that would claim it is switched off."""
    claimants = [requirement for requirement in policy.requirements if _claims(requirement, finding)]
    if not claimants:
        # Better an orphan than a finding lost to a gap in the catalogue.
        is_orphan = not any(_names(requirement, finding) for requirement in policy.requirements)
        return replace(finding, requirement=finding.check) if is_orphan else None
    in_force = {requirement.id for requirement in policy.in_force}
    ranked = [(_severity(finding, claimant, policy), claimant) for claimant in claimants if claimant.id in in_force]
    if not ranked:
        return None
    severity = min((severity for severity, _ in ranked), key=lambda severity: severity.rank)
    # A locked requirement is cited even where another is more severe, since that other could be waived.
    _, requirement = min(ranked, key=lambda pair: (not pair[1].locked, pair[0].rank))
    return replace(
        finding,
        requirement=requirement.id,
        severity=severity,
        fix=finding.fix or requirement.rule,
        cwe=finding.cwe or requirement.references.cwe,
    )


def _names(requirement: Requirement, finding: Finding) -> bool:
    if finding.requirement:
        return requirement.id == finding.requirement
    return any(
        options["check"] == finding.check and finding.rule in options.get("rules", [finding.rule])
        for options in requirement.enforced_by
    )


def _claims(requirement: Requirement, finding: Finding) -> bool:
    # A bundled requirement's paths say when to tell an agent of it, and its check knows better where it applies.
    paths = requirement.applies_to.paths if requirement.source else ()
    is_outside = (
        paths and finding.path and not any(matches(path, paths) for path in (finding.path, *finding.other_paths))
    )
    return _names(requirement, finding) and not is_outside


def _severity(finding: Finding, requirement: Requirement, policy: Policy) -> Severity:
    ceiling = policy.severity_of(requirement)
    if requirement.id in policy.severity and not finding.waiting_for:
        return ceiling
    return max(finding.severity, ceiling, key=lambda severity: severity.rank)


class _Patch:
    """Digests of the changed lines, which a rebase leaves as they are."""

    def __init__(self, change: Change) -> None:
        self._files = change.files
        self._by_path = {path: file for file in change.files for path in file.paths}
        self._digests: dict[str | None, str] = {}

    def digest(self, path: str | None) -> str:
        if path not in self._digests:
            self._digests[path] = _digest(repr(list(_content(self._files_at(path)))))
        return self._digests[path]

    def _files_at(self, path: str | None) -> Iterable[FileChange]:
        if path is None:
            return self._files
        return [self._by_path[path]] if path in self._by_path else []


def _content(files: Iterable[FileChange]) -> Iterator[object]:
    for file in files:
        yield file.paths, file.new and (file.new.oid if file.opaque else file.new.mode)
        yield from ((hunk.removed, hunk.added) for hunk in file.hunks)


def _identities(finding: Finding, patch: _Patch) -> list[str]:
    """A finding with no line is about its whole file, or the whole patch, and a waiver must not outlast that."""
    flagged = finding.identity or " ".join((finding.source or finding.message).split())
    is_pinpointed = finding.path and (finding.line or finding.identity)
    is_about_people = finding.waiting_for and finding.check in NEVER_WAIVED
    context = "" if is_pinpointed or is_about_people else patch.digest(finding.path)
    rule = str(finding.rule)
    spellings = filter(None, (_FRESH_SPELLINGS.get((finding.check, rule)), repr(rule)))
    start, end = f"{finding.check!r}, {finding.requirement!r}", f"{finding.path!r}, {flagged!r}, {context!r}"
    return [f"({start}, {spelling}, {end})" for spelling in spellings]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()
