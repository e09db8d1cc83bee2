"""What the fake remembers."""

from dataclasses import dataclass, field

READ_ONLY = dict.fromkeys(("actions", "checks", "contents", "pull_requests", "statuses"), "read")
GATE_RIGHTS = READ_ONLY | {"pull_requests": "write", "statuses": "write"}


@dataclass(frozen=True)
class Account:
    login: str
    id: int
    type: str

    @property
    def email(self):
        return f"{self.id}+{self.login}@users.noreply.github.com" if self.type == "Bot" else f"{self.login}@example.com"

    def rest(self):
        return {"login": self.login, "id": self.id, "type": self.type}


@dataclass
class Token:
    secret: str
    login: str
    rights: dict
    repositories: set | None = None
    """The names that it is limited to."""
    remaining: int = 1_000_000

    def allows(self, need):
        scope, level = need.split(":")
        return self.rights.get(scope) in ("write", level)


@dataclass(frozen=True)
class Event:
    name: str
    payload: dict


@dataclass
class Comment:
    id: int
    user: str | None
    body: str
    at: str
    edited_at: str | None = None
    editor: str | None = None


@dataclass
class Review:
    id: int
    user: str | None
    state: str
    commit: str | None
    at: str
    body: str = ""
    dismissal: dict | None = None


@dataclass
class Thread:
    users: list
    path: str
    line: int = 1
    resolved: bool = False


@dataclass(frozen=True)
class Push:
    before: str
    after: str
    at: str
    forced: bool


@dataclass(frozen=True)
class Status:
    id: int
    state: str
    context: str
    description: str | None
    target_url: str | None
    at: str


@dataclass
class Artifact:
    id: int
    name: str
    head: str
    archive: bytes
    at: str
    expired: bool = False


@dataclass
class Failure:
    """Trouble for requests whose "METHOD path" matches a pattern."""

    pattern: str
    status: int | None
    """None drops the connection."""
    times: float
    after: bool
    """Whether the request takes effect all the same."""
    chance: float
    message: str
    delay: float
    headers: dict = field(default_factory=dict)
