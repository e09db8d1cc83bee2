"""Who stands behind a change, as the verdict records it."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from prgate.model.pull import PullRequest, Review
from prgate.model.verdict import Acceptance, Signatures
from prgate.pull.submission import Submission


def signatures_of(submission: Submission) -> Signatures:
    signatures = Signatures(owner=submission.ownership.owner, owner_accepted=submission.ownership.accepted)
    pull, approvals = submission.pull, submission.approvals
    if not pull or not approvals:
        return signatures
    requests = {(review.user or "").lower(): review for review in pull.reviews if _requests_changes(review)}
    unanswered = (login for login in approvals.objecting if not _is_answered(requests[login], submission, pull))
    return replace(
        signatures,
        author=pull.author.lower(),
        approvers=approvals.approvers,
        disqualified=tuple(sorted(approvals.disqualified)),
        code_owners=tuple(dict.fromkeys(owner for files in approvals.awaited for owner in files.owners)),
        acceptances=tuple(_acceptances(submission, pull)),
        changes_requested_by=tuple(unanswered),
    )


def _acceptances(submission: Submission, pull: PullRequest) -> Iterator[Acceptance]:
    owners = submission.ownership.owners
    if pull.author.lower() in owners:
        yield Acceptance(pull.author.lower(), "author")
    for command in submission.commands:
        if command.verb in ("own", "approve") and command.user in owners:
            yield Acceptance(command.user, "command", command.at)
    for review in pull.reviews:
        if review.state.upper() == "APPROVED" and (login := (review.user or "").lower()) in owners:
            yield Acceptance(login, "review", review.at)


def _requests_changes(review: Review) -> bool:
    return review.state.upper() == "CHANGES_REQUESTED"


def _is_answered(request: Review, submission: Submission, pull: PullRequest) -> bool:
    """By a push that changes the patch, an edit of the description, or a reply from the author or the owner."""
    change = submission.change
    reviewed = change.history.resolve(request.commit) if request.commit and request.commit.isalnum() else None
    if request.commit and not (reviewed and change.history.same_patch(reviewed, change.head)):
        return True
    answerers = {pull.author.lower(), *submission.ownership.owners} - {(request.user or "").lower()}
    times = [
        *(edit.at for edit in pull.edits),
        *(review.at for review in pull.reviews if (review.user or "").lower() in answerers),
        *(
            comment.at
            for comment in pull.comments
            if (comment.user or "").lower() in answerers and not (comment.body or "").lstrip().startswith("/prgate")
        ),
    ]
    return any(_is_later(time, request.at) for time in times)


def _is_later(event: datetime | None, earlier: datetime | None) -> bool:
    if event is None or earlier is None:
        return False
    return event.replace(tzinfo=event.tzinfo or UTC) > earlier.replace(tzinfo=earlier.tzinfo or UTC)
