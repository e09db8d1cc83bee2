"""Whose approval is independent, and whether there are enough of them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from prgate.model.change import Change
from prgate.model.policy import Policy
from prgate.model.pull import PullRequest
from prgate.model.wording import at, code, listing
from prgate.pull.people.accounts import Accounts, lowered
from prgate.pull.people.code_owners import code_owners
from prgate.pull.people.contributors import contributors
from prgate.pull.people.ownership import Ownership
from prgate.pull.people.reviews import Positions

_WROTE_A_COMMIT = "wrote or committed part of the change"


@dataclass(frozen=True)
class OwnedFiles:
    """Changed files that still need the approval of one of their code owners."""

    owners: tuple[str, ...]
    paths: tuple[str, ...]
    obstacle: str | None = None
    """Why none of them can give it."""


@dataclass(frozen=True)
class Approvals:
    approvers: tuple[str, ...]
    needed: int
    """At least one, because a review finding needs an approver whatever the policy asks for."""
    disqualified: Mapping[str, str]
    discounted: Mapping[str, str]
    objecting: tuple[str, ...]
    awaited: tuple[OwnedFiles, ...]
    notes: tuple[str, ...]
    solo_owner: str | None

    @property
    def suffice(self) -> bool:
        return self.solo_owner in self.approvers or (len(self.approvers) >= self.needed and not self.awaited)


def approvals(
    policy: Policy,
    change: Change,
    pull: PullRequest,
    accounts: Accounts,
    ownership: Ownership,
    requesters: Collection[str],
    positions: Positions,
) -> Approvals:
    seen_heads = [*pull.earlier_heads, *(review.commit for review in pull.reviews if review.commit)]
    hands = contributors(change, dict.fromkeys(head for head in seen_heads if head.isalnum()))
    disqualified = {
        **{login: _WROTE_A_COMMIT for hand in hands if (login := accounts.login_of(hand.email))},
        **dict.fromkeys(requesters, "asked the agent for the change"),
        **dict.fromkeys(ownership.owners, "is the owner"),
        pull.author.lower(): "is the author",
    }
    vouching = {*positions.reviewed, *positions.signed}
    notes = [
        f"The commit address {code(email)} matches no account, so its writer could be an approver."
        for email in dict.fromkeys(hand.email for hand in hands if accounts.is_stranger(hand))
    ]
    for login in positions.reviewed:
        if disqualified.get(login) == _WROTE_A_COMMIT and (seconds := sorted(vouching - {login})):
            del disqualified[login]
            notes.append(f"@{login} pushed to this change, and counts because @{seconds[0]} approved it too.")
    approvers = [login for login in positions.reviewed if login not in disqualified]
    solo_owner = ownership.owner if policy.solo and accounts.is_maintainer(ownership.owner or "") else None
    if solo_owner:
        del disqualified[solo_owner]
    if solo_owner and solo_owner in vouching:
        approvers.append(solo_owner)
        notes.append(f"Solo mode: the owner, @{solo_owner}, approved alone. That approval is not independent.")
    awaited = []
    for files in _owned_files(policy, change, pull, accounts, disqualified, approvers):
        if files.obstacle and policy.settings["code_owner_fallback"]:
            notes.append(
                f"Any independent approver will do for {listing(map(code, files.paths), most=3)}: {files.obstacle}."
            )
        elif solo_owner not in approvers:
            awaited.append(files)
    discounted = {
        **dict.fromkeys(positions.signed, "used `/prgate approve`, which is no approving review"),
        **{login: disqualified[login] for login in sorted(vouching) if login in disqualified},
        **positions.discounted,
    }
    return Approvals(
        approvers=tuple(approvers),
        needed=max(policy.approvals, 1),
        disqualified=disqualified,
        discounted={login: reason for login, reason in discounted.items() if login not in approvers},
        objecting=positions.objecting,
        awaited=tuple(awaited),
        notes=tuple(notes),
        solo_owner=solo_owner,
    )


def _owned_files(
    policy: Policy,
    change: Change,
    pull: PullRequest,
    accounts: Accounts,
    disqualified: Collection[str],
    approvers: Collection[str],
) -> Iterator[OwnedFiles]:
    listed = code_owners(change.tip_tree)
    by_owners: dict[tuple[str, ...], list[str]] = {}
    for path in change.paths:
        if owners := listed.of(path):
            by_owners.setdefault(owners, []).append(path)
    teams = {
        at(team.lower().removeprefix("@")): [login.removeprefix("@") for login in lowered(members)]
        for team, members in (*policy.settings["teams"].items(), *pull.teams.items())
    }
    for owners, paths in by_owners.items():
        unread = [owner for owner in owners if "/" in owner and owner not in teams]
        people = {login for owner in owners for login in _members(owner, teams, accounts)}
        if not people.isdisjoint(approvers):
            continue
        # Someone who has not taken part may be missing from the snapshot, and still be able to approve.
        able = [login for login in people if accounts.can_write(login) or not accounts.is_known(login)]
        obstacle = None
        if unread:
            obstacle = f"the members of {listing(unread)} cannot be read (list them under `teams` in the policy)"
        elif not any(accounts.is_human(login) and login not in disqualified for login in able):
            obstacle = f"none of the code owners ({listing(owners)}) is an independent human with write access"
        yield OwnedFiles(owners, tuple(paths), obstacle)


def _members(owner: str, teams: Mapping[str, list[str]], accounts: Accounts) -> list[str]:
    if "/" in owner:
        return teams.get(owner, [])
    return [owner[1:] if owner.startswith("@") else accounts.login_of(owner) or owner]
