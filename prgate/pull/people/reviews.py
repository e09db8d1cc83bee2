"""Where each maintainer stands, and whether what they approved is still what is there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from prgate.model.change import Change
from prgate.model.pull import PullRequest, Review
from prgate.pull.people.accounts import Accounts
from prgate.pull.people.commands import Command

if TYPE_CHECKING:
    from prgate.pull.description.sections import Description

_DECISIVE = ("APPROVED", "CHANGES_REQUESTED", "DISMISSED")
_HASH = re.compile(r"[0-9a-f]{7,64}")
_DECLARATIONS = {"scope": "Scope", "behaviour": "Behaviour changes"}


@dataclass(frozen=True)
class Positions:
    reviewed: tuple[str, ...]
    """Humans with write access whose approving review holds for this content."""
    signed: tuple[str, ...]
    """Likewise, by `/prgate approve`."""
    objecting: tuple[str, ...]
    discounted: dict[str, str]
    """Why each other approval counts for nothing."""


@dataclass(frozen=True)
class Reviews:
    change: Change
    pull: PullRequest
    accounts: Accounts
    commands: Sequence[Command]
    read: Callable[[str], "Description"]

    def positions(self) -> Positions:
        last = {
            review.user.lower(): review
            for review in self.pull.reviews
            if review.user and review.state.upper() in _DECISIVE
        }
        signatures = {
            command.user: Review(command.user, "APPROVED", command.target, command.at)
            for command in self.commands
            if command.verb == "approve" and not _is_overruled(command, last.get(command.user))
        }
        approvals = {login: review for login, review in last.items() if review.state.upper() == "APPROVED"}
        by_review, by_command = (
            {login: self._fault(login, review) for login, review in given.items()} for given in (approvals, signatures)
        )
        reviewed, signed = (
            tuple(login for login, fault in faults.items() if not fault) for faults in (by_review, by_command)
        )
        rejecting = [login for login, review in last.items() if review.state.upper() == "CHANGES_REQUESTED"]
        return Positions(
            reviewed,
            signed,
            objecting=tuple(filter(self.accounts.is_maintainer, rejecting)),
            discounted={
                login: fault
                for login, fault in (by_command | by_review).items()
                if fault and login not in (*reviewed, *signed)
            },
        )

    def _fault(self, login: str, review: Review) -> str | None:
        if not self.accounts.is_human(login):
            return "is not a human"
        if not self.accounts.can_write(login):
            return "cannot write to this repository"
        return self._staleness(review)

    def _staleness(self, review: Review) -> str | None:
        named = (review.commit or "").lower()
        commit = self.change.history.resolve(named) if _HASH.fullmatch(named) else None
        # Git prefers a branch to a short hash of the same name, and anyone can name a branch so.
        if not commit or not commit.startswith(named):
            return "approved a commit that cannot be found"
        uncommitted = self.change.head_tree.oid != self.change.history.tree(self.change.head).oid
        if uncommitted or not self.change.history.same_patch(commit, self.change.head):
            return f"approved {commit[:7]}, and the patch has changed since"
        if any(_may_follow(moved.at, review.at) for moved in self.pull.base_changes):
            return "approved before the base branch was changed"
        now = self.read(self.pull.body or "")
        for edit in self.pull.edits:
            if not _may_follow(edit.at, review.at):
                continue
            for kind, title in _DECLARATIONS.items():
                if self.read(edit.before).text(kind).split() != now.text(kind).split():
                    return f"approved before {title} was edited"
        return None


def _may_follow(event: datetime | None, earlier: datetime | None) -> bool:
    """Without both times the order is unknown, and the cautious answer is yes."""
    if event is None or earlier is None:
        return True
    return event.replace(tzinfo=event.tzinfo or UTC) >= earlier.replace(tzinfo=earlier.tzinfo or UTC)


def _is_overruled(command: Command, review: Review | None) -> bool:
    return bool(review and review.state.upper() == "CHANGES_REQUESTED" and _may_follow(review.at, command.at))
