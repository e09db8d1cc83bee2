"""Times the whole static gate on real commits, as ratios to a peer that is timed in turn with it.

    python benchmarks/gate_speed.py --clones 'DIR/{owner}/{name}' [--commits 24] [MEASURE...]

Clones may be bare. They are only read, and nothing in them is run.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import peer

from prgate.code.files import language_of
from prgate.system.process import find_program

TABLES = [Path(__file__).parent / "corpus" / name for name in ("sample.tsv", "apps.tsv")]
SCANNED = {*peer.LANGUAGES, "typescript"}
SMALL_CHANGE_LINES = 500
IDENTITY = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgsign=false")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def git(repo: Path, *arguments: str, stdin: str = "") -> str:
    command = ["git", *IDENTITY, *arguments]
    return subprocess.run(command, cwd=repo, input=stdin, check=True, capture_output=True, text=True).stdout.strip()


def timed(*command: str, cwd: Path, **environment: str) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=cwd, env={**os.environ, **environment}, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} exited {process.returncode} in {cwd}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def gate(repo: Path, base: str, head: str, *options: str, **environment: str) -> Cost:
    return timed(find_program("prgate"), "check", "--base", base, "--head", head, *options, cwd=repo, **environment)


def checkouts(clones: str, table: Path, wanted: int, scratch: Path) -> Iterator[Path]:
    """Commits spread evenly over those of the table that change code in a language for which the peer has rules."""
    rows = []
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
        owner, name = row["repo"].split("/")
        clone, commit = Path(clones.format(owner=owner, name=name)).resolve(), row["commit"]
        if SCANNED & set(map(language_of, git(clone, "diff", "--name-only", f"{commit}^", commit).split("\n"))):
            rows.append((clone, commit))
    wanted = min(wanted, len(rows))
    for index in range(wanted):
        clone, commit = rows[index * len(rows) // wanted]
        git(scratch, "clone", "--shared", "--no-checkout", str(clone), commit)
        git(scratch / commit, "checkout", "--detach", commit)
        yield scratch / commit


def changed_lines(repo: Path) -> int:
    counts = (line.split()[:2] for line in git(repo, "diff", "--numstat", "HEAD^", "HEAD").splitlines())
    return sum(int(count) for pair in counts for count in pair if count.isdigit())


def tenfold(repo: Path) -> tuple[str, str]:
    """The same change, with nine untouched copies of the base beside it."""
    base = git(repo, "rev-parse", "HEAD^^{tree}")
    copies = "".join(f"040000 tree {base}\tcopy_{number}\n" for number in range(9))
    before, after = (
        git(repo, "mktree", "--missing", stdin=f"{copies}{git(repo, 'ls-tree', end)}\n") for end in ("HEAD^", "HEAD")
    )
    parent = git(repo, "commit-tree", "-m", "Before", before)
    return parent, git(repo, "commit-tree", "-m", "After", "-p", parent, after)


def seconds_on(repo: Path, semgrep: list[str], release: Path) -> dict[str, float]:
    base = git(repo, "rev-parse", "HEAD^")
    released = (sys.executable, "-m", "prgate", "check", "--no-cache", "--repo", str(repo), "--base", base)
    gate(repo, base, "HEAD")
    costs = {
        "semgrep": timed(*semgrep, "--baseline-commit", base, cwd=repo),
        "semgrep --experimental": timed(*semgrep, "--baseline-commit", base, "--experimental", cwd=repo),
        "0.1.0": timed(*released, "--head", "HEAD", cwd=release),
        "gate": gate(repo, base, "HEAD", "--no-cache"),
        "cached": gate(repo, base, "HEAD"),
        "larger repository": gate(repo, *tenfold(repo), "--no-cache"),
    }
    return {name: cost.seconds for name, cost in costs.items()}


def on_commits(arguments: argparse.Namespace, scratch: Path) -> None:
    release = peer.unpacked_release(scratch)
    semgrep = peer.semgrep_command(release)
    timings, small = [], []
    for table in TABLES:
        for repo in checkouts(arguments.clones, table, arguments.commits // len(TABLES), scratch):
            timings.append(seconds := seconds_on(repo, semgrep, release))
            lines = changed_lines(repo)
            print(repo.name[:8], f"{lines} lines", *(f"{value:.2f}" for value in seconds.values()), file=sys.stderr)
            if lines < SMALL_CHANGE_LINES:
                small.append(seconds["gate"])
    took = {name: median(seconds[name] for seconds in timings) for name in timings[0]}
    for other in ("semgrep", "semgrep --experimental", "0.1.0"):
        report("gate", took["gate"], other, took[other])
    report("cached", took["cached"], "semgrep", took["semgrep"])
    report(f"slowest under {SMALL_CHANGE_LINES} lines", max(small), "gate", took["gate"])
    report("larger repository", took["larger repository"], "gate", took["gate"])


def module(number: int, is_changed: bool) -> str:
    functions = [f"def step_{number}_{n}(items):\n    return [item + {n} for item in items]\n\n\n" for n in range(10)]
    added = f"def load_{number}(name):\n    with open(name) as file:\n        return json.load(file)\n"
    return "import json\n\n\n" + "".join(functions) + (added if is_changed else "")


def cost_of_change(repo: Path, files: int, commits: int) -> Cost:
    """Each file gains a function, and the commits share the files equally."""

    def commit(numbers: range, is_changed: bool) -> None:
        for number in numbers:
            path = repo / f"shop/part_{number // 100}/module_{number}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(module(number, is_changed))
        git(repo, "add", "--all")
        git(repo, "commit", "-m", "Write the modules")

    git(repo.parent, "init", repo.name)
    commit(range(files), is_changed=False)
    for first in range(commits):
        commit(range(first, files, commits), is_changed=True)
    return gate(repo, f"HEAD~{commits}", "HEAD", "--no-cache")


def on_large_changes(arguments: argparse.Namespace, scratch: Path) -> None:
    few, many = (cost_of_change(scratch / f"files-{files}", files, commits=1) for files in (300, 3000))
    report("3,000 files", many.seconds, "300 files", few.seconds)
    print(f"3,000 files: {many.megabytes:.0f} MB in the largest process")
    few, many = (cost_of_change(scratch / f"commits-{count}", count, commits=count) for count in (30, 300))
    report("300 commits", many.seconds, "30 commits", few.seconds)
    print(f"300 commits: {many.megabytes:.0f} MB in the largest process")


def on_start(arguments: argparse.Namespace, scratch: Path) -> None:
    commands = {"--help": (find_program("prgate"), "--help"), "python -c pass": (sys.executable, "-c", "pass")}
    rounds = [[timed(*command, cwd=scratch).seconds for command in commands.values()] for _ in range(41)]
    ours, bare = map(median, zip(*rounds, strict=True))
    report("--help", ours, "python -c pass", bare)


def report(name: str, seconds: float, other: str, other_seconds: float) -> None:
    print(f"{name}: {seconds:.3f} s; {other}: {other_seconds:.3f} s; ratio {seconds / other_seconds:.2f}", flush=True)


MEASURES: dict[str, Callable[[argparse.Namespace, Path], None]] = {
    "commits": on_commits,
    "large-change": on_large_changes,
    "start": on_start,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clones", required=True, help="a path with {owner} and {name} in it")
    parser.add_argument("--commits", type=int, default=24)
    parser.add_argument("measures", nargs="*", default=list(MEASURES), help=", ".join(MEASURES))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # With compiled modules, as after an install.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PRGATE_CACHE_DIR"] = f"{folder}/cache"
        for name in arguments.measures:
            MEASURES[name](arguments, Path(folder))


if __name__ == "__main__":
    main()
