"""What every report for people says, whatever its markup."""

from dataclasses import dataclass

from prgate.model.finding import Finding, Outcome, Severity, Status
from prgate.model.verdict import NOT_SET_UP, State, Verdict
from prgate.model.wording import at, code, count, listing

STATUS_WORDS = {
    Status.RAN: "ran",
    Status.NOT_APPLICABLE: "does not apply",
    Status.NOT_REQUESTED: "not requested",
    Status.NOT_RUN: "no result",
    Status.ERROR: "error",
}
_PROOF_ORDER = ("new-tests", "old-tests", "mutation", "behaviour")
_TEST_RUNS = ("new-tests", "old-tests", "mutation", "unproven-edits")
_TESTS_NOT_SET_UP = (
    "Tests were not run. To turn them on, add `tests` to `.prgate/policy.yml`, and run `prgate init` for the workflow."
)


@dataclass(frozen=True)
class Gap:
    """Something that was not examined."""

    checks: str
    reason: str


@dataclass(frozen=True)
class Findings:
    """A verdict's findings, by who needs them. Those that wait for someone are told as next steps."""

    to_fix: tuple[Finding, ...]
    to_review: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    settled: tuple[Finding, ...]
    withheld: int

    @classmethod
    def of(cls, verdict: Verdict, withhold_security: bool = False) -> "Findings":
        shown = [finding for finding in verdict.findings if not (withhold_security and is_about_security(finding))]
        unsettled = [finding for finding in shown if not finding.settled]
        return cls(
            to_fix=tuple(finding for finding in unsettled if finding.severity is Severity.BLOCK),
            to_review=tuple(finding for finding in unsettled if finding.awaits_approval),
            warnings=tuple(finding for finding in unsettled if finding.severity is Severity.WARN),
            settled=tuple(finding for finding in shown if finding.settled),
            withheld=len(verdict.findings) - len(shown),
        )

    @property
    def shown(self) -> tuple[Finding, ...]:
        return (*self.to_fix, *self.to_review, *self.warnings, *self.settled)


def is_about_security(finding: Finding) -> bool:
    """Whether its detail would help an attacker to hide a flaw, or to use one."""
    return finding.check in ("sast", "secrets", "workflows", "hidden-text", "dependencies")


def headline(verdict: Verdict) -> str:
    """One line, short enough for a commit status."""
    blocks, to_approve = verdict.open_findings(Severity.BLOCK), verdict.open_findings(Severity.REVIEW)
    if verdict.state is State.FAIL:
        return f"{count(len(blocks), 'finding')} to fix"
    if verdict.state is State.ERROR:
        failed = (outcome.check for outcome in verdict.outcomes if outcome.result.status is Status.ERROR)
        return f"{listing(failed, most=3)} could not finish"
    if verdict.state is State.PENDING:
        people = dict.fromkeys(_mid_sentence(step.who) for step in verdict.next_steps)
        return f"waiting for {listing(people, most=3)}"
    waived = f"; {count(len(waivers(verdict)), 'finding')} waived" if waivers(verdict) else ""
    if verdict.signatures.approvers:
        return f"approved by {listing(map(at, verdict.signatures.approvers), most=3)}{waived}"
    if to_approve:
        return f"nothing to fix; {count(len(to_approve), 'finding')} will need an approval{waived}"
    return f"nothing stands in the way{waived}"


def waivers(verdict: Verdict) -> list[Finding]:
    """The waived findings that would otherwise have stood in the way."""
    waived = (finding for finding in verdict.findings if finding.settled and finding.settled.how == "waived")
    return [finding for finding in waived if finding.severity is not Severity.WARN]


def _mid_sentence(who: str) -> str:
    return who[0].lower() + who[1:] if who.startswith(("A ", "An ", "The ")) else who


