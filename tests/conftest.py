import pytest
from hypothesis import HealthCheck, settings

from prgate import engine
from tests.support.repo import Repo

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_environment(tmp_path_factory, monkeypatch):
    """No test reads the developer's cache, colours or GitHub credentials."""
    monkeypatch.setenv("PRGATE_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "cache"))
    for name in ("NO_COLOR", "FORCE_COLOR", "PRGATE_DEBUG", "GITHUB_TOKEN", "GH_TOKEN", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def checks_run_in_this_process(monkeypatch):
    """A test that starts a server here would otherwise leave later ones with a worker, which sees no patch."""
    monkeypatch.setattr(engine, "uses_workers", False)


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
