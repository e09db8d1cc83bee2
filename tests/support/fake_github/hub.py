"""The fake as a test sees it: accounts, tokens, repositories, injected trouble and a log."""

import itertools
import random
import secrets
import threading
from datetime import UTC, datetime, timedelta

from tests.support.fake_github import git_routes, graphql_routes, rest_routes  # noqa: F401 (they fill ROUTES)
from tests.support.fake_github.published import rest_description
from tests.support.fake_github.records import GATE_RIGHTS, Account, Failure, Token
from tests.support.fake_github.repository import Repository
from tests.support.fake_github.server import Server


class FakeGitHub:
    """A context manager. Leaving it fails the test if any request or answer departed from GitHub's API."""

    def __init__(self, folder, *, enterprise=False, validate=True):
        self.folder, self.validate = folder, validate
        self.lock = threading.RLock()
        self.accounts, self.tokens, self.repositories = {}, {}, {}
        self.teams = {}
        """Logins by "org/team"."""
        self.events, self.requests, self.failures, self.faults = [], [], [], []
        self.before_request = lambda request: None
        """Lets a test change the world in the middle of a run."""
        self.knows_the_viewers_comments = True
        """GitHub does not document `viewerDidAuthor` for a bot's token."""
        self.random = random.Random(0)
        self._ids = itertools.count(1000)
        self._clock = datetime.now(UTC) - timedelta(hours=2)
        self._server = Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.api_prefix = "/api/v3" if enterprise else ""
        self.api_url = self.url + self.api_prefix

    def __enter__(self):
        rest_description()
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults, "\n".join(self.faults)

    def next_id(self):
        return next(self._ids)

    def tick(self):
        """A time later than any before it, since GitHub's have whole seconds."""
        with self.lock:
            self._clock += timedelta(seconds=1)
            return self._clock.strftime("%Y-%m-%dT%H:%M:%SZ")

    def account(self, login, *, type=None, id=None):
        with self.lock:
            if login.lower() not in self.accounts:
                kind = type or ("Bot" if login.endswith("[bot]") else "User")
                self.accounts[login.lower()] = Account(login, id or self.next_id(), kind)
            return self.accounts[login.lower()]

    def token(self, rights=GATE_RIGHTS, login="github-actions[bot]", repositories=None):
        token = Token(f"fake_{secrets.token_hex(12)}", self.account(login).login, dict(rights), repositories)
        self.tokens[token.secret] = token
        return token.secret

    def repository(self, name="acme/shop", files=None, writers=()):
        with self.lock:
            self.repositories[name] = Repository(self, name, files or {"README.md": "# Shop\n"}, writers)
            return self.repositories[name]

    def fail(self, pattern, status=502, *, times=1, after=False, chance=1.0, message="", delay=0, headers=None):
        with self.lock:
            self.failures.append(Failure(pattern, status, times, after, chance, message, delay, headers or {}))

    def take_events(self):
        """The webhooks that GitHub would have sent since the last call."""
        with self.lock:
            events, self.events = self.events, []
            return events

    def environment(self, token):
        return {"GITHUB_SERVER_URL": self.url, "GITHUB_API_URL": self.api_url, "GITHUB_TOKEN": token}
