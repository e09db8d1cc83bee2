"""Finds the commit that each reviewer saw. GitHub can move an approval's commit to a head pushed later."""

import contextlib
import itertools
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from prgate.github.client import DeniedError
from prgate.github.conversation import Conversation, Push
from prgate.github.remote import Remote
from prgate.model.pull import Review


def reviews_as_given(remote: Remote, conversation: Conversation) -> tuple[Review, ...]:
    reviews = conversation.pull.reviews
    approved_at = [review.at for review in reviews if review.state == "APPROVED" and review.at]
    if not approved_at:
        return reviews
    pushes = [*_logged_pushes(remote, conversation, min(approved_at)), *conversation.force_pushes]
    pushes.sort(key=lambda push: push.at)
    return tuple(_as_given(review, pushes, conversation.head) for review in reviews)


def _logged_pushes(remote: Remote, conversation: Conversation, since: datetime) -> list[Push]:
    """The branch's activity log has ordinary pushes too, but a private or deleted fork hides it."""
    with contextlib.suppress(DeniedError):
        if conversation.head_repository:
            path, ref = f"/repos/{conversation.head_repository}/activity", f"refs/heads/{conversation.pull.branch}"
            newest_first = (
                Push(datetime.fromisoformat(entry["timestamp"]), entry["before"], entry["after"])
                for entry in remote.client.pages(path, ref=ref)
            )
            return list(itertools.takewhile(lambda push: push.at >= since, newest_first))[::-1]
    return []


def _as_given(review: Review, pushes: Sequence[Push], head: str) -> Review:
    later = [push for push in pushes if review.at and push.at >= review.at]
    if review.state == "APPROVED" and later and review.commit in (head, *(push.after for push in later)):
        return replace(review, commit=later[0].before)
    return review
