"""What the map adds to the CPU time of the static gate, on real commits and with no cache.

python benchmarks/map_cost.py --clones 'clones/{owner}/{name}' TABLE.tsv [--every N]
"""

import argparse
import csv
import subprocess
import sys
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median

from prgate.checks import all_checks
from prgate.model.finding import Stage


def cpu_seconds(clone, commit, checks):
    change = ["--repo", clone, "--base", f"{commit}~", "--head", commit]
    command = [sys.executable, "-m", "prgate", "check", *change, "--no-cache", "--only", ",".join(checks)]
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    subprocess.run(command, capture_output=True, check=False)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="with the columns repo and commit")
    parser.add_argument("--clones", required=True, help="where each repository is, with {owner} and {name}")
    parser.add_argument("--every", type=int, default=1, help="take only every so many commits")
    arguments = parser.parse_args()
    with arguments.table.open() as rows:
        commits = list(dict.fromkeys((row["repo"], row["commit"]) for row in csv.DictReader(rows, delimiter="\t")))
    static = [check.id for check in all_checks() if check.stage is Stage.STATIC]
    times = []
    for repository, commit in commits[:: arguments.every]:
        owner, name = repository.split("/")
        clone = arguments.clones.format(owner=owner, name=name)
        times.append((cpu_seconds(clone, commit, static), cpu_seconds(clone, commit, [*static, "map"])))
        print(f"{repository} {commit[:8]}: {times[-1][0]:.2f} s without the map, {times[-1][1]:.2f} s with it")
    without, with_map = map(sum, zip(*times, strict=True))
    print(f"{len(times)} commits: {with_map / without:.2f} times the CPU in all")
    print(f"median added: {median(after - before for before, after in times):.2f} s")


if __name__ == "__main__":
    main()
