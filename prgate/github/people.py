"""Who people are and what they may do. `author_association` is not a permission, so it is never used."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from prgate.github.client import DeniedError
from prgate.github.remote import Remote
from prgate.model.change import Commit
from prgate.model.pull import Person

_COMMITS_PER_QUERY = 50
_GIT_ACTOR = "{ email user { login databaseId } }"
_WHO = f"... on Commit {{ committer {_GIT_ACTOR} authors(first: 100) {{ nodes {_GIT_ACTOR} }} }}"


class Directory:
    """Asks each question once, so it lives no longer than one event."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._permissions: dict[str, Any] = {}
        self._teams: dict[str, tuple[str, ...] | None] = {}

    def with_rights(self, known: Mapping[str, Person], named: Iterable[str] = ()) -> dict[str, Person]:
        """The `known` accounts and the `named` logins that exist, each with its permission."""
        people = {login: person for login, person in known.items() if person.type == "Bot"}
        by_name = {login.lower(): person for login, person in known.items()}
        for login in [*known, *named]:
            if login in people:
                continue
            if (answer := self._permission(login)) and (user := answer["user"]):
                person = by_name.get(login.lower(), Person(user["type"], id=user["id"]))
                people[user["login"]] = replace(person, permission=answer["permission"])
            elif login in known:
                people[login] = known[login]
        return people

    def team(self, name: str) -> tuple[str, ...] | None:
        """The members of "org/team", child teams included; None if the token cannot read it."""
        if name not in self._teams:
            organisation, _, slug = (quote(part, safe="") for part in name.partition("/"))
            try:
                members = self._remote.client.pages(f"/orgs/{organisation}/teams/{slug}/members")
                self._teams[name] = tuple(member["login"] for member in members)
            except DeniedError:
                self._teams[name] = None
        return self._teams[name]

    def _permission(self, login: str) -> Any:
        if login.lower() not in self._permissions:
            path = f"{self._remote.path}/collaborators/{quote(login, safe='')}/permission"
            try:
                self._permissions[login.lower()] = self._remote.client.get(path)
            except DeniedError as error:
                if error.status != 404:
                    raise DeniedError(f"{error}; approvals cannot be judged without people's rights") from error
                self._permissions[login.lower()] = None
        return self._permissions[login.lower()]


def commit_accounts(remote: Remote, commits: Iterable[Commit]) -> dict[str, Person]:
    """The accounts behind the commits' addresses. A pull request's own list of commits stops at 250."""
    example_of = {
        identity.email.lower(): commit.sha
        for commit in commits
        for identity in (commit.author, commit.committer, *commit.co_authors)
    }
    examples = iter(dict.fromkeys(example_of.values()))
    accounts: dict[str, Person] = {}
    while batch := list(itertools.islice(examples, _COMMITS_PER_QUERY)):
        selection = " ".join(f'c{index}: object(oid: "{sha}") {{ {_WHO} }}' for index, sha in enumerate(batch))
        for commit in filter(None, remote.query(selection).values()):
            for actor in (commit["committer"], *commit["authors"]["nodes"]):
                if actor and actor["user"] and actor["email"]:
                    _add_address(accounts, actor["user"], actor["email"].lower())
    return accounts


def _add_address(accounts: dict[str, Person], user: Any, email: str) -> None:
    # GraphQL gives a bot's address a User too.
    kind = "Bot" if user["login"].endswith("[bot]") else "User"
    emails = accounts.get(user["login"], Person()).emails
    accounts[user["login"]] = Person(kind, emails=tuple(dict.fromkeys((*emails, email))), id=user["databaseId"])
