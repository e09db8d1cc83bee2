"""Checks that the App loses nothing: doubled and shuffled deliveries, a failing GitHub, and a killed process.

python -m benchmarks.app_storm [--pulls N] [--deliveries N] [--database postgresql|sqlite] [--scanners]

One more pull request exhausts an inspection's memory, and must end as an error that says so.
On PostgreSQL a server and two workers run, and one worker is killed. On SQLite the server is killed and restarted.
"""

import argparse
import contextlib
import sys
import tempfile
from pathlib import Path

from tests.support.app_in_process import InProcess
from tests.support.app_process import Deployment
from tests.support.fake_github.app import FakeApp
from tests.support.fake_github.hub import FakeGitHub
from tests.support.life_cycle import SHOP
from tests.support.postgres import running_postgres
from tests.support.storm import Outcome, Storm

DATABASES = ("postgresql", "sqlite")
MEGABYTES = 300
FUNCTIONS = "".join(f"def f{number}(a):\n    return a + {number}\n" for number in range(25_000))
HOG = {f"generated{index}.py": f"PART = {index}\n{FUNCTIONS}" for index in range(4)}


def weather(database: str, arguments: argparse.Namespace) -> Outcome:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app = FakeApp(stack.enter_context(FakeGitHub(folder / "github", validate=False)))
        url = stack.enter_context(running_postgres()).new_database() if database == "postgresql" else None
        deployment = stack.enter_context(
            Deployment(app, folder / "app", url, PRGATE_INSPECTION_MEGABYTES=str(MEGABYTES))
        )
        files = SHOP if arguments.scanners else InProcess.files()
        storm = Storm(deployment, arguments.pulls, arguments.deliveries, repositories=4, files=files, hog=HOG)
        return storm.run(workers=2 if url else 0, seconds=3600)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pulls", type=int, default=100)
    parser.add_argument("--deliveries", type=int, default=1000)
    parser.add_argument("--database", choices=DATABASES)
    parser.add_argument("--scanners", action="store_true", help="also run sast and secrets on every commit")
    arguments, status = parser.parse_args(), 0
    databases = [arguments.database] if arguments.database else DATABASES
    for database in databases:
        outcome = weather(database, arguments)
        print(
            f"{database}: {outcome.deliveries:,} deliveries over {arguments.pulls + 1} pull requests "
            f"in {outcome.seconds:.0f} s; {outcome.failed_calls:,} of {outcome.calls:,} calls failed; "
            f"jobs orphaned by the kill: {outcome.orphaned_jobs}; passes withdrawn: {outcome.withdrawn_passes}; "
            f"wrong verdicts, comment counts or passes: {len(outcome.wrong)}",
            *outcome.wrong,
            sep="\n",
            flush=True,
        )
        status |= bool(outcome.wrong)
    return status


if __name__ == "__main__":
    sys.exit(main())
