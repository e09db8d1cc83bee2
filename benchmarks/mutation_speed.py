"""Time per mutant of prgate's `mutation` and of cosmic-ray with its git filter, on one commit and the same tests.

Needs Linux, a clone, an interpreter in which the clone's tests pass, and cosmic-ray on PATH:

    python benchmarks/mutation_speed.py CLONE COMMIT --python CLONE/.venv/bin/python --tests tests/test_transform.py
"""

import argparse
import contextlib
import ctypes
import json
import os
import resource
import shlex
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prgate.code.files import is_test_code

PR_SET_CHILD_SUBREAPER = 36
# What `prgate check` does, but printing how many mutants were really run, which its report does not.
GATE = """
import sys
from pathlib import Path
from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.model.check import Execution

options = Options(["mutation"], execution=Execution(sys.argv[1]))
verdict = gate.check(Path.cwd(), "HEAD~1", "HEAD", options, policy_file=Path(sys.argv[2]))
result = next(outcome.result for outcome in verdict.outcomes if outcome.check == "mutation")
print(result.facts["caught"] + result.facts["survived"] if result.facts else sys.exit(result.reason))
"""


@dataclass
class Cost:
    cpu: float = 0
    wall: float = 0

    @contextlib.contextmanager
    def counting(self) -> Iterator[None]:
        cpu, wall = children_cpu(), time.monotonic()
        yield
        self.cpu += children_cpu() - cpu
        self.wall += time.monotonic() - wall


def children_cpu() -> float:
    """Bubblewrap does not wait for its first process, so this script adopts it in order to count its time."""
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: object, cwd: Path) -> str:
    env = {"PATH": os.environ["PATH"], "HOME": str(cwd.parent), "LC_ALL": "C.UTF-8"}
    return subprocess.run(
        list(map(str, command)), cwd=cwd, env=env, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def time_prgate(clone: Path, python: Path, tests: list[str]) -> tuple[int, Cost]:
    """The whole command: start-up, the copy, the sandbox, collection and tracing are all counted."""
    policy = clone.parent / "policy.yml"
    policy.write_text(json.dumps({"tests": {"arguments": tests, "mutation_seconds": 3600}}))
    cost = Cost()
    with cost.counting():
        tried = run(sys.executable, "-I", "-c", GATE, python, policy, cwd=clone)
    return int(tried), cost


def time_cosmic_ray(clone: Path, python: Path, tests: list[str]) -> tuple[int, Cost, Cost]:
    """The mutants tried, the cost of it all, and the cost of `exec` alone."""
    changed = run("git", "diff", "--name-only", "--diff-filter=d", "HEAD~1", "--", "*.py", cwd=clone).splitlines()
    command = [str(python), "-m", "pytest", "-x", "-q", *tests]
    settings, session = clone.parent / "cosmic-ray.toml", clone.parent / "session.sqlite"
    settings.write_text(
        "[cosmic-ray]\n"
        f"module-path = {json.dumps([path for path in changed if not is_test_code(path)])}\n"
        f"test-command = {json.dumps(shlex.join(command))}\n"
        "timeout = 120.0\n"
        'distributor.name = "local"\n'
        'filters.git-filter.branch = "HEAD~1"\n'
    )
    # Not counted: it leaves compiled files, which cosmic-ray reads but does not write.
    run(*command, cwd=clone)
    whole, execution = Cost(), Cost()
    with whole.counting():
        run("cosmic-ray", "init", settings, session, cwd=clone)
        run("cr-filter-git", "--config", settings, session, cwd=clone)
        with execution.counting():
            run("cosmic-ray", "exec", settings, session, cwd=clone)
    with contextlib.closing(sqlite3.connect(session)) as database:
        (tried,) = database.execute("SELECT count(*) FROM work_results WHERE worker_outcome = 'NORMAL'").fetchone()
    return tried, whole, execution


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("commit")
    parser.add_argument("--python", type=Path, required=True)
    parser.add_argument("--tests", nargs="+", required=True)
    arguments = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as folder:
        clone, python = Path(folder, "clone"), arguments.python.absolute()
        run("git", "clone", "--quiet", "--shared", "--no-checkout", arguments.clone.resolve(), clone, cwd=Path(folder))
        run("git", "checkout", "--quiet", arguments.commit, cwd=clone)
        ours, cost = time_prgate(clone, python, arguments.tests)
        theirs, whole, execution = time_cosmic_ray(clone, python, arguments.tests)
    print(f"{'':24}{'mutants':>8}{'CPU s':>8}{'wall s':>8}{'CPU s each':>12}{'CPU ratio':>11}{'wall ratio':>12}")
    rows = [("prgate", ours, cost), ("cosmic-ray", theirs, whole), ("cosmic-ray, exec alone", theirs, execution)]
    for name, mutants, spent in rows:
        cpu, wall = (spent.cpu / mutants) / (cost.cpu / ours), (spent.wall / mutants) / (cost.wall / ours)
        print(
            f"{name:24}{mutants:8}{spent.cpu:8.1f}{spent.wall:8.1f}{spent.cpu / mutants:12.3f}{cpu:11.1f}{wall:12.1f}"
        )


if __name__ == "__main__":
    main()
