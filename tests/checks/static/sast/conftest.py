import pytest

from prgate.checks.static.sast.inspection import inspect
from prgate.engine.rulebook import policy_for
from prgate.model.check import CheckContext, Shared
from prgate.system.git.change import open_change
from tests.support.repo import Repo


@pytest.fixture(scope="module")
def change_scanner(tmp_path_factory):
    """Commits a change, and gives a function that scans it. Tests put many cases in one, since scans are slow."""

    def commit(base, head):
        repo = Repo(tmp_path_factory.mktemp("sast") / "repo")
        repo.base(base)
        repo.commit(head)

        def scan(**options):
            with open_change(repo.path, "main", "change") as change:
                policy = policy_for(change, None)
                return inspect(CheckContext(change, policy, policy.enforcements("sast"), Shared()), **options)

        return scan

    return commit
