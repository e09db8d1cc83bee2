"""What running a change costs, each time beside a yardstick that is measured in the same run.

    all        every dynamic check, against one plain run of the whole suite in a fresh checkout
    behaviour  that check on the commit's edits under --source alone, against the base's tests that reach them
    mutation   one mutant, against one of cosmic-ray (which must be on PATH) with the same --tests

Needs Linux, a clone, and an interpreter in which the clone's tests pass:

    python benchmarks/dynamic_speed.py all CLONE COMMIT... --python CLONE/.venv/bin/python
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

from prgate.checks import all_checks
from prgate.code.calls import tests_reaching
from prgate.code.changes import changed_code
from prgate.code.files import is_test_code
from prgate.model.finding import Stage
from prgate.system.git.change import open_change

PR_SET_CHILD_SUBREAPER = 36
TIMES_THE_SUITE = 1.5
TIMES_THE_REACHING_TESTS = 5
LEAST_SECONDS_FOR_BEHAVIOUR = 10
# What `prgate check` does, but printing how many mutants were really run, which its report does not.
COUNTING_MUTANTS = """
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

    def divided(self, parts: int) -> "Cost":
        return Cost(self.cpu / parts, self.wall / parts)


@dataclass(frozen=True)
class Measure:
    gate: Cost
    yardstick: Cost
    allowed_cpu: float


@contextlib.contextmanager
def counted() -> Iterator[Cost]:
    cost, cpu, wall = Cost(), children_cpu(), time.monotonic()
    yield cost
    cost.cpu, cost.wall = children_cpu() - cpu, time.monotonic() - wall


def children_cpu() -> float:
    """Bubblewrap does not wait for its first process, so this script adopts it in order to count its time."""
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: object, cwd: Path, check: bool = True) -> str:
    env = {"PATH": os.environ["PATH"], "HOME": str(cwd.parent), "LC_ALL": "C.UTF-8"}
    words = list(map(str, command))
    return subprocess.run(words, cwd=cwd, env=env, check=check, stdout=subprocess.PIPE, text=True).stdout


def time_gate(clone: Path, python: Path, checks: list[str]) -> Cost:
    options = ["--base", "HEAD^", "--head", "HEAD", "--run-tests", "--python", python, "--only", ",".join(checks)]
    with counted() as cost:
        printed = run(sys.executable, "-I", "-m", "prgate", "check", *options, "--format=json", cwd=clone, check=False)
    report = json.loads(printed)
    if errors := [f"{check['id']}: {check['reason']}" for check in report["checks"] if check["status"] == "error"]:
        sys.exit("\n".join(["A check that stops early has no speed to measure.", *errors]))
    # So that a reader can see that the gate ran the whole suite, and what it left out.
    old_tests = next(check for check in report["checks"] if check["id"] == "old-tests")
    for sentence in (*old_tests["proven"], *(note for note in report["notes"] if "budget" in note)):
        print(f"  gate: {sentence}", file=sys.stderr)
    return cost


def time_pytest(clone: Path, python: Path, tests: list[str]) -> Cost:
    with counted() as cost:
        printed = run(python, "-m", "pytest", "-q", *tests, cwd=clone, check=False)
    print(f"  plain run: {printed.strip().splitlines()[-1]}", file=sys.stderr)
    return cost


def measure_all(clone: Path, arguments: argparse.Namespace) -> Measure:
    gate = time_gate(clone, arguments.python, [check.id for check in all_checks() if check.stage is Stage.DYNAMIC])
    suite = time_pytest(clone, arguments.python, [])
    return Measure(gate, suite, TIMES_THE_SUITE * suite.cpu)


def measure_behaviour(clone: Path, arguments: argparse.Namespace) -> Measure:
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    commit = run(*git, "rev-parse", "HEAD", cwd=clone).strip()
    run(*git, "checkout", "--quiet", "HEAD^", cwd=clone)
    run(*git, "checkout", "--quiet", commit, "--", arguments.source, cwd=clone)
    run(*git, "commit", "--quiet", "--message", "Change the source", cwd=clone)
    gate, tests = time_gate(clone, arguments.python, ["behaviour"]), reaching_tests(clone)
    plain = time_pytest(clone, arguments.python, tests) if tests else Cost()
    return Measure(gate, plain, max(TIMES_THE_REACHING_TESTS * plain.cpu, LEAST_SECONDS_FOR_BEHAVIOUR))


def reaching_tests(clone: Path) -> list[str]:
    with open_change(clone, "HEAD^", "HEAD") as change:
        code = changed_code(change)
        edited = [symbol.old for symbol in code.symbols if symbol.old and symbol.changes_logic]
        tests = (test for symbol in edited for test in tests_reaching(code.base, symbol))
        named = (test for test in tests if test.name.startswith("test") and not test.text.startswith("@pytest.fixture"))
        return sorted({f"{test.path}::{test.qualified_name.replace('.', '::')}" for test in named})


def measure_mutation(clone: Path, arguments: argparse.Namespace) -> Measure:
    """Start-up, the copy, the sandbox, collection and tracing are all counted."""
    policy = clone.parent / "policy.yml"
    policy.write_text(json.dumps({"tests": {"arguments": arguments.tests, "mutation_seconds": 3600}}))
    with counted() as cost:
        tried = run(sys.executable, "-I", "-c", COUNTING_MUTANTS, arguments.python, policy, cwd=clone)
    peer = time_cosmic_ray(clone, arguments.python, arguments.tests)
    return Measure(cost.divided(int(tried)), peer, peer.cpu)


def time_cosmic_ray(clone: Path, python: Path, tests: list[str]) -> Cost:
    """For each mutant that its git filter leaves."""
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
    with counted() as cost:
        run("cosmic-ray", "init", settings, session, cwd=clone)
        run("cr-filter-git", "--config", settings, session, cwd=clone)
        run("cosmic-ray", "exec", settings, session, cwd=clone)
    with contextlib.closing(sqlite3.connect(session)) as database:
        (tried,) = database.execute("SELECT count(*) FROM work_results WHERE worker_outcome = 'NORMAL'").fetchone()
    return cost.divided(tried)


MEASURES = {"all": measure_all, "behaviour": measure_behaviour, "mutation": measure_mutation}


def ratio(ours: float, yardstick: float) -> str:
    return f"{ours / yardstick:.2f}" if yardstick else "-"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("clone", type=Path)
    parser.add_argument("commits", nargs="+")
    parser.add_argument("--python", type=lambda path: Path(path).absolute(), required=True)
    parser.add_argument("--source", default=".")
    parser.add_argument("--tests", nargs="+", default=[])
    arguments = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    print(f"{'commit':10}{'gate CPU s':>12}{'yardstick':>12}{'allowed':>10}{'CPU ratio':>11}{'wall ratio':>12}")
    is_over = False
    for commit in arguments.commits:
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder, "clone")
            run("git", "clone", "--quiet", "--shared", "-n", arguments.clone.resolve(), clone, cwd=clone.parent)
            run("git", "checkout", "--quiet", commit, cwd=clone)
            found = MEASURES[arguments.measure](clone, arguments)
        gate, yardstick = found.gate, found.yardstick
        is_over |= gate.cpu > found.allowed_cpu
        seconds = f"{gate.cpu:12.2f}{yardstick.cpu:12.2f}{found.allowed_cpu:10.2f}"
        ratios = f"{ratio(gate.cpu, yardstick.cpu):>11}{ratio(gate.wall, yardstick.wall):>12}"
        print(f"{commit[:8]:10}{seconds}{ratios}", flush=True)
    return int(is_over)


if __name__ == "__main__":
    sys.exit(main())
