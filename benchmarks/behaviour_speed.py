"""The cost of `behaviour` on real commits, beside one plain run of the base's tests that reach each change.

Needs Linux, a clone, and an interpreter in which the clone's tests pass. Each commit's edits under --source are laid
on its parent, so that only the old tests are there:

    python benchmarks/behaviour_speed.py CLONE COMMIT... --source sqlite_utils --python CLONE/.venv/bin/python
"""

import argparse
import contextlib
import ctypes
import subprocess
import sys
import tempfile
from pathlib import Path

from mutation_speed import PR_SET_CHILD_SUBREAPER, Cost, run

from prgate.code.calls import tests_reaching
from prgate.code.changes import changed_code
from prgate.system.git.change import open_change

TIMES_THE_TESTS = 5
LEAST_ALLOWANCE_SECONDS = 10


def lay_on_parent(clone: Path, commit: str, source: str) -> None:
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com"]
    run(*git, "checkout", "--quiet", f"{commit}^", cwd=clone)
    run(*git, "checkout", "--quiet", commit, "--", source, cwd=clone)
    run(*git, "commit", "--quiet", "--message", "Change the source", cwd=clone)


def reaching_tests(clone: Path) -> list[str]:
    with open_change(clone, "HEAD^", "HEAD") as change:
        code = changed_code(change)
        edited = [symbol.old for symbol in code.symbols if symbol.old and symbol.changes_logic]
        tests = (test for symbol in edited for test in tests_reaching(code.base, symbol))
        named = (test for test in tests if test.name.startswith("test"))
        return sorted({f"{test.path}::{test.qualified_name.replace('.', '::')}" for test in named})


def measure(clone: Path, python: Path) -> tuple[Cost, Cost]:
    check, plain = Cost(), Cost()
    options = ["--base", "HEAD^", "--head", "HEAD", "--only", "behaviour", "--run-tests", "--python", python]
    with check.counting():
        run(sys.executable, "-m", "prgate", "check", *options, cwd=clone)
    if tests := reaching_tests(clone):
        # A test that the change breaks takes its time all the same.
        with plain.counting(), contextlib.suppress(subprocess.CalledProcessError):
            run(python, "-m", "pytest", "-q", *tests, cwd=clone)
    return check, plain


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("commits", nargs="+")
    parser.add_argument("--source", required=True)
    parser.add_argument("--python", type=Path, required=True)
    arguments = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    print(f"{'commit':10}{'check CPU s':>13}{'tests CPU s':>13}{'ratio':>7}{'allowed CPU s':>15}")
    over = 0
    for commit in arguments.commits:
        with tempfile.TemporaryDirectory() as folder:
            clone = Path(folder, "clone")
            run(
                "git",
                "clone",
                "--quiet",
                "--shared",
                "--no-checkout",
                arguments.clone.resolve(),
                clone,
                cwd=clone.parent,
            )
            lay_on_parent(clone, commit, arguments.source)
            check, plain = measure(clone, arguments.python.absolute())
        allowed = max(TIMES_THE_TESTS * plain.cpu, LEAST_ALLOWANCE_SECONDS)
        over += check.cpu > allowed
        ratio = f"{check.cpu / plain.cpu:.1f}" if plain.cpu else "-"
        print(f"{commit[:8]:10}{check.cpu:13.1f}{plain.cpu:13.1f}{ratio:>7}{allowed:15.1f}", flush=True)
    return int(over > 0)


if __name__ == "__main__":
    sys.exit(main())
