"""The job that brings one check up to date, through the flow that the Action uses."""

import contextlib
import logging
import threading
import time
from dataclasses import replace
from datetime import UTC, datetime

from prgate.app import metrics
from prgate.app.logs import log
from prgate.app.store.checks import Basis, CheckKey, TrackedCheck
from prgate.app.store.tables import Store
from prgate.app.work.basis import basis_of
from prgate.app.work.context import Context
from prgate.app.work.errors import show_error
from prgate.engine.inspect import Options
from prgate.github.case import JudgedPull
from prgate.github.check_runs import CheckRun
from prgate.github.client import DeniedError, UnavailableError
from prgate.github.comment import Memory
from prgate.github.conclusion import Conclusion
from prgate.github.conversation import Conversation, GateComment, read_conversation
from prgate.github.default_policy import Rulebooks
from prgate.github.events import EventTarget
from prgate.github.flow import Gate, InQueueError
from prgate.github.installations import Installed
from prgate.github.overview import read_ending, summarize_open_pulls
from prgate.github.remote import Remote
from prgate.model.change import Change
from prgate.model.policy import Policy
from prgate.model.pull import Comment
from prgate.report.escaping import printable

MOST_UNFINISHED_JOBS = 3

_GIVEN_UP = f"prgate stopped {MOST_UNFINISHED_JOBS} times while judging this commit, perhaps for lack of memory"
# Jobs that were running when a process died take turns, so that the others are not blamed for what one does.
_SUSPECTS_TURN = threading.Lock()


def judge(context: Context, key: CheckKey) -> None:
    checks = context.store.checks
    check, repository = checks.get(key), context.store.repositories.get(key.repository_id)
    if not check or not repository or check.is_current:
        return
    turn = _SUSPECTS_TURN if check.unfinished_jobs else contextlib.nullcontext()
    with turn, context.github.remote(repository) as remote:
        if check.unfinished_jobs >= MOST_UNFINISHED_JOBS and _give_up(context, repository, remote, check):
            return
        try:
            _Job(context, repository, remote, check).run()
        finally:
            checks.forget_unfinished_jobs(key)


def _give_up(context: Context, repository: Installed, remote: Remote, check: TrackedCheck) -> bool:
    """False if the pull request has been closed, or has a new commit that deserves a try."""
    key, summaries = check.key, summarize_open_pulls(remote)
    if not any(pull.number == key.number and check.commit == (key.merge_group or pull.head) for pull in summaries):
        return False
    if check.problem != _GIVEN_UP:
        show_error(context, repository, remote, key, summaries, _GIVEN_UP)
        log("gave up on a commit", level=logging.ERROR, repository=repository.name, number=key.number)
    context.store.checks.set_aside(key, check.asked, _GIVEN_UP)
    return True


def read_with_record(store: Store, repository_id: int, remote: Remote, number: int) -> Conversation:
    """With what the App remembers: clicks on its button, and agent marks that outlive even a deleted comment."""
    conversation = read_conversation(remote, number)
    clicks = tuple(
        Comment(entry.details["login"], "/prgate own", datetime.fromtimestamp(entry.at, UTC))
        for entry in store.record.acceptances(repository_id, number)
    )
    comments = conversation.gate_comments
    if known := store.cards.get(repository_id, number):
        memory = Memory(known.card.agent.marks, known.card.agent.requesters)
        comments += (GateComment(0, memory.heading(), is_ours=False),)
    pull = replace(conversation.pull, comments=conversation.pull.comments + clicks)
    return replace(conversation, pull=pull, gate_comments=comments)


class _Job:
    """Also the flow's publisher, so that no verdict reaches GitHub before it is in the record."""

    def __init__(self, context: Context, repository: Installed, remote: Remote, check: TrackedCheck) -> None:
        self._context = context
        self._store = context.store
        self._repository = repository
        self._remote = remote
        self._check = check
        self._key = check.key
        self._check_run = CheckRun(remote, context.page_of(repository, check.key.number))
        self._rulebooks = Rulebooks(remote, context.clones.use)
        self._inspected: dict[str, Basis] = {}

    def run(self) -> None:
        key, check = self._key, self._check
        target = EventTarget(key.number, key.merge_group or check.commit, check.queued_on)
        try:
            with self._context.clones.use(key.repository_id) as folder:
                gate = Gate(self._remote, folder, self, self._policy_for, Options(diff=True), self._read)
                conclusion = gate.run(target)
        except InQueueError as error:
            self._store.checks.set_aside(key, check.asked, str(error))
            return
        if conclusion and not conclusion.is_published:
            raise DeniedError(" ".join(conclusion.refusals))
        if conclusion:
            for judgement in conclusion.judgements:
                if judgement.conversation.number == key.number:
                    self._answer(conclusion, judgement)
                    return
        self._end()

    def start(self, commit: str, *, withdraws: bool = True) -> None:
        earlier = self._check.unfinished_jobs if commit == self._check.commit else 0
        self._store.checks.begin(self._key, commit, unfinished_jobs=earlier + 1)
        self._check_run.start(commit, withdraws=withdraws)

    def finish(self, conclusion: Conclusion) -> None:
        for judgement in conclusion.judgements:
            self._store.record.add_verdict(self._repository, conclusion.commit, judgement)
            if not self._key.merge_group and judgement.conversation.number == self._key.number:
                self._store.cards.update(self._repository.id, judgement)
        self._check_run.finish(conclusion)
        if conclusion.problem:
            self._store.checks.note_problem(self._key, printable(conclusion.problem))

    def _read(self, remote: Remote, number: int) -> Conversation:
        return read_with_record(self._store, self._repository.id, remote, number)

    def _policy_for(self, change: Change) -> Policy:
        # By tip, since pull requests that share the head may have different base branches.
        rules = self._rulebooks.rules_at(change.tip_tree)
        self._inspected[change.tip] = Basis(rules=rules.stamp, merge_base=change.base)
        return self._rulebooks.policy_for(change)

    def _answer(self, conclusion: Conclusion, judgement: JudgedPull) -> None:
        key, check = self._key, self._check
        basis = basis_of(self._remote, judgement, self._inspected.get(judgement.tip, Basis()))
        was_awaiting_since = check.awaiting_since if check.commit == conclusion.commit and not check.problem else None
        since = (was_awaiting_since or time.time()) if basis.awaited else None
        if check.commit and check.commit != conclusion.commit:
            # A check belongs to a commit, so whoever shared the old head may have been held back by this one.
            for other in self._store.checks.at(key.repository_id, check.commit):
                self._context.ask(other.key, other.queued_on)
        self._store.checks.answer(key, check.asked, basis, since)
        metrics.VERDICTS.labels(judgement.state).inc()
        name = self._repository.name
        log("judged", repository=name, number=key.number, commit=conclusion.commit, verdict=judgement.state)

    def _end(self) -> None:
        key = self._key
        if not key.merge_group:
            ending = read_ending(self._remote, key.number)
            if ending.is_open:
                raise UnavailableError(f"pull request {key.number} is open, but GitHub does not list it yet")
            if ending.merge:
                self._store.record.add_merge(self._repository, key.number, ending.merge)
            self._store.cards.close(key.repository_id, key.number)
        self._store.checks.drop(self._check)
