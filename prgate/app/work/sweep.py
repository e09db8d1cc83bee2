"""Finds what lost events left undone. GitHub never redelivers by itself."""

import logging
import time
from collections.abc import Iterable, Sequence
from functools import cache, partial

from prgate.app import metrics
from prgate.app.logs import log
from prgate.app.store.checks import CheckKey, TrackedCheck
from prgate.app.work.basis import still_holds
from prgate.app.work.context import Context
from prgate.app.work.errors import rules_at, show_error
from prgate.app.work.judging import read_with_record
from prgate.github.client import GitHubError, UnavailableError
from prgate.github.clone import Clone
from prgate.github.installations import Installed
from prgate.github.overview import PullSummary, merge_groups, merged_since, summarize_open_pulls
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError

STALLED_SECONDS = 30 * 60
OVERDUE_SECONDS = 3 * 3600
# Waivers expire and rights are lost with no event that names the pull request.
PASS_SECONDS = 24 * 3600

# GitHub does not promise that `updatedAt` moves for every change, so each sweep also rereads a few in turn.
_REREAD_IN_TURN = 10
_REREAD_AFTER_SECONDS = 300


def survey(context: Context) -> None:
    """Learns where the App is installed, and has each repository swept."""
    repositories = context.store.repositories
    gone = {repository.id: repository for repository in repositories.active()}
    for installation in context.github.installations():
        try:
            listed = context.github.repositories(installation)
        except GitHubError as error:
            log("an installation was not listed", level=logging.WARNING, installation=installation, problem=error)
            listed = [repository for repository in gone.values() if repository.installation == installation]
        for repository in listed:
            if gone.pop(repository.id, None) != repository:
                repositories.confirm(repository)
            context.jobs.sweep(repository.id)
    repositories.retire(gone)


def sweep(context: Context, repository_id: int) -> None:
    if repository := context.store.repositories.get(repository_id):
        with context.github.remote(repository) as remote:
            _Sweep(context, repository, remote).run()


class _Sweep:
    def __init__(self, context: Context, repository: Installed, remote: Remote) -> None:
        self._context = context
        self._checks = context.store.checks
        self._repository = repository
        self._remote = remote
        self._summaries: Sequence[PullSummary] = ()
        self._rules_at = cache(partial(rules_at, context, repository, remote))

    def run(self) -> None:
        id = self._repository.id
        # Read first, so that a check which appears meanwhile is not taken for that of a closed pull request.
        known = {check.key: check for check in self._checks.of(id)}
        self._summaries = summaries = summarize_open_pulls(self._remote)
        in_turn, queued = _in_turn(known.values()), merge_groups(summaries)
        for summary in summaries:
            groups = [summary.group.commit] if summary.group and summary.group.commit else []
            for key in (CheckKey(id, summary.number, group) for group in ("", *groups)):
                check = known.pop(key, None)
                try:
                    if key.merge_group or summary.head not in queued:
                        self._tend(key, summary, check, key in in_turn)
                    elif not check or not check.is_current or check.basis:
                        # Nothing may be published on a merge group's commit for it, so its job sets it aside.
                        self._ask(key, summary)
                except UnavailableError:
                    raise
                except PrgateError:
                    # One pull request must not stop the sweep. Its own job shows what is wrong.
                    self._ask(key, summary)
        for key, check in known.items():
            if key.merge_group and check.is_current:
                self._checks.drop(check)
            else:
                self._context.ask(key, check.queued_on)
        self._find_merges()

    def _find_merges(self) -> None:
        """A pull request that was opened and merged during an outage has no check to go by."""
        id, store = self._repository.id, self._context.store
        numbers, until = merged_since(self._remote, store.repositories.merges_seen_until(id))
        for number in numbers:
            if not store.record.latest(id, number, "merge"):
                self._context.ask(CheckKey(id, number))
        store.repositories.note_merges_seen(id, until)

    def _ask(self, key: CheckKey, summary: PullSummary) -> None:
        self._context.ask(key, summary.group.queued_on if summary.group and key.merge_group else None)

    def _tend(self, key: CheckKey, summary: PullSummary, check: TrackedCheck | None, is_its_turn: bool) -> None:
        if check and not check.is_current:
            if not check.problem and _age(check.unanswered_since) > STALLED_SECONDS:
                minutes = _age(check.unanswered_since) / 60
                self._show_error(check, f"prgate has not finished judging this in {minutes:.0f} minutes")
            # A job that is running may have read GitHub before whatever set off this sweep.
            self._ask(key, summary)
        elif reason := self._staleness(check, summary, is_its_turn):
            log("a verdict is " + reason, repository=self._repository.name, number=key.number)
            metrics.STALE_CHECKS.inc()
            self._ask(key, summary)
        elif check and check.basis and not check.problem and _age(check.awaiting_since) > OVERDUE_SECONDS:
            hours = _age(check.awaiting_since) / 3600
            self._show_error(check, f"CI has not answered in {hours:.0f} hours: {check.basis.awaited}")

    def _staleness(self, check: TrackedCheck | None, summary: PullSummary, is_its_turn: bool) -> str | None:
        if not check or not check.basis or check.commit != (check.key.merge_group or summary.head):
            return "missing"
        if check.basis.passes and _age(check.judged_at) > PASS_SECONDS:
            return "a day old"
        if check.basis.rules and summary.tip and (rules := self._rules_at(summary.tip)):
            if rules.stamp != check.basis.rules:
                return "from older rules"
            if self._merge_base(summary.tip, summary.head) != check.basis.merge_base:
                return "from another merge base"
        if summary.tip and (is_its_turn or summary.updated_at != check.github_updated_at):
            conversation = read_with_record(self._context.store, self._repository.id, self._remote, summary.number)
            if not still_holds(check.basis, self._remote, conversation):
                return "stale"
            self._checks.note_look(check.key, summary.updated_at)
        return None

    def _merge_base(self, tip: str, head: str) -> str:
        """If the base branch is rewound, the commits that it drops become part of the change."""
        with self._context.clones.use(self._repository.id) as folder:
            clone = Clone(self._remote, folder)
            clone.fetch(tip, head)
            return clone.merge_base(tip, head)

    def _show_error(self, check: TrackedCheck, problem: str) -> None:
        key = check.key
        show_error(self._context, self._repository, self._remote, key, self._summaries, problem)
        # A job may have published meanwhile, and this error must not have the last word.
        now = self._checks.get(key)
        if now and now.asked != check.asked:
            self._context.ask(key, check.queued_on)
        log("a check stopped reporting", level=logging.WARNING, repository=self._repository.name, number=key.number)


def _in_turn(checks: Iterable[TrackedCheck]) -> set[CheckKey]:
    due = [check for check in checks if check.is_current and _age(check.looked_at) > _REREAD_AFTER_SECONDS]
    return {check.key for check in sorted(due, key=lambda check: check.looked_at)[:_REREAD_IN_TURN]}


def _age(since: float | None) -> float:
    return 0.0 if since is None else time.time() - since
