"""A GitHub App as the fake knows it: its key, its installations, its check runs and its webhooks."""

import hashlib
import hmac
import json
import secrets
import uuid
from dataclasses import dataclass, field
from functools import cache

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from prgate.github.manifest import PERMISSIONS
from tests.support.fake_github import app_routes, sign_in_routes, webhooks  # noqa: F401 (they fill ROUTES)
from tests.support.fake_github.records import Event

STATUS_WORDS = {"success": "success", "failure": "failure", "action_required": "pending", None: "checking"}


@cache
def signing_key():
    return rsa.generate_private_key(65537, 2048)


@dataclass
class Installation:
    id: int
    repositories: set = field(default_factory=set)
    suspended: bool = False


@dataclass(frozen=True)
class Delivery:
    body: bytes
    headers: dict


class FakeApp:
    """It has just the permissions that the manifest asks for."""

    login = "prgate[bot]"

    def __init__(self, hub):
        self.hub, hub.app, self.id = hub, self, hub.next_id()
        self.client_id = f"Iv1.{secrets.token_hex(8)}"
        self.client_secret, self.webhook_secret = secrets.token_hex(20), secrets.token_hex(20)
        self.public_key = signing_key().public_key()
        self.rights = {scope: level for scope, (level, _) in PERMISSIONS.items()}
        self.installations, self.runs, self.codes = {}, {}, {}
        self.public = set()
        """The repositories that anyone can read."""
        self.at_the_browser = None
        """Who is signed in to GitHub."""
        self.manifest = None

    @property
    def private_key(self):
        form = (serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL)
        return signing_key().private_bytes(*form, serialization.NoEncryption()).decode()

    def environment(self):
        return {
            "GITHUB_SERVER_URL": self.hub.url,
            "GITHUB_API_URL": self.hub.api_url,
            "PRGATE_APP_ID": str(self.id),
            "PRGATE_PRIVATE_KEY": self.private_key,
            "PRGATE_WEBHOOK_SECRET": self.webhook_secret,
        }

    def installation_of(self, name):
        owner = name.partition("/")[0]
        return self.installations.setdefault(owner, Installation(self.hub.next_id()))

    def install(self, repo):
        self.installation_of(repo.name).repositories.add(repo.name)
        self.emit(repo, "installation_repositories", "added")
        return repo

    def uninstall(self, repo):
        self.installation_of(repo.name).repositories.remove(repo.name)
        self.emit(repo, "installation_repositories", "removed")

    def emit(self, repo, name, action=None, **fields):
        with self.hub.lock:
            webhooks.emit(repo, webhooks.event(repo, name, action, **fields))

    def runs_at(self, commit):
        with self.hub.lock:
            return [run for run in self.runs.values() if run["head_sha"] == commit]

    def check(self, commit):
        """The run that GitHub counts."""
        return next(reversed(self.runs_at(commit)), None)

    def state(self, commit):
        """In a commit status's words."""
        if not (run := self.check(commit)):
            return None
        return "error" if run["output"].get("title", "").startswith("error") else STATUS_WORDS[run["conclusion"]]

    def tell_of(self, repo, run, action, **fields):
        described = {key: run[key] for key in ("id", "name", "head_sha", "external_id")}
        self.emit(repo, "check_run", action, check_run=described | {"app": {"id": self.id}}, **fields)

    def click(self, pull, user):
        run = self.check(pull.head)
        (button,) = run["actions"]
        self.tell_of(
            pull.repo, run, "requested_action", sender=user, requested_action={"identifier": button["identifier"]}
        )

    def delivery(self, event: Event):
        installation = self.installation_of(event.payload["repository"]["full_name"])
        return self.signed(event.name, json.dumps(event.payload | {"installation": {"id": installation.id}}).encode())

    def signed(self, name, body):
        signature = hmac.new(self.webhook_secret.encode(), body, hashlib.sha256).hexdigest()
        headers = {"X-GitHub-Event": name, "X-GitHub-Delivery": str(uuid.uuid4()), "Content-Type": "application/json"}
        return Delivery(body, headers | {"X-Hub-Signature-256": f"sha256={signature}"})
