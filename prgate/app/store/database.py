"""One connection pool, and SQL that both databases understand."""

import contextlib
import functools
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import alembic.command
import alembic.config
import alembic.script.revision
import alembic.util
import filelock
import sqlalchemy as sa

from prgate.model.errors import PrgateError

MIGRATIONS = Path(__file__).with_name("migrations")

_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_MIGRATION_LOCK = int.from_bytes(b"prgate")
_FORMS = "postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH"


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parsed(url)
        self.dialect = self.url.get_backend_name()
        self.is_shared = self.dialect == "postgresql"
        self._resources = contextlib.ExitStack()
        # SQLite makes a second writer sleep and poll. A lock hands over at once.
        self._turn = contextlib.nullcontext() if self.is_shared else threading.Lock()
        arguments = {"connect_timeout": 5} if self.is_shared else {"timeout": 30}
        self._engine = sa.create_engine(
            self.url, connect_args=arguments, pool_pre_ping=self.is_shared, hide_parameters=True
        )
        self._resources.callback(self._engine.dispose)

    def close(self) -> None:
        self._resources.close()

    def rows(self, sql: str, **values: Any) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(_statement(sql, values), values).all()

    def change(self, sql: str, **values: Any) -> Sequence[Any]:
        """One statement, committed. Gives the rows of its RETURNING clause."""
        with self._turn, self._engine.begin() as connection:
            result = connection.execute(_statement(sql, values), values)
            return result.all() if result.returns_rows else ()

    def claim(self) -> None:
        """A SQLite file has one server, which can therefore take every unfinished job for its own."""
        if self.is_shared:
            return
        file = Path(self.url.database or "")
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        try:
            lock = filelock.FileLock(f"{file}.lock", blocking=False, thread_local=False)
            self._resources.enter_context(lock)
        except filelock.Timeout:
            advice = "to run several, set PRGATE_DATABASE_URL to PostgreSQL"
            raise PrgateError(f"another `prgate serve` is using {file}: {advice}") from None

    def migrate(self, folder: Path = MIGRATIONS) -> None:
        """Applies the revisions that are still missing, all or none, while other processes wait."""
        config = alembic.config.Config()
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        with self.explained(), self._engine.begin() as connection:
            if self.is_shared:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            else:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config.attributes["connection"] = connection
            try:
                alembic.command.upgrade(config, "head")
            except alembic.util.CommandError as error:
                if not isinstance(error.__cause__, alembic.script.revision.ResolutionError):
                    raise
                version = error.__cause__.argument
                message = f"the database's schema is version {version}, from a newer prgate: upgrade this one"
                raise PrgateError(message) from error

    @contextlib.contextmanager
    def explained(self) -> Iterator[None]:
        """For trouble that a person at a terminal must fix."""
        try:
            yield
        except sa.exc.DBAPIError as error:
            where = self.url.set(drivername=self.dialect, query={}).render_as_string(hide_password=True)
            raise PrgateError(f"cannot use the database {where}: {str(error.orig).splitlines()[0]}") from error


def _parsed(text: str) -> sa.URL:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise PrgateError(f"PRGATE_DATABASE_URL must be {_FORMS}") from None
    if url.get_backend_name() not in _DRIVERS or url.database in (None, "", ":memory:"):
        raise PrgateError(f"PRGATE_DATABASE_URL must be {_FORMS}")
    return url.set(drivername=_DRIVERS[url.get_backend_name()])


def _statement(sql: str, values: dict[str, Any]) -> sa.TextClause:
    return _compiled(sql, tuple(name for name, value in values.items() if isinstance(value, list)))


@functools.cache
def _compiled(sql: str, lists: tuple[str, ...]) -> sa.TextClause:
    return sa.text(sql).bindparams(*(sa.bindparam(name, expanding=True) for name in lists))
