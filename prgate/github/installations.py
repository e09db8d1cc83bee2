"""The App's own identity: where it is installed, and a token for each installation."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from github import Auth

from prgate.github.client import Client, GitHubError
from prgate.github.remote import Remote

# A job keeps the token that it starts with, so that must outlast a slow fetch and a slow scan.
_LEAST_TOKEN_SECONDS = 30 * 60
# A longer wait for a rate limit is spent in the queue, where it holds up no other repository.
_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Installed:
    """A repository that the App may act on."""

    id: int
    name: str
    installation: int


class GitHubApp:
    """Threads may share it. Tokens are kept in memory only."""

    def __init__(
        self, server_url: str, api_url: str, id: int, private_key: str, sleep: Callable[[float], object] = time.sleep
    ) -> None:
        self._server_url = server_url
        self._api_url = api_url
        self._identity = Auth.AppAuth(id, private_key)
        self._sleep = sleep
        self._tokens: dict[int, tuple[str, float]] = {}

    def installations(self) -> list[int]:
        """Those that are not suspended."""
        with self._client(self._identity) as client:
            return [entry["id"] for entry in client.pages("/app/installations") if not entry["suspended_at"]]

    def repositories(self, installation: int) -> list[Installed]:
        """Without the archived ones, where nothing can be published."""
        with self._as_installation(installation) as client:
            listed = client.pages("/installation/repositories", "repositories")
            return [
                Installed(entry["id"], entry["full_name"], installation) for entry in listed if not entry["archived"]
            ]

    @contextlib.contextmanager
    def remote(self, repository: Installed) -> Iterator[Remote]:
        with self._as_installation(repository.installation) as client:
            yield Remote(client, self._server_url, repository.name)

    @contextlib.contextmanager
    def _as_installation(self, installation: int) -> Iterator[Client]:
        with self._client(Auth.Token(self._token(installation))) as client:
            try:
                yield client
            except GitHubError as error:
                # A token may be revoked, and it never gains the rights that are granted after it was made.
                if error.status in (401, 403, 404):
                    self._tokens.pop(installation, None)
                raise

    def _token(self, installation: int) -> str:
        token, expiry = self._tokens.get(installation, ("", 0.0))
        if expiry - time.time() < _LEAST_TOKEN_SECONDS:
            with self._client(self._identity) as client:
                made = client.request("POST", f"/app/installations/{installation}/access_tokens").value
            token = made["token"]
            self._tokens[installation] = token, datetime.fromisoformat(made["expires_at"]).timestamp()
        return token

    def _client(self, auth: Auth.Auth) -> contextlib.closing[Client]:
        return contextlib.closing(Client(self._api_url, auth, patience=_PATIENCE_SECONDS, sleep=self._sleep))
