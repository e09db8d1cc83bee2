"""The append-only record of verdicts, acceptances and merges. Its lines are public: keys are only ever added."""

import json
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from prgate.app.store.database import Database
from prgate.github.case import JudgedPull
from prgate.github.installations import Installed
from prgate.github.overview import Merge
from prgate.report import json_report
from prgate.report.summary import headline

SCHEMA = 1

_PAGE = 200
_OF_PULL = "repository_id = :id AND number = :number"
_OF_KIND = f"{_OF_PULL} AND kind = :kind"


@dataclass(frozen=True)
class RecordEntry:
    id: int
    at: float
    kind: str
    repository_id: int
    repository: str
    """Its name at the time."""
    number: int
    commit: str | None
    details: Mapping[str, Any]

    def line(self) -> str:
        at = datetime.fromtimestamp(self.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        heading = {key: value for key, value in vars(self).items() if key != "details"}
        return json.dumps({"schema": SCHEMA, **heading, "at": at, **self.details}) + "\n"


class Record:
    """Jobs run at least once, so an addition that is already there adds nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add_verdict(self, repository: Installed, commit: str, judgement: JudgedPull) -> None:
        verdict, conversation = judgement.verdict, judgement.conversation
        report = json_report.render(verdict) if verdict else json_report.render_error(judgement.problem or "")
        details = {
            "verdict": judgement.state.value,
            "headline": headline(verdict) if verdict else judgement.problem,
            "title": judgement.title,
            "author": conversation.pull.author,
            "head": conversation.head,
            "base_branch": conversation.base_branch,
            "in_merge_queue": commit != conversation.head,
            "withheld": judgement.withheld,
            "report": json.loads(report),
        }
        last = self.latest(repository.id, conversation.number, "verdict")
        if not last or (last.commit, last.details) != (commit, details):
            self._add("verdict", repository, conversation.number, commit, details)

    def add_acceptance(self, repository: Installed, number: int, login: str) -> None:
        self._add("acceptance", repository, number, None, {"login": login})

    def add_merge(self, repository: Installed, number: int, merge: Merge) -> None:
        """With the last verdict on the merged head, or none if the gate was bypassed before it gave one."""
        verdicts = (entry for entry in self.history(repository.id, number) if entry.kind == "verdict")
        judged = next((entry for entry in verdicts if entry.details["head"] == merge.head), None)
        report = judged.details["report"] if judged else {}
        people = report.get("people", {})
        owner, owner_accepted = _ownership(people) if people else self.ownership(repository.id, number)
        details = {
            "head": merge.head,
            "merged_at": merge.at,
            "merged_by": merge.by,
            "verdict": report.get("verdict"),
            "verdict_id": judged and judged.id,
            "mode": report.get("mode"),
            "rulebook": report.get("rulebook"),
            "owner": owner,
            "owner_accepted": owner_accepted,
            "approvers": people.get("approvers", []),
        }
        self._add("merge", repository, number, merge.commit, details)

    def ownership(self, repository_id: int, number: int) -> tuple[str | None, bool]:
        """The owner, and whether they had accepted, as of the last verdict. Unlike an approval, it outlasts a push."""
        reports = (entry.details["report"] for entry in self.history(repository_id, number) if entry.kind == "verdict")
        return next((_ownership(report["people"]) for report in reports if "people" in report), (None, False))

    def acceptances(self, repository_id: int, number: int) -> list[RecordEntry]:
        return self._where(f"{_OF_KIND} ORDER BY id", id=repository_id, number=number, kind="acceptance")

    def latest(self, repository_id: int, number: int, kind: str) -> RecordEntry | None:
        found = self._where(f"{_OF_KIND} ORDER BY id DESC LIMIT 1", id=repository_id, number=number, kind=kind)
        return found[0] if found else None

    def get(self, repository_id: int, number: int, entry: int) -> RecordEntry | None:
        found = self._where(f"{_OF_PULL} AND id = :entry", id=repository_id, number=number, entry=entry)
        return found[0] if found else None

    def history(self, repository_id: int, number: int) -> list[RecordEntry]:
        """The newest entries, newest first."""
        return self._where(f"{_OF_PULL} ORDER BY id DESC LIMIT {_PAGE}", id=repository_id, number=number)

    def merges(self, repository_ids: list[int], most: int) -> list[RecordEntry]:
        condition = "repository_id IN :ids AND kind = 'merge' ORDER BY id DESC LIMIT :most"
        return self._where(condition, ids=repository_ids, most=most) if repository_ids else []

    def pulls_with(self, repository_ids: list[int], prefix: str) -> list[tuple[int, int]]:
        """The repository and number of each pull request with a judged or merged commit that starts so."""
        sql = "SELECT DISTINCT repository_id, number FROM record WHERE repository_id IN :ids AND commit_id LIKE :like"
        rows = self._database.rows(sql, ids=repository_ids, like=prefix + "%") if repository_ids else ()
        return sorted((row.repository_id, row.number) for row in rows)

    def everything(self, repository_id: int | None = None) -> Iterator[RecordEntry]:
        """Oldest first, a page at a time, so that a slow reader holds neither memory nor a connection."""
        condition = "id > :after" + (" AND repository_id = :id" if repository_id else "")
        after = 0
        while page := self._where(f"{condition} ORDER BY id LIMIT {_PAGE}", after=after, id=repository_id):
            yield from page
            after = page[-1].id

    def _add(self, kind: str, repository: Installed, number: int, commit: str | None, details: object) -> None:
        sql = """INSERT INTO record (at, kind, repository_id, repository, number, commit_id, details)
                 VALUES (:now, :kind, :id, :name, :number, :commit, :details) ON CONFLICT DO NOTHING"""
        place = {"id": repository.id, "name": repository.name, "number": number, "commit": commit}
        self._database.change(sql, now=time.time(), kind=kind, details=json.dumps(details), **place)

    def _where(self, condition: str, **values: Any) -> list[RecordEntry]:
        columns = 'id, at, kind, repository_id, repository, number, commit_id AS "commit", details'
        rows = self._database.rows(f"SELECT {columns} FROM record WHERE {condition}", **values)
        return [RecordEntry(**{**row._asdict(), "details": json.loads(row.details)}) for row in rows]


def _ownership(people: Mapping[str, Any]) -> tuple[str | None, bool]:
    return people["owner"], people["owner_accepted"]
