"""Where the App is installed. A repository that it leaves keeps its record."""

from collections.abc import Collection

from prgate.app.store.database import Database
from prgate.github.installations import Installed

_ACTIVE = "SELECT id, name, installation FROM repositories WHERE is_active"


class Repositories:
    def __init__(self, database: Database) -> None:
        self._database = database

    def active(self) -> list[Installed]:
        return [Installed(*row) for row in self._database.rows(_ACTIVE)]

    def get(self, id: int) -> Installed | None:
        return next((Installed(*row) for row in self._database.rows(f"{_ACTIVE} AND id = :id", id=id)), None)

    def meet(self, repository: Installed) -> bool:
        """False if an event disagrees with what is known. Events come late, so only GitHub can settle that."""
        if self.get(repository.id) is None:
            sql = """INSERT INTO repositories (id, name, installation) VALUES (:id, :name, :installation)
                     ON CONFLICT DO NOTHING"""
            self._database.change(sql, **vars(repository))
        return self.get(repository.id) == repository

    def confirm(self, repository: Installed) -> None:
        sql = """INSERT INTO repositories (id, name, installation) VALUES (:id, :name, :installation)
                 ON CONFLICT (id) DO UPDATE SET name = :name, installation = :installation, is_active = TRUE"""
        self._database.change(sql, **vars(repository))

    def retire(self, ids: Collection[int]) -> None:
        for id in ids:
            self._database.change("UPDATE repositories SET is_active = FALSE WHERE id = :id", id=id)

    def merges_seen_until(self, id: int) -> str | None:
        """A time of GitHub's. None before the first sweep."""
        rows = self._database.rows("SELECT merges_seen_until FROM repositories WHERE id = :id", id=id)
        until: str | None = rows[0][0]
        return until

    def note_merges_seen(self, id: int, until: str) -> None:
        self._database.change("UPDATE repositories SET merges_seen_until = :until WHERE id = :id", id=id, until=until)
