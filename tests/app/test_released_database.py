"""A database that release 0.1.0 made is adopted whole."""

import contextlib
import json
import sqlite3
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from prgate.app.store.database import Database
from prgate.app.store.tables import Store
from prgate.github.installations import Installed
from tests.support.app_in_process import InProcess, agents_pull, on_both_databases
from tests.support.life_cycle import WRITERS
from tests.support.repo import prgate

RELEASED = Path(__file__).parents[1] / "released/0.1.0"
TABLES = ("deliveries", "repositories", "checks", "record", "pulls", "workers")
SHOP = Installed(1002, "acme/shop", 1007)


@pytest.fixture
def released(database_url):
    with contextlib.closing(Database(database_url)) as database:
        dump = (RELEASED / f"{database.dialect}.sql").read_text()
        if database.is_shared:
            with psycopg.connect(database_url) as connection:
                connection.execute(dump)
        else:
            with contextlib.closing(sqlite3.connect(database.url.database)) as connection:
                connection.executescript(dump)
        yield database


def rows_of(database):
    return {table: [row._asdict() for row in database.rows(f"SELECT * FROM {table}")] for table in TABLES}


def schema_of(database):
    engine = sa.create_engine(database.url, poolclass=sa.NullPool)
    inspector = sa.inspect(engine)

    def column(described):
        # SQLite spells one type, and one default, in several ways.
        kind = described["type"].python_type if not database.is_shared else str(described["type"])
        default = {"FALSE": "0", "TRUE": "1"}.get(described["default"], described["default"])
        is_optional = described["nullable"] and not described.get("primary_key")
        return described["name"], kind, is_optional, default, described.get("identity")

    return {
        table: (
            [column(described) for described in inspector.get_columns(table)],
            inspector.get_pk_constraint(table),
            inspector.get_foreign_keys(table),
            [(index["name"], index["column_names"], index["unique"]) for index in inspector.get_indexes(table)],
        )
        for table in inspector.get_table_names()
    }


@on_both_databases
def test_every_row_is_kept_and_the_record_goes_on(released, database_url, monkeypatch):
    before = rows_of(released)
    released.migrate()
    released.migrate()
    for table, rows in rows_of(released).items():
        assert before[table]
        assert [{name: row[name] for name in before[table][0]} for row in rows] == before[table]

    monkeypatch.setenv("PRGATE_DATABASE_URL", database_url)
    exported = (RELEASED / f"{released.dialect}-record.jsonl").read_text()
    assert prgate("serve", "--export").stdout == exported

    store = Store(released)
    store.record.add_acceptance(SHOP, 2, "owner")
    assert store.record.acceptances(SHOP.id, 2)[0].id > json.loads(exported.splitlines()[-1])["id"]
    with pytest.raises(sa.exc.DBAPIError, match="append-only"):
        released.change("DELETE FROM record")
    assert released.rows("SELECT MAX(version) FROM migrations")[0][0] > 1, "or 0.1.0 would still start on it"


@on_both_databases
def test_its_schema_becomes_that_of_a_new_database(released, tmp_path, request):
    url = request.getfixturevalue("postgres").new_database() if released.is_shared else f"sqlite:///{tmp_path}/new"
    with contextlib.closing(Database(url)) as new:
        new.migrate()
        released.migrate()
        assert schema_of(released) == schema_of(new)


@on_both_databases
def test_its_pages_open_and_its_waiting_delivery_is_judged(app, released, tmp_path, monkeypatch):
    released.migrate()
    store = Store(released)
    shop = app.hub.repository(SHOP.name, InProcess.files(), WRITERS)
    shop.id = SHOP.id
    app.install(shop)
    released.change("UPDATE repositories SET installation = :id", id=app.installation_of(SHOP.name).id)
    agents_pull(shop).close()
    still_open = agents_pull(shop)
    app.hub.take_events()
    with InProcess(app, store, tmp_path / "clones", monkeypatch) as gate:
        browser = gate.browser_of("reviewer")
        pages = {
            "/": "Label the café",
            "/record": "Export the stock as JSON",
            "/trends": "Trends",
            "/repos/acme/shop/pulls/1": "@reviewer",
            "/repos/acme/shop/pulls/1?entry=1": "plain-commands",
            "/repos/acme/shop/pulls/2": "Label the café",
        }
        for path, text in pages.items():
            answer = browser.get(gate.url + path)
            assert (answer.status_code, text in answer.text) == (200, True), path
        gate.settle()
    assert app.state(still_open.head) == "pending"
