import asyncio
import contextlib
import secrets
import sys
from pathlib import Path

import pytest
from mcp import McpError, types

from tests.mcp_server.clients import answer, drive
from tests.support.repo import prgate

RUN_TESTS = ("--run-tests", "--python", sys.executable)
PRICE = "def total(prices):\n    return {}\n"
TEST = "from price import total\n\n\ndef test_rounds():\n    assert total([0.1, 0.2]) == 0.3\n"
# Starts a program that can be told from all others, and waits for it.
SLOW_TEST = """\
import subprocess
import sys


def test_slow():
    assert subprocess.run([sys.executable, "-c", "import time; time.sleep(300)", "{}"]).returncode == 0
"""
FILLED = "## Why\n`total` returned 0.30000000000000004, which receipts printed in full.\n\nOwner: @maintainer\n"


def test_what_a_run_of_the_tests_proves_goes_into_the_draft_and_counts_as_evidence(repo):
    repo.base({"price.py": PRICE.format("sum(prices)"), ".prgate/policy.yml": "tests: {mutation_seconds: 1}\n"})
    repo.commit({"price.py": PRICE.format("round(sum(prices), 2)"), "test_price.py": TEST})

    async def scenario(session):
        untested = (await answer(session, "check_change")).partition("Not examined")[2]
        assert "new-tests" in untested
        assert "run_tests=true" in untested
        assert "evidence-beyond-ci" in await answer(session, "check_description", body=FILLED)
        assert "Proven: " in await answer(session, "check_change", run_tests=True)
        assert (await answer(session, "check_description", body=FILLED)).startswith("PASS")
        draft = await answer(session, "check_description")
        assert "\n- " in draft.partition("## Evidence")[2]
        assert draft == prgate("describe", "--repo", repo.path, *RUN_TESTS).stdout
        unfilled = await answer(session, "check_description", body=draft)
        assert "grounded-rationale" in unfilled
        assert "named-owner" in unfilled
        repo.write({"price.py": PRICE.format("0.3")})
        assert "evidence-beyond-ci" in await answer(session, "check_description", body=FILLED)

    drive(repo, "stdio", scenario, *RUN_TESTS)


def is_running(mark):
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark.encode() in (process / "cmdline").read_bytes():
                return True
    return False


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.2)


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_slow_check_reports_progress_and_cancelling_it_ends_its_programs(repo, transport):
    mark = secrets.token_hex(4) + "-slow"
    repo.commit({"test_slow.py": SLOW_TEST.format(mark)})
    reports = []

    async def report(progress, total, message):
        reports.append((progress, message))

    async def scenario(session):
        # The SDK numbers requests in order, and `initialize` was 0.
        check = asyncio.create_task(session.call_tool("check_change", {"run_tests": True}, progress_callback=report))
        await until(lambda: is_running(mark) and len(reports) > 1 and "-tests" in reports[-1][1])
        assert "Test command" in await answer(session, "get_requirements")
        cancellation = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=1))
        await session.send_notification(types.ClientNotification(cancellation))
        with pytest.raises(McpError, match="cancelled"):
            await check
        await until(lambda: not is_running(mark))
        assert "Test command" in await answer(session, "get_requirements")

    drive(repo, transport, scenario, *RUN_TESTS)
    assert [progress for progress, _ in reports] == list(range(1, len(reports) + 1))


def test_an_agent_is_shown_its_side_effect_before_other_warnings(repo):
    loose = TEST.replace("[0.1, 0.2]) == 0.3", "[1, 2])")
    repo.base({"price.py": PRICE.format("sum(prices)"), "test_price.py": loose})
    repo.write({"price.py": PRICE.format("max(prices)")})

    async def scenario(session):
        first = (await answer(session, "check_change", run_tests=True)).split("\n")[1]
        assert first.endswith("price.py:2: `total([1, 2])` was `3` and is `2`. No test checks it.")

    drive(repo, "stdio", scenario, *RUN_TESTS)
