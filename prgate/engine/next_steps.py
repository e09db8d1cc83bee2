"""Says who must do what for the verdict to become a pass."""

from collections.abc import Iterator, Sequence

from prgate.model.finding import Finding, Outcome, Severity, Stage, Status
from prgate.model.verdict import NextStep
from prgate.model.wording import at, count, listing
from prgate.pull.submission import Submission


def next_steps(
    submission: Submission, findings: Sequence[Finding], unfinished: Sequence[Outcome]
) -> Iterator[NextStep]:
    unsettled = [finding for finding in findings if not finding.settled]
    author = at(submission.pull.author) if submission.pull else "The author"
    if blocks := [finding for finding in unsettled if finding.severity is Severity.BLOCK]:
        yield NextStep(author, f"Fix {count(len(blocks), 'blocking finding')}.")
    for outcome in unfinished:
        if outcome.result.status is Status.ERROR:
            yield NextStep("A maintainer", f"Mend what stopped {outcome.check}, and run the gate again.")
    # A review check that has not run is itself waiting for a dynamic one.
    missing = [outcome for outcome in unfinished if outcome.result.status is Status.NOT_RUN]
    if awaited := [outcome.check for outcome in missing if outcome.stage is not Stage.REVIEW]:
        yield NextStep("CI", f"Report the results of {listing(awaited)}.")
    elif missing:
        yield NextStep("CI", "Report the results of the tests.")
    for finding in unsettled:
        if finding.severity is Severity.REVIEW and not finding.awaits_approval:
            yield NextStep(finding.waiting_for or author, finding.fix)
    doubts = sum(finding.awaits_approval for finding in unsettled)
    if submission.pull and doubts and not any(finding.check == "approval" for finding in unsettled):
        yield NextStep("An independent reviewer", f"Look at {count(doubts, 'finding')}, and approve.")
    elif not submission.pull and (doubts or submission.is_accountable):
        of = f" of {count(doubts, 'finding')}" if doubts else ""
        yield NextStep("Still needed on the pull request", f"An independent human's approval{of}.")
