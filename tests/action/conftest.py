import pytest

from tests.support.fake_github.fixtures import connect, hub, pauses, shop  # noqa: F401
from tests.support.fake_github.job import Workflow


@pytest.fixture
def workflow(shop, tmp_path, monkeypatch):  # noqa: F811
    return Workflow(shop, tmp_path / "jobs", monkeypatch)
