"""Times what an agent waits for, each as a ratio to a peer that is timed in turn with it.

python benchmarks/agent_speed.py [--runs N]

The repository under test is a copy of prgate's own source, with a policy of its own and a change to 30 files.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from statistics import median

import peer
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from prgate.system.data import PACKAGE
from prgate.system.process import find_program

CHANGED_FILES = 30
EDITED = "prgate/engine/decide.py"
POLICY = "requirements: [{id: vendored, rule: Leave vendor/ alone., enforced_by: [{check: paths, forbid: [vendor/]}]}]"
EDIT = "\n\ndef count_{0}(path: str) -> int:\n    with open(path) as file:\n        return len(file.read()) + {0}\n"
TASKS = ("Add an endpoint that lists a customer's invoices", "Fix the flaky retry test", "Resize uploaded avatars")

Step = Callable[[int], Awaitable[object]]


def lay_out(repo: Path) -> None:
    shutil.copytree(PACKAGE, repo / "prgate", ignore=shutil.ignore_patterns("__pycache__", "policies", "templates"))
    (repo / ".prgate").mkdir()
    (repo / ".prgate/policy.yml").write_text(POLICY)
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgsign=false"]
    for step in ("init -q -b main", "add -A", "commit -q -m Start", "checkout -q -b change"):
        subprocess.run(["git", *identity, *step.split()], cwd=repo, check=True)
    modules = sorted(set(repo.glob("prgate/**/*.py")) - {repo / EDITED})
    for number in range(CHANGED_FILES - 1):
        path = modules[number * len(modules) // CHANGED_FILES]
        path.write_text(path.read_text() + EDIT.format(number + 100))


def program(*command: str, cwd: Path, stdin: str = "") -> Step:
    async def run(_: int) -> None:
        subprocess.run(command, cwd=cwd, input=stdin.encode(), capture_output=True, check=True)

    return run


async def compare(name: str, ours: Step, peers: Mapping[str, Step], runs: int) -> None:
    """The first round warms everything up, and does not count."""
    seconds: dict[str, list[float]] = {label: [] for label in (name, *peers)}
    for run in range(runs + 1):
        for label, step in {name: ours, **peers}.items():
            start = time.perf_counter()
            await step(run)
            seconds[label].append(time.perf_counter() - start)
    took = {label: median(times[1:]) * 1000 for label, times in seconds.items()}
    for other in peers:
        print(f"{name}: {took[name]:.1f} ms; {other}: {took[other]:.1f} ms; ratio {took[name] / took[other]:.2f}")


async def time_server(repo: Path, session: ClientSession, runs: int) -> None:
    async def call(tool: str, **arguments: object) -> None:
        result = await session.call_tool(tool, arguments)
        assert not result.isError, result.content

    async def get_requirements(run: int) -> None:
        await call(
            "get_requirements", task=f"{TASKS[run % len(TASKS)]} ({run})", paths=[EDITED, f"tests/test_{run}.py"]
        )

    async def edit_and_check(run: int) -> None:
        (repo / EDITED).write_text(original + EDIT.format(run))
        await call("check_change")

    original = (repo / EDITED).read_text()
    semgrep = peer.semgrep_command(peer.unpacked_release(repo.parent), ["python"])
    await compare("get_requirements", get_requirements, {"ping": lambda _: session.send_ping()}, runs * 30)
    peers = {
        "semgrep scan": program(*semgrep, EDITED, cwd=repo),
        "semgrep scan --experimental": program(*semgrep, "--experimental", EDITED, cwd=repo),
    }
    await compare("check_change", edit_and_check, peers, runs)


async def time_all(repo: Path, runs: int) -> None:
    server = StdioServerParameters(command=find_program("prgate-mcp"), cwd=repo, env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        await time_server(repo, session, runs)
    event = {"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": {"file_path": EDITED}}
    hook = program(find_program("prgate"), "hook", cwd=repo, stdin=json.dumps(event))
    await compare("prgate hook", hook, {"python -c pass": program(sys.executable, "-c", "pass", cwd=repo)}, runs * 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7, help="of check_change; quicker steps are run more often")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        # With compiled modules, as after an install.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"PRGATE_CACHE_DIR": f"{folder}/cache", "PYTHONPYCACHEPREFIX": f"{folder}/compiled"}
        lay_out(Path(folder, "repo"))
        asyncio.run(time_all(Path(folder, "repo"), runs))


if __name__ == "__main__":
    main()
