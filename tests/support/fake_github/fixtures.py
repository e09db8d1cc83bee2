"""Fixtures, for a conftest.py to import."""

import pytest
from github import Auth

from prgate.github.client import Client
from prgate.github.remote import Remote
from tests.support.fake_github.hub import FakeGitHub
from tests.support.life_cycle import SHOP, WRITERS


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with FakeGitHub(tmp_path / "github") as fake:
        # No test may fall back on the real GitHub, or on the token of whoever runs it.
        for name in ("GH_TOKEN", "GH_HOST", "GH_ENTERPRISE_TOKEN", "GITHUB_REPOSITORY"):
            monkeypatch.delenv(name, raising=False)
        for name, value in fake.environment(fake.token()).items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def shop(hub):
    return hub.repository("acme/shop", SHOP, WRITERS)


@pytest.fixture
def pauses():
    """The seconds for which a client would have slept."""
    return []


@pytest.fixture
def connect(hub, pauses):
    clients = []

    def connected(repo, token=None, **options):
        clients.append(Client(hub.api_url, Auth.Token(token or hub.token()), sleep=pauses.append, **options))
        return Remote(clients[-1], hub.url, repo.name)

    yield connected
    for client in clients:
        client.close()
