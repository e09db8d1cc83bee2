"""Finds what lost events left undone. GitHub never redelivers by itself."""

import logging
import time
from collections.abc import Iterable
from functools import cache

from prgate.app import metrics
from prgate.app.logs import log
from prgate.app.store.checks import Check, CheckKey
from prgate.app.work.basis import still_holds
from prgate.app.work.context import Context
from prgate.app.work.judging import read_with_record
from prgate.github.check_runs import CheckRun
from prgate.github.client import GitHubError, UnavailableError
from prgate.github.clone import Clone
from prgate.github.conclusion import Conclusion
from prgate.github.default_policy import Rulebooks
from prgate.github.installations import Installed
from prgate.github.overview import Glance, glance_at_open_pulls
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.report.escaping import printable
from prgate.system.git.change import open_change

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
        self._rulebooks = Rulebooks(remote, context.clones.lend)
        self._stamp_at = cache(self._read_stamp)

    def run(self) -> None:
        id = self._repository.id
        # Read first, so that a check which appears meanwhile is not taken for that of a closed pull request.
        known = {check.key: check for check in self._checks.of(id)}
        glances = glance_at_open_pulls(self._remote)
        in_turn = _in_turn(known.values())
        for glance in glances:
            groups = [glance.group.commit] if glance.group and glance.group.commit else []
            for key in (CheckKey(id, glance.number, group) for group in ("", *groups)):
                try:
                    self._tend(key, glance, known.pop(key, None), key in in_turn)
                except UnavailableError:
                    raise
                except PrgateError:
                    # One pull request must not stop the sweep. Its own job shows what is wrong.
                    self._context.ask(key)
        for key, check in known.items():
            if key.merge_group and check.is_current:
                self._checks.drop(check)
            else:
                self._context.ask(key)

    def _tend(self, key: CheckKey, glance: Glance, check: Check | None, is_its_turn: bool) -> None:
        if check and not check.is_current:
            if not check.problem and _age(check.unanswered_since) > STALLED_SECONDS:
                minutes = _age(check.unanswered_since) / 60
                self._show_error(check, glance, f"prgate has not finished judging this in {minutes:.0f} minutes")
            self._context.jobs.judge(key)
        elif reason := self._staleness(check, glance, is_its_turn):
            log("a verdict is " + reason, repository=self._repository.name, number=key.number)
            metrics.STALE_CHECKS.inc()
            self._context.ask(key, glance.group.queued_on if glance.group and key.merge_group else None)
        elif check and check.basis and not check.problem and _age(check.awaiting_since) > OVERDUE_SECONDS:
            hours = _age(check.awaiting_since) / 3600
            self._show_error(check, glance, f"CI has not answered in {hours:.0f} hours: {check.basis.awaited}")

    def _staleness(self, check: Check | None, glance: Glance, is_its_turn: bool) -> str | None:
        if not check or not check.basis or check.commit != (check.key.merge_group or glance.head):
            return "missing"
        if check.basis.passes and _age(check.judged_at) > PASS_SECONDS:
            return "a day old"
        if check.basis.rules and glance.tip and self._stamp_at(glance.tip) not in (check.basis.rules, None):
            return "from older rules"
        if glance.tip and (is_its_turn or glance.updated_at != check.github_updated_at):
            conversation = read_with_record(self._context.store, self._repository.id, self._remote, glance.number)
            if not still_holds(check.basis, self._remote, conversation):
                return "stale"
            self._checks.note_look(check.key, glance.updated_at)
        return None

    def _read_stamp(self, tip: str) -> str | None:
        try:
            with self._context.clones.lend(self._repository.id) as folder:
                Clone(self._remote, folder).fetch(tip)
                with open_change(folder, tip, tip) as nothing:
                    return self._rulebooks.stamp(nothing.tip_tree)
        except PrgateError as error:
            log("the rules were not read", level=logging.WARNING, repository=self._repository.name, problem=error)
            return None

    def _show_error(self, check: Check, glance: Glance, problem: str) -> None:
        key = check.key
        run = CheckRun(self._remote, self._context.page_of(self._repository, key.number))
        run.finish(Conclusion(key.merge_group or glance.head, problem=problem))
        self._checks.note_problem(key, printable(problem))
        # A job may have published meanwhile, and this error must not have the last word.
        now = self._checks.get(key)
        if not check.is_current or (now and now.asked != check.asked):
            self._context.ask(key, check.queued_on)
        log("a check stopped reporting", level=logging.WARNING, repository=self._repository.name, number=key.number)


def _in_turn(checks: Iterable[Check]) -> set[CheckKey]:
    due = [check for check in checks if check.is_current and _age(check.looked_at) > _REREAD_AFTER_SECONDS]
    return {check.key for check in sorted(due, key=lambda check: check.looked_at)[:_REREAD_IN_TURN]}


def _age(since: float | None) -> float:
    return 0.0 if since is None else time.time() - since
