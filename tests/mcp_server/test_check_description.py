import sys

import pytest

from prgate.system.sandbox import sandbox_problem
from tests.mcp_server.clients import answer, drive
from tests.support.pulls import AFTER, BEFORE, WHY

COMMAND = 'python -c "from shop.price import total; print(total([0.1, 0.2]))"'


@pytest.mark.skipif(bool(sandbox_problem()), reason="quoted commands run only in a sandbox")
def test_an_agent_learns_what_its_description_gets_wrong_before_it_opens_the_pull_request(repo):
    repo.base(BEFORE)
    repo.commit({**AFTER, "requirements.txt": "babel\n"})

    async def scenario(session):
        true = await answer(session, "check_description", body=f"{WHY}`{COMMAND}` prints `0.3`.\n\nOwner: @maintainer")
        assert true.startswith("PASS")
        assert "Evidence: repeated" in true
        assert "Not described: new dependency `babel`" in true
        false = await answer(session, "check_description", body=f"{WHY}No new dependencies. `{COMMAND}` prints `0.4`.")
        assert "true-description [block]" in false
        assert "true-description [review]" in false

    drive(repo, "stdio", scenario, "--run-tests", "--python", sys.executable)
