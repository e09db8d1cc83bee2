"""One pull request at one head: fetched and inspected once, and decided as often as its conversation changes."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from prgate.engine.decide import decide
from prgate.engine.inspect import Options, inspect
from prgate.engine.redaction import redacted_text
from prgate.github.clone import Clone
from prgate.github.conversation import Conversation
from prgate.github.events import EventTarget
from prgate.github.remote import Remote
from prgate.github.snapshot import SnapshotReader
from prgate.model.change import Change
from prgate.model.finding import Outcome
from prgate.model.policy import Policy
from prgate.model.pull import Person, PullRequest
from prgate.model.verdict import State, Verdict
from prgate.system.git.change import open_change

Rulebook = Callable[[Change], Policy]


@dataclass(frozen=True)
class JudgedPull:
    """A pull request's verdict, or the `problem` that prevented one."""

    conversation: Conversation
    snapshot: PullRequest
    verdict: Verdict | None = None
    problem: str | None = None
    withheld: bool = False
    """Whether security findings must be reduced to a count wherever the author can read them."""
    paths: tuple[str, ...] = ()
    observing: bool = False
    tip: str = ""
    """The base branch's tip when the change was inspected. The conversation's may be newer."""

    @property
    def title(self) -> str:
        return redacted_text(self.conversation.pull.title)

    @property
    def state(self) -> State:
        return self.verdict.state if self.verdict else State.ERROR


@dataclass(frozen=True)
class InspectedPull:
    change: Change
    policy: Policy
    scanned: Change
    """The change itself or, in the merge queue, the change as merged."""
    outcomes: tuple[Outcome, ...]
    options: Options
    reader: SnapshotReader

    def decide(self, conversation: Conversation, description: str | None = None) -> tuple[PullRequest, Verdict]:
        snapshot, notes = self.reader.read(conversation)
        verdict = decide(
            self.policy,
            self.change,
            self.outcomes,
            today=datetime.now(UTC).date(),
            pull=snapshot,
            description=description,
            only=self.options.only,
            with_diff=self.options.diff,
        )
        return snapshot, replace(verdict, base=self.scanned.base, head=self.scanned.head, notes=verdict.notes + notes)

    def judge(self, conversation: Conversation) -> JudgedPull:
        snapshot, verdict = self.decide(conversation)
        withheld = self.policy.settings["withhold_security_findings"] and _is_outsider(conversation, snapshot)
        return JudgedPull(conversation, snapshot, verdict, None, withheld, self.change.paths)


def _is_outsider(conversation: Conversation, snapshot: PullRequest) -> bool:
    """The permission endpoint knows nothing of bots, but one that works on a branch here was let in."""
    author = snapshot.people.get(snapshot.author, Person())
    return not author.can_write and (author.type != "Bot" or conversation.is_from_fork)


@contextlib.contextmanager
def open_case(
    remote: Remote,
    clone: Clone,
    conversation: Conversation,
    rulebook: Rulebook,
    options: Options,
    group: EventTarget | None = None,
) -> Iterator[InspectedPull]:
    clone.fetch(conversation.tip, conversation.head)
    with contextlib.ExitStack() as stack:
        scanned = change = stack.enter_context(open_change(clone.folder, conversation.tip, conversation.head))
        if group and group.commit and group.queued_on:
            clone.fetch(group.commit)
            is_parent = clone.is_ancestor(group.queued_on, group.commit)
            is_parent = is_parent and not clone.is_ancestor(change.head, group.queued_on)
            merged = open_change(clone.folder, group.queued_on if is_parent else change.tip, group.commit)
            # Whatever is ahead in the queue is not merged yet, so it may not supply the judge.
            scanned = replace(
                stack.enter_context(merged), tip=change.tip, tip_tree=change.tip_tree, commits=change.commits
            )
        policy = rulebook(change)
        reader = SnapshotReader(remote, clone, change, policy, conversation.number)
        yield InspectedPull(change, policy, scanned, inspect(scanned, policy, options), options, reader)
