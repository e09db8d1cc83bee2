"""The one path for every event: read the current state, inspect, decide, publish.

Nothing is taken from the event but where to look, so duplicate, late and reordered events are harmless.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from prgate.engine.inspect import Options
from prgate.engine.redaction import redacted_text
from prgate.engine.rulebook import policy_for
from prgate.github.case import InspectedPull, JudgedPull, Rulebook, open_case
from prgate.github.client import DeniedError, GitHubError, UnavailableError
from prgate.github.clone import Clone
from prgate.github.comment import remove_duplicates, write_comment
from prgate.github.conclusion import Conclusion, Publisher
from prgate.github.conversation import Conversation, read_conversation
from prgate.github.events import EventTarget
from prgate.github.overview import merge_groups, summarize_open_pulls
from prgate.github.presentation import comment_body
from prgate.github.remote import Remote
from prgate.model.change import Change
from prgate.model.errors import PrgateError
from prgate.model.policy import Policy
from prgate.model.verdict import State
from prgate.system.process import CancelledError

_ROUNDS = 4
_RESTLESS = "the pull request kept changing while it was judged"


class _OvertakenError(Exception):
    """The head or the base moved, so what was inspected is not what would be merged."""


class InQueueError(PrgateError):
    """A pull request's head is a merge group's commit, where its verdict would be taken for the group's."""


@dataclass
class Gate:
    remote: Remote
    clone_folder: Path
    publisher: Publisher
    rulebook: Rulebook = policy_for
    options: Options = field(default_factory=Options)
    read: Callable[[Remote, int], Conversation] = read_conversation
    """Lets the App add what only it knows, such as a click on the check's button."""
    is_clone_kept: bool = True
    _queued: set[int] = field(default_factory=set, init=False)
    _observed: dict[int, bool] = field(default_factory=dict, init=False)

    @property
    def is_observing(self) -> bool:
        """Whether every pull request of the last run is known to have a policy in observe mode."""
        return bool(self._observed) and all(self._observed.values())

    def run(self, target: EventTarget) -> Conclusion | None:
        """None if no open pull request is concerned.

        A fault of the change or the policy is a conclusion. Trouble with GitHub, or a crash, is published as an
        error and then raised, and running again is safe.
        """
        commit = target.commit
        try:
            for _ in range(_ROUNDS):
                commit, numbers = self._find(target)
                if not commit or not numbers:
                    return None
                self._observed = dict.fromkeys(numbers, False)
                # A pending head may lose its place in the merge queue, so there a pass stands until the verdict.
                keeps_its_place = not target.queued_on and self._queued.issuperset(numbers)
                with contextlib.suppress(DeniedError):
                    self.publisher.start(commit, withdraws=not keeps_its_place)
                with contextlib.suppress(_OvertakenError):
                    return self._conclude(commit, numbers, target if target.queued_on else None)
                self._observed.clear()
            raise UnavailableError(_RESTLESS)
        except InQueueError:
            raise
        except Exception as error:
            if commit:
                self._publish_trouble(target, commit, error)
            raise

    def _find(self, target: EventTarget) -> tuple[str | None, list[int]]:
        summaries = summarize_open_pulls(self.remote)
        heads = {summary.number: summary.head for summary in summaries}
        self._queued = {summary.number for summary in summaries if summary.is_queued}
        if target.queued_on:
            return target.commit, [number for number in heads if number == target.number]
        commit = heads.get(target.number or 0, target.commit)
        numbers = sorted(number for number, head in heads.items() if head == commit)
        if numbers and (queued := merge_groups(summaries).get(commit or "")):
            raise InQueueError(
                f"the head of #{numbers[0]} is the merge group of #{queued}, so it cannot have a verdict of its own: "
                "push a commit, or wait until that group has left the queue"
            )
        return commit, numbers

    def _publish_trouble(self, target: EventTarget, commit: str, error: Exception) -> None:
        # Meanwhile a pull request whose policy is enforced may have come to share the commit.
        with contextlib.suppress(GitHubError):
            if self.is_observing and self._find(target) != (commit, list(self._observed)):
                self._observed.clear()
        with contextlib.suppress(GitHubError):
            self.publisher.finish(Conclusion(commit, problem=problem_of(error), observing=self.is_observing))

    def _conclude(self, commit: str, numbers: Sequence[int], group: EventTarget | None) -> Conclusion:
        with contextlib.ExitStack() as stack:
            judges = [self._open(stack, number, commit, group) for number in numbers]
            # The scan was slow, so the conversation is read again: that also confirms the head.
            judgements = tuple(judge() for judge in judges)
            for _ in range(_ROUNDS):
                conclusion = self._publish(Conclusion(commit, judgements), in_queue=group is not None)
                if not conclusion.is_published:
                    return conclusion
                # A run for a newer event may have finished first, and must not be overwritten with older news.
                if not group and self._find(EventTarget(commit=commit)) != (commit, numbers):
                    raise _OvertakenError
                earlier, judgements = judgements, tuple(judge() for judge in judges)
                removed = [remove_duplicates(self.remote, judged.conversation) for judged in judgements]
                if not any(removed) and list(map(_substance, judgements)) == list(map(_substance, earlier)):
                    return conclusion
        raise UnavailableError(_RESTLESS)

    def _open(
        self, stack: contextlib.ExitStack, number: int, commit: str, group: EventTarget | None
    ) -> Callable[[], JudgedPull]:
        """Inspects a pull request, and returns a function that judges it as it then stands."""
        first = self.read(self.remote, number)
        if not group and first.head != commit:
            raise _OvertakenError

        def rulebook(change: Change) -> Policy:
            policy = self.rulebook(change)
            self._observed[number] = policy.mode == "observe"
            return policy

        clone = Clone(self.remote, self.clone_folder, None if self.is_clone_kept else first.tip)
        case: InspectedPull | PrgateError
        try:
            case = stack.enter_context(open_case(self.remote, clone, first, rulebook, self.options, group))
        except PrgateError as error:
            case = error

        def judge() -> JudgedPull:
            now = self.read(self.remote, number)
            if (now.head, now.base_branch) != (first.head, first.base_branch):
                raise _OvertakenError
            return replace(_judgement(case, now), observing=self._observed[number], tip=first.tip)

        return judge

    def _publish(self, conclusion: Conclusion, *, in_queue: bool) -> Conclusion:
        refusals = []
        for judgement in conclusion.judgements:
            try:
                if not in_queue or judgement.state is not State.PASS:
                    write_comment(self.remote, judgement.conversation, comment_body(judgement, conclusion))
            except DeniedError as error:
                refusals.append(f"The comment was not written: {error}.")
        try:
            self.publisher.finish(conclusion)
        except DeniedError as error:
            return replace(conclusion, refusals=(*refusals, f"The status was not posted: {error}."))
        return replace(conclusion, is_published=True, refusals=tuple(refusals))


def problem_of(error: Exception) -> str:
    """Fit to publish and to keep: a message can quote a file, and a crash's can quote anything."""
    return redacted_text(str(error)) if isinstance(error, PrgateError) else f"prgate crashed ({type(error).__name__})"


def _judgement(case: InspectedPull | PrgateError, conversation: Conversation) -> JudgedPull:
    try:
        if isinstance(case, PrgateError):
            raise case
        return case.judge(conversation)
    except (UnavailableError, CancelledError):
        raise
    except PrgateError as error:
        return JudgedPull(conversation, conversation.pull, problem=problem_of(error))


def _substance(judgement: JudgedPull) -> object:
    """Without what our own comment has just taught the snapshot."""
    return judgement.state, replace(judgement.snapshot, marks=(), requesters=(), base=None)
