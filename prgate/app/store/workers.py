"""Heartbeats. DBOS can move a dead worker's jobs, but does not know who is dead."""

import time

from prgate.app.store.database import Database


class Workers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, id: str) -> None:
        sql = "INSERT INTO workers (id, seen_at) VALUES (:id, :now) ON CONFLICT (id) DO UPDATE SET seen_at = :now"
        self._database.change(sql, id=id, now=time.time())

    def leave(self, id: str) -> None:
        self._database.change("DELETE FROM workers WHERE id = :id", id=id)

    def alive(self, within_seconds: float) -> set[str]:
        sql = "SELECT id FROM workers WHERE seen_at >= :since"
        return {row.id for row in self._database.rows(sql, since=time.time() - within_seconds)}

    def forget_dead(self, after_seconds: float) -> None:
        self._database.change("DELETE FROM workers WHERE seen_at < :since", since=time.time() - after_seconds)
