"""Webhooks, stored before they are answered."""

import time

from prgate.app.store.database import Database
from prgate.github.webhooks import Notice
from prgate.system.records import to_json

# GitHub Enterprise Server lets a person redeliver for a week.
_KEPT_SECONDS = 7 * 24 * 3600
_BATCH = 500


class Deliveries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, id: str, event: str, notice: Notice) -> bool:
        """False for one that is already here."""
        sql = """INSERT INTO deliveries (id, event, notice, received_at) VALUES (:id, :event, :notice, :now)
                 ON CONFLICT DO NOTHING RETURNING id"""
        return bool(self._database.change(sql, id=id, event=event, notice=to_json(notice), now=time.time()))

    def waiting(self) -> dict[str, str]:
        """The oldest notices, as JSON by id."""
        sql = "SELECT id, notice FROM deliveries WHERE is_dispatched = FALSE ORDER BY received_at LIMIT :most"
        return {row.id: row.notice for row in self._database.rows(sql, most=_BATCH)}

    def count_waiting(self) -> int:
        return int(self._database.rows("SELECT COUNT(*) FROM deliveries WHERE is_dispatched = FALSE")[0][0])

    def mark_dispatched(self, ids: list[str]) -> None:
        self._database.change("UPDATE deliveries SET is_dispatched = TRUE WHERE id IN :ids", ids=ids)

    def forget_old(self) -> None:
        sql = "DELETE FROM deliveries WHERE is_dispatched = TRUE AND received_at < :before"
        self._database.change(sql, before=time.time() - _KEPT_SECONDS)
