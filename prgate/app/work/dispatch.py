"""Turns stored deliveries into jobs. Two workers may dispatch the same one, which only asks twice."""

import logging
from collections.abc import Iterator

from prgate.app.logs import log
from prgate.app.store.checks import CheckKey
from prgate.app.work.context import Context
from prgate.github.default_policy import DEFAULTS_REPOSITORY
from prgate.github.installations import Installed
from prgate.github.webhooks import Notice
from prgate.model.errors import PrgateError
from prgate.system.records import from_json

Wanted = tuple[CheckKey, str | None]
"""A check and, for a new merge group, the commit that the group was built on."""


def dispatch(context: Context) -> bool:
    """False if nothing was waiting."""
    waiting = context.store.deliveries.waiting()
    if not waiting:
        return False
    notices = [notice for text in dict.fromkeys(waiting.values()) if (notice := _read(text))]
    repositories = {notice.repository for notice in notices if notice.repository}
    agreed = [context.store.repositories.meet(repository) for repository in repositories]
    if not all(agreed) or any(notice.kind == "survey" for notice in notices):
        context.jobs.survey()
    wanted: dict[CheckKey, str | None] = {}
    for notice in notices:
        for key, queued_on in _follow(context, notice):
            wanted[key] = queued_on
            if notice.is_asked_for:
                context.store.checks.forget_unfinished_jobs(key)
    for key, queued_on in wanted.items():
        context.ask(key, queued_on)
    context.store.deliveries.mark_dispatched(list(waiting))
    return True


def _read(text: str) -> Notice | None:
    try:
        return from_json(text, Notice, "a stored delivery")
    except PrgateError as error:
        log("a delivery is left to the sweep", level=logging.WARNING, problem=error)
        return None


def _follow(context: Context, notice: Notice) -> Iterator[Wanted]:
    repository, target = notice.repository, notice.target
    if notice.kind == "rights":
        yield from _touched_by_rights(context, notice)
    elif not repository:
        return
    elif notice.kind == "push":
        _sweep_after_push(context, repository, notice.branch)
    elif notice.kind == "unqueue":
        yield from _unqueue(context, CheckKey(repository.id, target.number or 0, target.commit or ""))
    elif target.number and target.queued_on:
        yield CheckKey(repository.id, target.number, target.commit or ""), target.queued_on
    elif target.number:
        if notice.kind == "accept" and notice.login:
            context.store.record.add_acceptance(repository, target.number, notice.login)
        yield from _of_pull(context, repository.id, target.number)
    else:
        yield from _at_commit(context, repository, notice)


def _of_pull(context: Context, repository_id: int, number: int) -> Iterator[Wanted]:
    """A dismissal must reach the merge queue too."""
    yield CheckKey(repository_id, number), None
    yield from ((check.key, check.queued_on) for check in context.store.checks.of_pull(repository_id, number))


def _unqueue(context: Context, group: CheckKey) -> Iterator[Wanted]:
    """A pull request that was set aside, because its head is this group's commit, can now be judged."""
    for check in context.store.checks.of(group.repository_id):
        if check.key == group:
            context.store.checks.drop(check)
        elif check.is_current and not check.basis:
            yield check.key, check.queued_on


def _at_commit(context: Context, repository: Installed, notice: Notice) -> Iterator[Wanted]:
    checks = context.store.checks.at(repository.id, notice.target.commit or "")
    if notice.kind == "judge" and not checks:
        context.jobs.sweep(repository.id)
    for check in checks:
        # Busy CI sends dozens of events for each commit, and most policies read none of them.
        if notice.kind == "judge" or not (basis := check.settled_basis) or basis.reads_ci:
            yield from _of_pull(context, repository.id, check.key.number)


def _touched_by_rights(context: Context, notice: Notice) -> Iterator[Wanted]:
    repositories = [notice.repository] if notice.repository else _installed_with(context, notice.installation)
    for repository in repositories:
        for check in context.store.checks.of(repository.id):
            if not notice.login or not (basis := check.settled_basis) or notice.login in basis.people:
                yield check.key, check.queued_on


def _sweep_after_push(context: Context, repository: Installed, branch: str | None) -> None:
    """The sweep finds out whether the rules or a merge base changed."""
    if repository.name.lower().endswith(f"/{DEFAULTS_REPOSITORY}"):
        for other in _installed_with(context, repository.installation):
            context.jobs.sweep(other.id)
        return
    bases = (check.settled_basis for check in context.store.checks.of(repository.id))
    if any(not basis or basis.base_branch == branch for basis in bases):
        context.jobs.sweep(repository.id)


def _installed_with(context: Context, installation: int) -> list[Installed]:
    active = context.store.repositories.active()
    return [repository for repository in active if repository.installation == installation]
