"""Times the whole static gate on real commits, as ratios to a peer that is timed in turn with it.

    python benchmarks/gate_speed.py --clones 'DIR/{owner}/{name}' [--commits 24] [MEASURE...]

Clones may be bare. They are only read, and nothing in them is run.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from prgate.checks.static.sast.pattern_rules import standalone_rules
from prgate.checks.static.sast.sources import LANGUAGES
from prgate.code.files import language_of
from prgate.system.process import find_program

SAMPLE = Path(__file__).parent / "corpus/sample.tsv"
SCANNED = {*LANGUAGES, "typescript"}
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


def write_peer_rules(path: Path) -> None:
    """What a user of Semgrep alone would run: our pattern rules."""
    rules = [rule for language in LANGUAGES for rule in standalone_rules(language)]
    path.write_text(json.dumps({"rules": rules}))


def checkouts(clones: str, wanted: int, scratch: Path) -> Iterator[Path]:
    """Commits spread evenly over those of the sample that change code in a language with rules."""
    rows = []
    for row in csv.DictReader(SAMPLE.read_text().splitlines(), delimiter="\t"):
        owner, name = row["repo"].split("/")
        clone, commit = Path(clones.format(owner=owner, name=name)).resolve(), row["commit"]
        if SCANNED & set(map(language_of, git(clone, "diff", "--name-only", f"{commit}^", commit).split("\n"))):
            rows.append((clone, commit))
    for index in range(wanted):
        clone, commit = rows[index * len(rows) // wanted]
        git(scratch, "clone", "--shared", "--no-checkout", str(clone), str(index))
        git(scratch / str(index), "checkout", "--detach", commit)
        yield scratch / str(index)


def tenfold(repo: Path) -> tuple[str, str]:
    """The same change, with nine untouched copies of the base beside it."""
    base = git(repo, "rev-parse", "HEAD^^{tree}")
    copies = "".join(f"040000 tree {base}\tcopy_{number}\n" for number in range(9))
    before, after = (
        git(repo, "mktree", "--missing", stdin=f"{copies}{git(repo, 'ls-tree', end)}\n") for end in ("HEAD^", "HEAD")
    )
    parent = git(repo, "commit-tree", "-m", "Before", before)
    return parent, git(repo, "commit-tree", "-m", "After", "-p", parent, after)


def on_commits(arguments: argparse.Namespace, scratch: Path) -> None:
    write_peer_rules(scratch / "rules.json")
    semgrep = [find_program("semgrep"), "scan", "--metrics=off", "--disable-version-check", "--json"]
    semgrep += ["-c", str(scratch / "rules.json"), "--baseline-commit"]
    seconds: dict[str, list[float]] = {}
    for number, repo in enumerate(checkouts(arguments.clones, arguments.commits, scratch)):
        base = git(repo, "rev-parse", "HEAD^")
        empty = str(scratch / f"home-{number}")
        gate(repo, base, "HEAD")
        costs = {
            "semgrep": timed(*semgrep, base, cwd=repo),
            "semgrep --experimental": timed(*semgrep, base, "--experimental", cwd=repo),
            "gate": gate(repo, base, "HEAD", "--no-cache"),
            "cold": gate(repo, base, "HEAD", "--no-cache", HOME=empty, XDG_CACHE_HOME=empty, PRGATE_CACHE_DIR=empty),
            "cached": gate(repo, base, "HEAD"),
            "larger repository": gate(repo, *tenfold(repo), "--no-cache"),
        }
        print(
            git(repo, "rev-parse", "--short", "HEAD"),
            *(f"{cost.seconds:.2f}" for cost in costs.values()),
            file=sys.stderr,
        )
        for name, cost in costs.items():
            seconds.setdefault(name, []).append(cost.seconds)
    took = {name: median(times) for name, times in seconds.items()}
    for ours in ("gate", "cold", "cached"):
        report(ours, took[ours], "semgrep", took["semgrep"])
    report("gate", took["gate"], "semgrep --experimental", took["semgrep --experimental"])
    report("larger repository", took["larger repository"], "gate", took["gate"])


def module(number: int, is_changed: bool) -> str:
    functions = [f"def step_{number}_{n}(items):\n    return [item + {n} for item in items]\n\n\n" for n in range(10)]
    added = f"def load_{number}(name):\n    with open(name) as file:\n        return json.load(file)\n"
    return "import json\n\n\n" + "".join(functions) + (added if is_changed else "")


def on_large_changes(arguments: argparse.Namespace, scratch: Path) -> None:
    costs = {}
    for files in (300, 3000):
        repo = scratch / f"files-{files}"
        git(scratch, "init", repo.name)
        for is_changed in (False, True):
            for number in range(files):
                path = repo / f"shop/part_{number // 100}/module_{number}.py"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(module(number, is_changed))
            git(repo, "add", "--all")
            git(repo, "commit", "-m", "Write the modules")
        costs[files] = gate(repo, "HEAD^", "HEAD", "--no-cache")
    report("3,000 files", costs[3000].seconds, "300 files", costs[300].seconds)
    print(f"3,000 files: {costs[3000].megabytes:.0f} MB in the largest process")


def on_start(arguments: argparse.Namespace, scratch: Path) -> None:
    commands = {"--help": (find_program("prgate"), "--help"), "python -c pass": (sys.executable, "-c", "pass")}
    rounds = [[timed(*command, cwd=scratch).seconds for command in commands.values()] for _ in range(41)]
    ours, peer = map(median, zip(*rounds, strict=True))
    report("--help", ours, "python -c pass", peer)


def report(name: str, seconds: float, peer: str, peer_seconds: float) -> None:
    print(f"{name}: {seconds:.3f} s; {peer}: {peer_seconds:.3f} s; ratio {seconds / peer_seconds:.2f}", flush=True)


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
