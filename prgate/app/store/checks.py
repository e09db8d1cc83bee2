"""Which checks are current, and what each was judged on.

Every event raises `asked`. A job notes that number before it reads GitHub and stores it as `answered` once it has
published, so a check is current exactly when the two are equal, whatever the order or the clocks.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from prgate.app.store.database import Database
from prgate.system.records import from_json, to_json

_ONE = "repository_id = :repository_id AND number = :number AND merge_group = :merge_group"
_ANSWERED = "answered = :asked, unanswered_since = CASE WHEN asked > :asked THEN :now END"


@dataclass(frozen=True)
class CheckKey:
    repository_id: int
    number: int
    merge_group: str = ""
    """The group's commit; empty for the pull request's own check."""


@dataclass(frozen=True)
class Basis:
    """What a verdict rests on. This is stored, so every field needs a default."""

    conversation: str = ""
    rules: str = ""
    merge_base: str = ""
    base_branch: str = ""
    people: tuple[str, ...] = ()
    ci: Mapping[str, str | None] | None = None
    """Other checks' results, if the policy reads them."""
    artifact: int | None = None
    """The id of the test results, if the policy reads them; 0 while there are none."""
    awaited: str = ""
    """The results that hold the verdict at pending."""
    passes: bool = False

    @property
    def reads_ci(self) -> bool:
        return self.ci is not None or self.artifact is not None


@dataclass(frozen=True)
class TrackedCheck:
    key: CheckKey
    queued_on: str | None
    commit: str | None
    asked: int
    is_current: bool
    unanswered_since: float | None
    basis: Basis | None
    judged_at: float | None
    awaiting_since: float | None
    problem: str | None
    """The error that the check shows in place of a verdict."""
    github_updated_at: str | None
    looked_at: float
    unfinished_jobs: int
    """How many jobs in a row began at this commit and never ended, because their process died."""

    @property
    def settled_basis(self) -> Basis | None:
        """None while a job is due or running: any event may then matter, since the next basis is not known."""
        return self.basis if self.is_current else None


class Checks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: CheckKey) -> TrackedCheck | None:
        return next(iter(self._where(_ONE, **vars(key))), None)

    def of(self, repository_id: int) -> list[TrackedCheck]:
        return self._where("repository_id = :id", id=repository_id)

    def of_pull(self, repository_id: int, number: int) -> list[TrackedCheck]:
        return self._where("repository_id = :id AND number = :number", id=repository_id, number=number)

    def at(self, repository_id: int, commit: str) -> list[TrackedCheck]:
        return self._where("repository_id = :id AND commit_id = :commit", id=repository_id, commit=commit)

    def backlog(self) -> tuple[int, float]:
        """How many checks are not current, and for how many seconds the oldest has been so."""
        sql = """SELECT COUNT(*), MIN(unanswered_since) FROM checks JOIN repositories ON id = repository_id
                 WHERE is_active AND asked > answered"""
        waiting, since = self._database.rows(sql)[0]
        return waiting, time.time() - since if since else 0.0

    def ask(self, key: CheckKey, queued_on: str | None = None) -> None:
        sql = """INSERT INTO checks (repository_id, number, merge_group, queued_on, asked, unanswered_since)
                 VALUES (:repository_id, :number, :merge_group, :queued_on, 1, :now)
                 ON CONFLICT (repository_id, number, merge_group) DO UPDATE
                 SET asked = checks.asked + 1, unanswered_since = COALESCE(checks.unanswered_since, :now),
                     queued_on = COALESCE(checks.queued_on, :queued_on)"""
        self._database.change(sql, **vars(key), queued_on=queued_on, now=time.time())

    def begin(self, key: CheckKey, commit: str, unfinished_jobs: int) -> None:
        """From here on, an event that names only the commit finds this check."""
        changes = "commit_id = :commit, problem = NULL, unfinished_jobs = :unfinished"
        self._set(key, changes, commit=commit, unfinished=unfinished_jobs)

    def forget_unfinished_jobs(self, key: CheckKey) -> None:
        self._set(key, "unfinished_jobs = 0")

    def answer(self, key: CheckKey, asked: int, basis: Basis, awaiting_since: float | None) -> None:
        changes = f"""{_ANSWERED}, basis = :basis,
                     judged_at = :now, awaiting_since = :since, problem = NULL, looked_at = :now"""
        self._set(key, changes, asked=asked, basis=to_json(basis), since=awaiting_since, now=time.time())

    def set_aside(self, key: CheckKey, asked: int, problem: str) -> None:
        """Answers with no verdict, and so leaves the check for the sweep to find missing."""
        self._set(key, f"{_ANSWERED}, basis = NULL, problem = :problem", asked=asked, problem=problem, now=time.time())

    def note_problem(self, key: CheckKey, problem: str) -> None:
        self._set(key, "problem = :problem", problem=problem)

    def note_look(self, key: CheckKey, github_updated_at: str) -> None:
        self._set(key, "github_updated_at = :at, looked_at = :now", at=github_updated_at, now=time.time())

    def drop(self, check: TrackedCheck) -> None:
        """Unless it was asked for again meanwhile, as when a pull request is reopened."""
        self._database.change(
            f"DELETE FROM checks WHERE {_ONE} AND asked = :asked", **vars(check.key), asked=check.asked
        )

    def _set(self, key: CheckKey, changes: str, **values: Any) -> None:
        self._database.change(f"UPDATE checks SET {changes} WHERE {_ONE}", **vars(key), **values)

    def _where(self, condition: str, **values: Any) -> list[TrackedCheck]:
        return [_check(row) for row in self._database.rows(f"SELECT * FROM checks WHERE {condition}", **values)]


def _check(row: Any) -> TrackedCheck:
    return TrackedCheck(
        key=CheckKey(row.repository_id, row.number, row.merge_group),
        queued_on=row.queued_on,
        commit=row.commit_id,
        asked=row.asked,
        is_current=row.answered >= row.asked,
        unanswered_since=row.unanswered_since,
        basis=from_json(row.basis, Basis, "a check's basis") if row.basis else None,
        judged_at=row.judged_at,
        awaiting_since=row.awaiting_since,
        problem=row.problem,
        github_updated_at=row.github_updated_at,
        looked_at=row.looked_at,
        unfinished_jobs=row.unfinished_jobs,
    )
