"""Settles findings by waiver or by approval."""

from dataclasses import replace
from datetime import date

from prgate.engine.redaction import redacted_text
from prgate.model.finding import Finding, Settlement
from prgate.model.policy import Policy
from prgate.model.wording import at, listing
from prgate.policy.globs import matches
from prgate.pull.submission import Submission

NEVER_WAIVED = ("owner", "approval")


def can_be_waived(finding: Finding, policy: Policy) -> bool:
    requirement = policy.requirement(finding.requirement)
    return finding.check not in NEVER_WAIVED and not (requirement and requirement.locked)


def waived(finding: Finding, submission: Submission, today: date) -> Finding:
    if not can_be_waived(finding, submission.policy):
        return finding
    finding = _waived_by_policy(finding, submission.policy, today)
    for command in submission.commands:
        is_for_it = command.verb == "waive" and command.target in _ids(finding) and command.reason
        if is_for_it and not finding.settled and could_approve(command.user, submission):
            return replace(finding, settled=Settlement("waived", at(command.user), redacted_text(command.reason)))
    return finding


def _ids(finding: Finding) -> set[str]:
    return {finding.id, finding.former_id} - {""}


def could_approve(login: str, submission: Submission) -> bool:
    approvals = submission.approvals
    return bool(approvals and submission.accounts.is_maintainer(login) and login not in approvals.disqualified)


def _waived_by_policy(finding: Finding, policy: Policy, today: date) -> Finding:
    paths = [finding.path, *finding.other_paths] if finding.path else []
    for waiver in policy.waivers:
        if waiver.requirement != finding.requirement or waiver.expires < today:
            continue
        uncovered = [path for path in paths if not matches(path, waiver.paths)]
        if not waiver.paths or (paths and not uncovered):
            return replace(
                finding,
                settled=Settlement("waived", "the policy", f"{waiver.reason} (until {waiver.expires})"),
            )
        paths = uncovered
    return replace(finding, path=paths[0], other_paths=tuple(paths[1:])) if paths else finding


def approved(finding: Finding, submission: Submission) -> Finding:
    if not finding.awaits_approval or not submission.approvals or not submission.approvals.suffice:
        return finding
    approvers = listing(map(at, submission.approvals.approvers))
    return replace(finding, settled=Settlement("approved", approvers, "approved this content"))


def refused_waivers(findings: list[Finding], submission: Submission) -> list[str]:
    """Notes that tell people why their `/prgate waive` did nothing."""
    unsettled = {id: finding for finding in findings if not finding.settled for id in _ids(finding)}
    notes = []
    for command in submission.commands:
        if command.verb == "waive" and (finding := unsettled.get(command.target)):
            if not can_be_waived(finding, submission.policy):
                why = f"{finding.requirement} cannot be waived"
            else:
                why = "they could not approve this change" if command.reason else "it gives no reason"
            notes.append(f"The waiver of {finding.id} by @{command.user} has no effect: {why}.")
    return list(dict.fromkeys(notes))
