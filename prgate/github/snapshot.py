"""Completes a conversation into the snapshot that a decision needs."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from prgate.checks import all_checks
from prgate.github import artifacts
from prgate.github.ci import read_ci
from prgate.github.clone import Clone
from prgate.github.comment import Memory, remembered
from prgate.github.conversation import Conversation
from prgate.github.people import Directory, commit_accounts
from prgate.github.pushes import reviews_as_given
from prgate.github.remote import Remote
from prgate.model.change import Change
from prgate.model.finding import Stage
from prgate.model.policy import Policy
from prgate.model.pull import DynamicResults, Person, PullRequest
from prgate.pull.description.declarations import bare_owner, named_owners
from prgate.pull.people.code_owners import code_owners
from prgate.pull.submission import Submission

Reported = tuple[DynamicResults | None, tuple[str, ...]]
"""The untrusted workflow's results, and notes on them."""

_COPILOT_ID = 198982749
# Anyone can write a description, or push again and again, and each of these costs a request.
_MOST_NAMED_OWNERS = 10
_MOST_EARLIER_HEADS = 20
_NO_RESULTS = (
    "Test results come from the workflow `prgate-pr` (with the App, `prgate-tests`), and not from other CI. "
    "If it is not running for this commit, approve or re-run it."
)


def awaits_tests(policy: Policy) -> bool:
    dynamic = (check for check in all_checks() if check.stage is Stage.DYNAMIC)
    return any(policy.enforcements(check.id) and check.configured(policy) for check in dynamic)


class SnapshotReader:
    """Reads one head of one pull request, perhaps several times. What cannot change is asked for once."""

    def __init__(self, remote: Remote, clone: Clone, change: Change, policy: Policy, number: int) -> None:
        self._remote = remote
        self._clone = clone
        self._change = change
        self._policy = policy
        self._number = number
        self._directory = Directory(remote)
        self._downloads: dict[int, Reported] = {}

    def read(self, conversation: Conversation) -> tuple[PullRequest, tuple[str, ...]]:
        """The snapshot, and notes for the report."""
        pull = conversation.pull
        reviews = reviews_as_given(self._remote, conversation)
        earlier_heads = pull.earlier_heads[-_MOST_EARLIER_HEADS:]
        approved = {review.user: review.commit for review in reviews if review.state == "APPROVED"}
        last_reviewed = {review.user: review.commit for review in reviews}
        seen = [commit for commit in (*approved.values(), *last_reviewed.values(), *earlier_heads) if commit]
        own = {commit.sha for commit in self._change.commits}
        self._clone.fetch_surviving(commit for commit in seen if commit not in own)
        memory = remembered(conversation)
        if pull.people.get(pull.author, Person()).id == _COPILOT_ID:
            memory = self._copilot_requester | memory
        dynamic, notes = self._dynamic(conversation)
        teams = {name: self._directory.team(name) for name in self._code_owners if "/" in name}
        snapshot = replace(
            pull,
            people=self._directory.with_rights(self._known(pull), self._named(pull)),
            teams={name: members for name, members in teams.items() if members is not None},
            reviews=reviews,
            earlier_heads=earlier_heads,
            ci=read_ci(self._remote, conversation.head) if self._policy.enforcements("ci") else {},
            marks=memory.marks,
            requesters=memory.requesters,
            dynamic=dynamic,
            url=f"{self._remote.url}/pull/{self._number}",
        )
        return snapshot, notes

    def _known(self, pull: PullRequest) -> Mapping[str, Person]:
        return {**pull.people, **self._committers}

    def _named(self, pull: PullRequest) -> list[str]:
        description = Submission(self._policy, self._change, pull, None).description
        owners = named_owners(description)[:_MOST_NAMED_OWNERS] or [bare_owner(description) or ""]
        return [login for login in (*owners, *self._code_owners) if login and "/" not in login]

    @cached_property
    def _committers(self) -> Mapping[str, Person]:
        return commit_accounts(self._remote, self._change.commits)

    @cached_property
    def _code_owners(self) -> list[str]:
        listed = code_owners(self._change.tip_tree)
        owners = dict.fromkeys(owner for path in self._change.paths for owner in listed.of(path))
        return [owner[1:] for owner in owners if owner.startswith("@")]

    @cached_property
    def _copilot_requester(self) -> Memory:
        """Only the first: asking Copilot for a review leaves the same event."""
        for entry in self._remote.client.pages(f"{self._remote.path}/issues/{self._number}/timeline"):
            if entry.get("event") == "copilot_work_started" and entry.get("actor"):
                return Memory(requesters=(entry["actor"]["login"].lower(),))
        return Memory()

    def _dynamic(self, conversation: Conversation) -> Reported:
        if not awaits_tests(self._policy):
            return None, ()
        if not (artifact := artifacts.newest_artifact(self._remote, conversation)):
            return None, (_NO_RESULTS,)
        if artifact["id"] not in self._downloads:
            self._downloads[artifact["id"]] = self._download(artifact)
        return self._downloads[artifact["id"]]

    def _download(self, artifact: Any) -> Reported:
        try:
            return artifacts.download_results(self._remote, artifact, self._change.head), ()
        except artifacts.BadResultsError as error:
            return None, (f"The uploaded test results were refused: {error}.",)
