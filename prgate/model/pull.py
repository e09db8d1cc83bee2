"""A snapshot of a pull request: all that a decision needs from GitHub. Lists are oldest first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from prgate.model.finding import Outcome


@dataclass(frozen=True)
class Person:
    type: str = "User"
    permission: str = "none"
    emails: tuple[str, ...] = ()
    id: int | None = None

    @property
    def can_write(self) -> bool:
        return self.permission.lower() in ("admin", "maintain", "write")


@dataclass(frozen=True)
class Review:
    user: str | None
    state: str
    commit: str | None = None
    """The commit that the reviewer saw."""
    at: datetime | None = None


@dataclass(frozen=True)
class Comment:
    user: str | None
    body: str | None = ""
    at: datetime | None = None
    """When it was last written or edited."""
    edited_by: str | None = None


@dataclass(frozen=True)
class Thread:
    users: tuple[str | None, ...]
    """Who wrote each of its comments."""
    resolved: bool = False
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Edit:
    """An edit of the description."""

    before: str
    at: datetime | None = None


@dataclass(frozen=True)
class BaseChange:
    at: datetime | None = None


@dataclass(frozen=True)
class DynamicResults:
    """Outcomes from a run of the change's own code, which could have forged them."""

    head: str
    outcomes: tuple[Outcome, ...] = ()
    known_checks: tuple[str, ...] = ("new-tests", "old-tests", "mutation", "command")
    """The dynamic checks of the release that ran. The first one did not say, and ran `behaviour` only for probes."""

    def predates(self, check: str) -> bool:
        """Whether a check is missing only because the workflow runs an earlier release."""
        return check not in self.known_checks and all(outcome.check != check for outcome in self.outcomes)


@dataclass(frozen=True)
class PullRequest:
    author: str
    schema: int = 1
    number: int | None = None
    title: str = ""
    body: str | None = ""
    branch: str | None = None
    labels: tuple[str, ...] = ()
    people: Mapping[str, Person] = field(default_factory=dict)
    reviews: tuple[Review, ...] = ()
    comments: tuple[Comment, ...] = ()
    ci: Mapping[str, str | None] = field(default_factory=dict)
    threads: tuple[Thread, ...] = ()
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The members of each "org/team" that could be read."""
    edits: tuple[Edit, ...] = ()
    base_changes: tuple[BaseChange, ...] = ()
    earlier_heads: tuple[str, ...] = ()
    """Commits that a force-push replaced."""
    marks: tuple[str, ...] = ()
    """Agent marks seen before, which stay even if they are edited away."""
    requesters: tuple[str, ...] = ()
    """Likewise, the people seen to have asked the agent."""
    dynamic: DynamicResults | None = None
    repository: str | None = None
    url: str | None = None
    """The pull request's page."""
    head: str | None = None
    base: str | None = None
    """The tip of the base branch."""

    @cached_property
    def accounts(self) -> Mapping[str, Person]:
        """`people` by lower-case login, since GitHub ignores letter case."""
        return {login.lower(): person for login, person in self.people.items()}
