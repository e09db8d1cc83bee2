"""Says who must do what for the verdict to become a pass."""

from collections.abc import Iterator, Sequence

from prgate.model.finding import Finding, Outcome, Severity, Stage, Status
from prgate.model.verdict import NextStep, Signatures
from prgate.model.wording import at, count, listing
from prgate.pull.submission import Submission

# The rules of `approval` that wait for a reviewer.
_REVIEWERS_TURN = ("changes-requested", "missing", "code-owner")


def next_steps(
    submission: Submission, signatures: Signatures, findings: Sequence[Finding], unfinished: Sequence[Outcome]
) -> Iterator[NextStep]:
    unsettled = [finding for finding in findings if not finding.settled]
    author = at(submission.pull.author) if submission.pull else "The author"
    if blocks := [finding for finding in unsettled if finding.severity is Severity.BLOCK]:
        yield NextStep(author, f"Fix {count(len(blocks), 'blocking finding')}.")
    yield from _for_missing_results(unfinished)
    waiting = [finding for finding in unsettled if finding.severity is Severity.REVIEW and not finding.awaits_approval]
    if signatures.changes_requested_by and any(finding.rule == "changes-requested" for finding in waiting):
        reviewers = listing(map(at, signatures.changes_requested_by))
        yield NextStep(author, f"Make the changes that {reviewers} requested, or reply.")
        waiting = [finding for finding in waiting if finding.check != "approval" or finding.rule not in _REVIEWERS_TURN]
    yield from (NextStep(finding.waiting_for or author, finding.fix) for finding in waiting)
    to_approve = sum(finding.awaits_approval for finding in unsettled)
    if submission.pull and to_approve and not any(finding.check == "approval" for finding in unsettled):
        yield NextStep("An independent reviewer", f"Look at {count(to_approve, 'finding')}, and approve.")
    elif not submission.pull and (to_approve or submission.is_accountable):
        of = f" of {count(to_approve, 'finding')}" if to_approve else ""
        yield NextStep("Still needed on the pull request", f"An independent human's approval{of}.")


def _for_missing_results(unfinished: Sequence[Outcome]) -> Iterator[NextStep]:
    for outcome in unfinished:
        if outcome.result.status is Status.ERROR:
            yield NextStep("A maintainer", f"Fix what stopped {outcome.check}, and run the gate again.")
    # A review check that has not run is itself waiting for a dynamic one.
    missing = [outcome for outcome in unfinished if outcome.result.status is Status.NOT_RUN]
    if awaited := [outcome.check for outcome in missing if outcome.stage is not Stage.REVIEW]:
        yield NextStep("CI", f"Report the results of {listing(awaited)}.")
    elif missing:
        yield NextStep("CI", "Report the results of the tests.")
