"""Tells humans from agents, and commit addresses from accounts. Logins are in lower case."""

import re
from collections.abc import Mapping
from typing import Any

from prgate.model.change import Identity
from prgate.model.policy import Policy
from prgate.model.pull import Person, PullRequest

_NO_REPLY = re.compile(r"(?:(\d{1,20})\+)?([^@+]+)@users\.noreply\.github\.com")
_DELETED_USER = "ghost"
_GITHUB_ITSELF = "noreply@github.com"


def lowered(values: Any) -> list[str]:
    return [value.lower() for value in values or ()]


class Accounts:
    def __init__(self, policy: Policy, pull: PullRequest | None) -> None:
        self._people: Mapping[str, Person] = pull.accounts if pull else {}
        self._agents = policy.settings["agents"]
        self._reviewers = policy.settings["ai_reviewers"]
        self._automation = lowered(policy.settings["automation"])
        self._by_email = {email.lower(): login for login, person in self._people.items() for email in person.emails}
        self._by_id = {person.id: login for login, person in self._people.items() if person.id}

    def is_known(self, login: str) -> bool:
        return login in self._people

    def can_write(self, login: str) -> bool:
        return login in self._people and self._people[login].can_write

    def is_human(self, login: str) -> bool:
        is_user = self._people.get(login, Person()).type.lower() == "user" and "/" not in login
        listed = self._is_reviewer(login, self._id(login)) or self.is_automation(login)
        return is_user and login != _DELETED_USER and not listed and not self.agent_with_login(login)

    def is_maintainer(self, login: str) -> bool:
        """A human with write access."""
        return self.is_human(login) and self.can_write(login)

    def is_automation(self, login: str) -> bool:
        return login in self._automation or f"{login}[bot]" in self._automation

    def is_listed_agent(self, name: str) -> bool:
        """False for a bot that is taken for an agent only because no list knows it."""
        return any(agent["name"] == name for agent in self._agents)

    def agent_with_login(self, login: str, id: int | None = None) -> str | None:
        id = id or self._id(login)
        for agent in self._agents:
            if id in agent.get("ids", ()) or login in lowered(agent.get("accounts")):
                return str(agent["name"])
        is_bot = login.endswith("[bot]") or self._people.get(login, Person()).type.lower() == "bot"
        return login if is_bot and not self.is_automation(login) else None

    def agent_with_identity(self, identity: Identity, *, is_author: bool) -> str | None:
        """Addresses match exactly: a person may share a name, or a domain, with a tool."""
        email = identity.email.lower()
        for agent in self._agents:
            if email in lowered(agent.get("emails")):
                return str(agent["name"])
        login = self.login_of(email)
        no_reply = _NO_REPLY.fullmatch(email)
        id = int(no_reply[1]) if no_reply and no_reply[1] else None
        if not login or (not is_author and self._is_reviewer(login, id)):
            return None
        agent = self.agent_with_login(login, id)
        # Any bot that writes a commit is an agent, but bots are named as co-authors for all sorts of reasons.
        return agent if is_author or agent != login else None

    def login_of(self, email: str) -> str | None:
        if no_reply := _NO_REPLY.fullmatch(email.lower()):
            # The id still holds after an account is renamed.
            return self._by_id.get(int(no_reply[1] or 0)) or self._by_email.get(email.lower()) or no_reply[2]
        return self._by_email.get(email.lower())

    def is_stranger(self, identity: Identity) -> bool:
        """An address that matches no account, and so could be any approver's."""
        known = self.login_of(identity.email) or self.agent_with_identity(identity, is_author=True)
        return not known and identity.email.lower() != _GITHUB_ITSELF

    def _id(self, login: str) -> int | None:
        return self._people.get(login, Person()).id

    def _is_reviewer(self, login: str, id: int | None) -> bool:
        return login in lowered(self._reviewers["accounts"]) or id in self._reviewers["ids"]
