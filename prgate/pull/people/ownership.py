"""Who answers for the change after it is merged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prgate.model.pull import PullRequest
from prgate.pull.people.accounts import Accounts
from prgate.pull.people.commands import Command

if TYPE_CHECKING:
    from prgate.pull.description.sections import Description


@dataclass(frozen=True)
class Ownership:
    owners: tuple[str, ...] = ()
    """Those named who can be owners, with any who accepted first."""
    accepted: bool = False
    refusal: str | None = None
    """Why the person named cannot be the owner."""

    @property
    def owner(self) -> str | None:
        return self.owners[0] if self.owners else None


def ownership(
    description: "Description",
    pull: PullRequest | None,
    accounts: Accounts,
    commands: Sequence[Command],
    solo: bool,
) -> Ownership:
    from prgate.pull.description.declarations import bare_owner, named_owners

    named = named_owners(description)
    if not named and (word := bare_owner(description)) and accounts.is_known(word):
        named = [word]
    refusals = {login: _refusal(login, pull, accounts) for login in named}
    owners = [login for login, refusal in refusals.items() if not refusal]
    if solo and pull and not named and accounts.is_human(pull.author.lower()):
        owners = [pull.author.lower()]
    if not owners:
        return Ownership(refusal=next(iter(refusals.values()), None))
    if not pull:
        return Ownership(tuple(owners))
    accepting = {
        pull.author.lower(),
        *(command.user for command in commands if command.verb in ("own", "approve")),
        *((review.user or "").lower() for review in pull.reviews if review.state.upper() == "APPROVED"),
    }
    owners.sort(key=lambda login: login not in accepting)
    return Ownership(tuple(owners), accepted=owners[0] in accepting)


def _refusal(login: str, pull: PullRequest | None, accounts: Accounts) -> str | None:
    if "/" in login:
        return f"@{login} is a team, and an owner is one person"
    if not accounts.is_human(login):
        return f"@{login} is not a human"
    if pull and login != pull.author.lower() and not accounts.can_write(login):
        return f"@{login} is not the author and cannot write to this repository"
    return None
