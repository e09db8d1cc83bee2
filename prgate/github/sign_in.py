"""Signing a person in through the App, and asking GitHub, as them, what they may see."""

import contextlib
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode

import requests
from github import Auth

from prgate.github.client import Client, DeniedError, GitHubError, UnavailableError
from prgate.github.remote import Remote

_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class RepositoryAccess:
    """A repository that a person can read."""

    id: int
    name: str
    can_write: bool


@dataclass(frozen=True)
class SignIn:
    server_url: str
    api_url: str
    client_id: str
    client_secret: str = field(repr=False)

    def address(self, callback: str, state: str) -> str:
        query = urlencode({"client_id": self.client_id, "redirect_uri": callback, "state": state})
        return f"{self.server_url}/login/oauth/authorize?{query}"

    def token_for(self, code: str) -> str:
        form = {"client_id": self.client_id, "client_secret": self.client_secret, "code": code}
        address, headers = f"{self.server_url}/login/oauth/access_token", {"Accept": "application/json"}
        try:
            answer = requests.post(address, form, headers=headers, timeout=_TIMEOUT_SECONDS, allow_redirects=False)
            answer.raise_for_status()
            granted = answer.json()
        except requests.RequestException:
            raise UnavailableError("GitHub did not answer the request to sign in") from None
        if "access_token" not in granted:
            raise DeniedError(f"GitHub refused the sign-in: {granted.get('error_description', 'no reason given')}")
        return str(granted["access_token"])

    def revoke(self, token: str) -> None:
        with self._client(Auth.Login(self.client_id, self.client_secret)) as client, contextlib.suppress(GitHubError):
            client.request("DELETE", f"/applications/{quote(self.client_id)}/token", {"access_token": token})

    def login_of(self, token: str) -> str:
        with self._client(Auth.Token(token)) as client:
            return str(client.get("/user")["login"])

    def repositories(self, token: str) -> list[RepositoryAccess]:
        """Those with the App that the person was given access to, which leaves out other public ones."""
        with self._client(Auth.Token(token)) as client:
            installations = client.pages("/user/installations", "installations")
            paths = [
                f"/user/installations/{entry['id']}/repositories"
                for entry in installations
                if not entry["suspended_at"]
            ]
            return [_access(entry) for path in paths for entry in client.pages(path, "repositories")]

    def repository(self, token: str, name: str) -> RepositoryAccess | None:
        with self._client(Auth.Token(token)) as client:
            try:
                return _access(client.get(Remote(client, self.server_url, name).path))
            except GitHubError as error:
                if isinstance(error, DeniedError) or error.status == HTTPStatus.MOVED_PERMANENTLY:
                    return None
                raise

    def pulls_with(self, token: str, name: str, commit: str) -> list[int]:
        """The pull requests that brought a commit in, even one from the middle of a rebase."""
        with self._client(Auth.Token(token)) as client:
            try:
                path = f"{Remote(client, self.server_url, name).path}/commits/{quote(commit, safe='')}/pulls"
                return [pull["number"] for pull in client.pages(path)]
            except GitHubError as error:
                if error.status in (404, 409, 422):
                    return []
                raise

    def _client(self, auth: Auth.Auth) -> contextlib.closing[Client]:
        # Someone is waiting for the page, so nothing pauses.
        client = Client(self.api_url, auth, patience=0, timeout=_TIMEOUT_SECONDS, sleep=lambda seconds: None)
        return contextlib.closing(client)


def _access(described: Any) -> RepositoryAccess:
    return RepositoryAccess(described["id"], described["full_name"], bool(described.get("permissions", {}).get("push")))
