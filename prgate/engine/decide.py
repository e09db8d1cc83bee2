"""The verdict. Pure: the same commits, policy, outcomes, snapshot and date always give the same one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from prgate.checks import all_checks
from prgate.engine.attempt import attempt
from prgate.engine.inspect import reason_to_skip
from prgate.engine.intent import with_intent
from prgate.engine.judging import judged
from prgate.engine.map.joining import readable_facts, with_map
from prgate.engine.next_steps import next_steps
from prgate.engine.redaction import redacted, redacted_text
from prgate.engine.settling import approved, refused_waivers, waived
from prgate.engine.signatures import signatures_of
from prgate.model import limits
from prgate.model.change import Change
from prgate.model.errors import LimitError
from prgate.model.facts.claims import Claims
from prgate.model.facts.outline import Outline
from prgate.model.finding import Finding, Outcome, Result, Severity, Stage, Status, not_applicable
from prgate.model.policy import Policy
from prgate.model.pull import PullRequest
from prgate.model.verdict import NOT_SET_UP, Size, State, Verdict
from prgate.model.wording import code, listing
from prgate.pull.submission import ReviewContext, Submission
from prgate.system.facts import facts_in
from prgate.system.text import in_units

_PREDATED = Result(status=Status.NOT_RUN, reason="the tests ran under an earlier release of prgate, which lacks it")


def decide(
    policy: Policy,
    change: Change,
    outcomes: Sequence[Outcome],
    *,
    today: date,
    pull: PullRequest | None = None,
    description: str | None = None,
    only: Collection[str] | None = None,
    with_diff: bool = False,
) -> Verdict:
    outline = facts_in({outcome.check: outcome.result for outcome in outcomes}, Outline)
    submission = Submission(policy, change, pull, description, outline or Outline())
    if len(submission.body or "") > limits.DESCRIPTION_BYTES:
        raise LimitError(f"the description is larger than the limit of {in_units(limits.DESCRIPTION_BYTES)}")
    gathered = [with_intent(outcome, submission) for outcome in _with_reported_results(outcomes, submission, only)]
    results = {outcome.check: outcome.result for outcome in gathered}
    # The outline is inspected like a check, but it judges nothing.
    gathered = [outcome for outcome in gathered if outcome.check != Outline.CHECK]
    findings = [finding for outcome in gathered for finding in _findings(outcome, submission, today)]
    review_checks = [check for check in all_checks() if check.stage is Stage.REVIEW]
    # Approval goes last, because any other check's finding can call for one.
    for check in sorted(review_checks, key=lambda check: check.id == "approval"):
        context = ReviewContext(submission, policy.enforcements(check.id), results, tuple(findings))
        result = reason_to_skip(check, policy, only) or attempt(partial(check.run, context))
        gathered.append(Outcome(check.id, check.stage, redacted(result)))
        results[check.id] = gathered[-1].result
        findings += _findings(gathered[-1], submission, today)
    findings = [approved(finding, submission) for finding in findings]
    findings.sort(key=lambda finding: (bool(finding.settled), finding.severity.rank))
    unfinished = [outcome for outcome in gathered if _holds_the_gate(outcome, policy)]
    cited = {finding.requirement for finding in findings}
    notes = [note for outcome in gathered for note in outcome.result.notes]
    signatures = signatures_of(submission)
    verdict = Verdict(
        state=_state(findings, unfinished, judged_people=pull is not None),
        base=change.base,
        head=change.head,
        size=_size(change),
        rulebook=policy.digest,
        outcomes=tuple(replace(outcome, result=replace(outcome.result, findings=())) for outcome in gathered),
        findings=tuple(findings),
        requirements={requirement.id: requirement for requirement in policy.requirements if requirement.id in cited},
        agent=submission.agent,
        signatures=signatures,
        rationale=redacted_text(submission.reason) or None,
        next_steps=tuple(next_steps(submission, signatures, findings, unfinished)),
        notes=tuple(
            dict.fromkeys([*policy.notes, *_unreadable(change), *notes, *refused_waivers(findings, submission)])
        ),
        observing=policy.mode == "observe",
        judged_people=pull is not None,
        is_working_tree=change.is_working_tree,
        claims=readable_facts(results, Claims),
        url=pull.url if pull else None,
    )
    return with_map(verdict, results, submission, with_diff=with_diff)


def _unreadable(change: Change) -> list[str]:
    names = listing(map(code, change.unreadable), most=5)
    return [f"Not examined, since prgate cannot read it: {names}."] if names else []


def _findings(outcome: Outcome, submission: Submission, today: date) -> list[Finding]:
    return [waived(finding, submission, today) for finding in judged(outcome, submission.policy, submission.change)]


def _with_reported_results(
    outcomes: Sequence[Outcome], submission: Submission, only: Collection[str] | None
) -> list[Outcome]:
    """A pull request's own run may stand in for dynamic checks that were not run here, and for nothing else."""
    pull, policy = submission.pull, submission.policy
    if pull is None:
        return list(outcomes)
    current = pull.dynamic if pull.dynamic and pull.dynamic.head == submission.change.head else None
    reported = {outcome.check: outcome.result for outcome in current.outcomes} if current else {}
    results = {outcome.check: outcome.result for outcome in outcomes}
    for check in all_checks():
        not_run_here = check.stage is Stage.DYNAMIC and results[check.id].status is Status.NOT_REQUESTED
        if not not_run_here or reason_to_skip(check, policy, only):
            continue
        if not check.configured(policy):
            results[check.id] = not_applicable(NOT_SET_UP)
        elif check.id in reported and reported[check.id].status is not Status.NOT_REQUESTED:
            results[check.id] = redacted(reported[check.id])
        elif current and current.predates(check.id):
            results[check.id] = _PREDATED
        else:
            results[check.id] = Result(status=Status.NOT_RUN, reason="no result has arrived for this commit")
    return [replace(outcome, result=results[outcome.check]) for outcome in outcomes]


def _holds_the_gate(outcome: Outcome, policy: Policy) -> bool:
    """Whether a check is missing that could have stood in the way."""
    if outcome.result is _PREDATED or outcome.result.status not in (Status.ERROR, Status.NOT_RUN):
        return False
    ids = {enforcement.requirement for enforcement in policy.enforcements(outcome.check)}
    enforced = (requirement for requirement in policy.in_force if requirement.id in ids)
    return any(policy.severity_of(requirement) is not Severity.WARN for requirement in enforced)


def _state(findings: Sequence[Finding], unfinished: Sequence[Outcome], judged_people: bool) -> State:
    unsettled = {finding.severity for finding in findings if not finding.settled}
    if Severity.BLOCK in unsettled:
        return State.FAIL
    if any(outcome.result.status is Status.ERROR for outcome in unfinished):
        return State.ERROR
    return State.PENDING if unfinished or (judged_people and Severity.REVIEW in unsettled) else State.PASS


def _size(change: Change) -> Size:
    hunks = [hunk for file in change.files for hunk in file.hunks]
    return Size(len(change.files), sum(len(hunk.added) for hunk in hunks), sum(len(hunk.removed) for hunk in hunks))
