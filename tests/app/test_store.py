import contextlib
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from prgate.app.store.checks import Basis, CheckKey
from prgate.app.store.database import MIGRATIONS, Database
from prgate.app.work.clones import Clones
from prgate.github.installations import Installed
from prgate.github.overview import Merge
from prgate.model.errors import PrgateError
from tests.support.app_in_process import on_both_databases

SHOP = Installed(2**40, "acme/shop", 1)
NEWEST_REVISION = ScriptDirectory(MIGRATIONS).get_current_head()


def next_revision(*statements):
    steps = "".join(f"    op.execute({statement!r})\n" for statement in statements)
    return f"from alembic import op\nrevision, down_revision = '9999', {NEWEST_REVISION!r}\ndef upgrade():\n{steps}"


@on_both_databases
def test_the_database_refuses_to_change_the_record(store):
    store.repositories.confirm(SHOP)
    store.record.add_acceptance(SHOP, 1, "owner")
    for sql in ("UPDATE record SET number = 2", "DELETE FROM record"):
        with pytest.raises(sa.exc.DBAPIError, match="append-only"):
            store.database.change(sql)
    assert [entry.number for entry in store.record.everything()] == [1]


@on_both_databases
def test_workers_that_race_record_an_acceptance_and_a_merge_once(store, monkeypatch):
    store.repositories.confirm(SHOP)
    together, change = threading.Barrier(2, timeout=60), store.database.change

    def write_together(sql, **values):
        together.wait()
        return change(sql, **values)

    def work(_):
        for login in ("owner", "third"):
            store.record.add_acceptance(SHOP, 1, login)
        store.record.add_merge(SHOP, 1, Merge("a" * 40, "b" * 40, "2026-01-01T00:00:00Z", "third"))

    monkeypatch.setattr(store.database, "change", write_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(work, range(2)))
    assert [entry.kind for entry in store.record.everything()] == ["acceptance", "acceptance", "merge"]


@on_both_databases
def test_an_event_during_a_job_leaves_the_check_due(store):
    key = CheckKey(SHOP.id, 1)
    store.repositories.confirm(SHOP)
    store.checks.ask(key)
    at_the_start = store.checks.get(key)
    store.checks.ask(key)
    store.checks.answer(key, at_the_start.asked, Basis(), None)
    store.checks.drop(at_the_start)
    assert (store.checks.get(key).is_current, store.checks.backlog()[0]) == (False, 1)


@on_both_databases
def test_a_later_migration_keeps_the_data_and_shuts_out_older_releases(store, tmp_path):
    store.repositories.confirm(SHOP)
    later = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    revision = later / "versions/9999_next.py"
    revision.write_text(next_revision("ALTER TABLE repositories ADD COLUMN colour TEXT", "NONSENSE"))
    with pytest.raises(PrgateError, match="NONSENSE"):
        store.database.migrate(later)
    revision.write_text(next_revision("ALTER TABLE repositories ADD COLUMN colour TEXT"))
    store.database.migrate(later)
    assert store.database.rows("SELECT name, colour FROM repositories") == [("acme/shop", None)]
    with pytest.raises(PrgateError, match="version 9999, from a newer prgate"):
        store.database.migrate()


def test_processes_that_start_together_migrate_once(postgres):
    url = postgres.new_database()

    def start(_):
        with contextlib.closing(Database(url)) as database:
            database.migrate()
            return database.rows("SELECT * FROM alembic_version")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [[(NEWEST_REVISION,)]] * 4


def test_the_least_recently_used_clones_make_room_unless_in_use(tmp_path):
    clones = Clones(tmp_path, most_bytes=2500)
    for id in (1, 2, 3, 4):
        with clones.use(id) as folder:
            folder.mkdir()
            (folder / "pack").write_bytes(bytes(1000))
        os.utime(folder.with_suffix(".lock"), (id, id))
    with clones.use(1) as folder:
        os.utime(folder.with_suffix(".lock"), (0, 0))
        clones.trim()
    assert sorted(path.name for path in tmp_path.iterdir() if path.is_dir()) == ["1", "4"]
