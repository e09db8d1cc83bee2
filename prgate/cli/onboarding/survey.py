"""What a repository's files and history say about the policy that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from prgate.cli.onboarding.learning.proposal import Proposal, propose
from prgate.cli.onboarding.workflows import Workflow
from prgate.engine.rulebook import policy_in
from prgate.model.change import Identity
from prgate.model.wording import count, listing
from prgate.pull.people.accounts import Accounts
from prgate.system.git.change import open_change
from prgate.system.git.repository import Repository

_RECENT_COMMITS = 200
# Bots can write nearly all of the latest commits, so those of people are looked for further back.
_COMMITS_SEARCHED = 5000


@dataclass(frozen=True)
class Survey:
    tests: Proposal = field(default_factory=Proposal)
    committers: int | None = None
    """How many people wrote the recent commits; None where the history cannot tell."""

    @property
    def summary(self) -> str:
        folders: dict[str, list[str]] = {}
        for project in self.tests.projects:
            folders.setdefault(project["runner"], []).append(project.get("directory", "the top folder"))
        tests = "; ".join(f"tests for {runner} in {listing(some, most=3)}" for runner, some in folders.items())
        people = f"; {count(self.committers, 'recent committer')}" if self.committers else ""
        return f"{tests or 'no test runner that prgate knows'}{people}"


def survey(repository: Repository, root: Path, workflows: Sequence[Workflow]) -> Survey:
    if not repository.resolve("HEAD"):
        return Survey()
    with open_change(root, "HEAD") as change:
        return Survey(propose(change.head_tree, workflows), _committers(repository))


def _committers(repository: Repository) -> int | None:
    """One person often commits under several addresses, and under several names."""
    if (repository.common_dir / "shallow").is_file():
        return None
    accounts = Accounts(policy_in(None), None)
    log = repository.ask("log", f"--max-count={_COMMITS_SEARCHED}", "--format=%aN%x00%aE", "--no-show-signature") or ""
    authors = (Identity(*line.split("\0", 1)) for line in log.lower().split("\n") if "\0" in line)
    humans = (
        author
        for author in authors
        if not author.name.endswith("[bot]") and not accounts.agent_with_identity(author, is_author=True)
    )
    people: list[set[str]] = []
    for author in islice(humans, _RECENT_COMMITS):
        names = {author.name, author.email, accounts.login_of(author.email) or author.email}
        same = [person for person in people if person & names]
        people = [names.union(*same), *(person for person in people if person not in same)]
    return len(people)
