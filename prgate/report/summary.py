"""What every report for people says, whatever its markup."""

from dataclasses import dataclass

from prgate.analysis.wording import at, code, count, listing
from prgate.model.finding import Finding, Outcome, Severity, Status
from prgate.model.verdict import State, Verdict

STATUS_WORDS = {
    Status.RAN: "ran",
    Status.NOT_APPLICABLE: "does not apply",
    Status.NOT_REQUESTED: "not requested",
    Status.NOT_RUN: "no result",
    Status.ERROR: "error",
}


@dataclass(frozen=True)
class Gap:
    """Something that was not examined."""

    checks: str
    reason: str


def headline(verdict: Verdict) -> str:
    """One line, short enough for a commit status."""
    blocks, doubts = verdict.open_findings(Severity.BLOCK), verdict.open_findings(Severity.REVIEW)
    if verdict.state is State.FAIL:
        return f"{count(len(blocks), 'finding')} to fix"
    if verdict.state is State.ERROR:
        failed = (outcome.check for outcome in verdict.outcomes if outcome.result.status is Status.ERROR)
        return f"{listing(failed, most=3)} could not finish"
    if verdict.state is State.PENDING:
        people = dict.fromkeys(_mid_sentence(step.who) for step in verdict.next_steps)
        return f"waiting for {listing(people, most=3)}"
    if verdict.signatures.approvers:
        return f"approved by {listing(map(at, verdict.signatures.approvers), most=3)}"
    if doubts:
        return f"nothing to fix; {count(len(doubts), 'finding')} will need an approval"
    return "nothing stands in the way"


def _mid_sentence(who: str) -> str:
    return who[0].lower() + who[1:] if who.startswith(("A ", "An ", "The ")) else who


def place(finding: Finding) -> str:
    return f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path or ""


def extent(verdict: Verdict) -> str:
    head = "the working tree" if verdict.is_working_tree else verdict.head[:7]
    size = verdict.size
    return f"{count(size.files, 'file')} (+{size.added:,} -{size.removed:,}) from {verdict.base[:7]} to {head}"


def writer(verdict: Verdict) -> str | None:
    models = f" ({listing(verdict.agent.models)})" if verdict.agent.models else ""
    return listing(verdict.agent.agents) + models if verdict.agent.detected else None


def proven(verdict: Verdict) -> list[str]:
    return [sentence for outcome in verdict.outcomes for sentence in outcome.result.proven]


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


def _gaps_of(outcome: Outcome) -> list[str]:
    result = outcome.result
    if result.status is Status.ERROR:
        return [f"could not finish: {result.reason}"]
    if result.status in (Status.NOT_REQUESTED, Status.NOT_RUN):
        return [result.reason or STATUS_WORDS[result.status]]
    files: dict[str, list[str]] = {}
    for file in result.unexamined:
        files.setdefault(file.reason, []).append(file.path)
    return [f"{listing(map(code, paths), most=4)} ({reason})" for reason, paths in files.items()]
