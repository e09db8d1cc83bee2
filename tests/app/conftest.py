import contextlib

import pytest

from prgate.app.store.database import Database
from prgate.app.store.tables import Store
from tests.support.app_in_process import InProcess
from tests.support.fake_github.app import FakeApp
from tests.support.fake_github.fixtures import hub  # noqa: F401
from tests.support.life_cycle import WRITERS
from tests.support.postgres import running_postgres


@pytest.fixture
def app(hub):  # noqa: F811
    return FakeApp(hub)


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless a test is marked with `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{tmp_path}/app.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(database_url):
    with contextlib.closing(Database(database_url)) as database:
        database.migrate()
        yield Store(database)


@pytest.fixture
def gate(app, store, tmp_path, monkeypatch):
    with InProcess(app, store, tmp_path / "clones", monkeypatch) as running:
        yield running


@pytest.fixture
def shop(app):
    return app.install(app.hub.repository("acme/shop", InProcess.files(), WRITERS))