def place(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path or ""


def route(finding: Finding) -> list[str]:
    return list(dict.fromkeys(f"{step.path}:{step.line}" for step in finding.trace))


def extent(verdict: Verdict) -> str:
    head = "the working tree" if verdict.is_working_tree else verdict.head[:7]
    size = verdict.size
    return f"{count(size.files, 'file')} (+{size.added:,} -{size.removed:,}) from {verdict.base[:7]} to {head}"


def writer(verdict: Verdict) -> str | None:
    models = f" ({listing(verdict.agent.models)})" if verdict.agent.models else ""
    return listing(verdict.agent.agents) + models if verdict.agent.detected else None


def _ownership(verdict: Verdict) -> str | None:
    signatures = verdict.signatures
    if not signatures.owner:
        return None
    if signatures.owner_accepted:
        return f"{at(signatures.owner)} (accepted)"
    return f"{at(signatures.owner)} ({'has not accepted' if verdict.judged_people else 'named'})"


def people(verdict: Verdict) -> list[tuple[str, str]]:
    """Who stands behind the change, with labels. Without a description, nothing is known of its owner."""
    is_asked = any(outcome.check == "owner" and outcome.result.status is Status.RAN for outcome in verdict.outcomes)
    labelled = (
        ("Owner", _ownership(verdict) or ("nobody is named" if is_asked else None)),
        ("Approved by", _approvers(verdict)),
        ("Written by", writer(verdict)),
    )
    return [(label, text) for label, text in labelled if text]


def _approvers(verdict: Verdict) -> str | None:
    """None where the headline names them."""
    return None if verdict.state is State.PASS else listing(map(at, verdict.signatures.approvers)) or None


def discounted_approvals(verdict: Verdict) -> list[str]:
    """Why approvals that were given do not suffice. That there is none goes without saying."""
    missing = (found for found in verdict.open_findings() if (found.check, found.rule) == ("approval", "missing"))
    reasons = (found.message.removeprefix("No independent human has approved this content.") for found in missing)
    return [reason.strip() for reason in reasons if reason]


def settlement(finding: Finding) -> str:
    settled = finding.settled
    if not settled:
        return ""
    return f"{settled.how} by {settled.by}" + (f": {settled.reason}" if settled.how == "waived" else "")


def proven(verdict: Verdict) -> list[str]:
    results = {outcome.check: outcome.result for outcome in verdict.outcomes}
    checks = dict.fromkeys([*(check for check in _PROOF_ORDER if check in results), *results])
    return [sentence for check in checks for sentence in results[check].proven]


def clean_checks(verdict: Verdict) -> list[str]:
    noisy = {finding.check for finding in verdict.findings}
    ran = (outcome.check for outcome in verdict.outcomes if outcome.result.status is Status.RAN)
    return [check for check in ran if check not in noisy]


def gaps(verdict: Verdict) -> list[Gap]:
    """Checks that did not run, and files that a check could not read. Equal reasons share a line."""
    reasons: dict[str, list[str]] = {}
    for outcome in sorted(verdict.outcomes, key=lambda outcome: outcome.result.status is not Status.ERROR):
        for reason in _gaps_of(outcome):
            reasons.setdefault(reason, []).append(outcome.check)
    return [Gap(", ".join(checks), reason) for reason, checks in reasons.items()]


def _is_a_test_run_left_off(outcome: Outcome) -> bool:
    return outcome.check in _TEST_RUNS and outcome.result.reason == NOT_SET_UP


def _gaps_of(outcome: Outcome) -> list[str]:
    result = outcome.result
    if result.status is Status.ERROR:
        return [f"could not finish: {result.reason}"]
    if result.status in (Status.NOT_REQUESTED, Status.NOT_RUN):
        return [result.reason or STATUS_WORDS[result.status]]
    if _is_a_test_run_left_off(outcome):
        return [_TESTS_NOT_SET_UP]
    files: dict[str, list[str]] = {}
    for file in result.unexamined:
        files.setdefault(file.reason, []).append(file.path)
    return [f"{listing(map(code, paths), most=4)} ({reason})" for reason, paths in files.items()]


def status_of(outcome: Outcome, verdict: Verdict) -> str:
    result = outcome.result
    if result.status is not Status.RAN:
        return f"{STATUS_WORDS[result.status]}: {result.reason}"
    found = sum(finding.check == outcome.check for finding in verdict.findings)
    skipped = f"; {count(len(result.unexamined), 'file')} not examined" if result.unexamined else ""
    return (count(found, "finding") if found else "nothing found") + skipped
