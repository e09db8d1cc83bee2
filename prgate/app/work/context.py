"""What every job works with."""

from dataclasses import dataclass
from typing import Protocol

from prgate.app.store.checks import CheckKey
from prgate.app.store.tables import Store
from prgate.app.work.clones import Clones
from prgate.github.installations import GitHubApp, Installed


class Jobs(Protocol):
    """Each method has a job run soon, at least once. Calls in quick succession may share one run."""

    def judge(self, key: CheckKey) -> None: ...

    def sweep(self, repository_id: int) -> None: ...

    def survey(self) -> None: ...


@dataclass(frozen=True)
class Context:
    store: Store
    github: GitHubApp
    clones: Clones
    jobs: Jobs
    url: str | None = None
    """Where people reach the pages, if they can sign in."""

    def ask(self, key: CheckKey, queued_on: str | None = None) -> None:
        self.store.checks.ask(key, queued_on)
        self.jobs.judge(key)

    def page_of(self, repository: Installed, number: int) -> str | None:
        return self.url and f"{self.url}/repos/{repository.name}/pulls/{number}"
