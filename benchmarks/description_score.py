"""Scores the checks on descriptions, using merged pull requests of agents whose squash commits kept their text.

Each commit is judged with its own description, which should pass, and with that of the next commit of its repository,
which `claims` should notice. Nothing in the clones is run.
"""

import argparse
import csv
import subprocess
from itertools import groupby
from pathlib import Path

from prgate.engine.gate import check
from prgate.engine.inspect import Options
from prgate.model.finding import Finding, Severity


def objections(clone: Path, commit: str, described: str, checks: list[str]) -> tuple[Finding, ...]:
    body = subprocess.check_output(["git", "-C", clone, "log", "-1", "--format=%b", described]).decode(errors="replace")
    verdict = check(clone, f"{commit}^", commit, Options(only=checks), description=body)
    return verdict.open_findings(Severity.BLOCK, Severity.REVIEW)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", required=True, help="a path with {owner} and {name} in it")
    parser.add_argument("table", type=Path, help="a table in benchmarks/corpus")
    arguments = parser.parse_args()
    rows = list(csv.DictReader(arguments.table.read_text().splitlines(), delimiter="\t"))
    refused = noticed = unproven = 0
    for repo, group in groupby(rows, key=lambda row: row["repo"]):
        owner, name = repo.split("/")
        clone, commits = Path(arguments.clones.format(owner=owner, name=name)), [row["commit"] for row in group]
        for commit, other in zip(commits, commits[1:] + commits[:1], strict=True):
            found = objections(clone, commit, commit, ["rationale", "claims", "evidence"])
            unproven += any(finding.check == "evidence" for finding in found)
            if own := [finding for finding in found if finding.check != "evidence"]:
                refused += 1
                print(f"{repo}@{commit[:8]} {own[0].check}: {own[0].message}")
            noticed += bool(objections(clone, commit, other, ["claims"]))
    print(f"{len(rows)} descriptions: {refused} of their own refused, {noticed} swapped ones noticed")
    print(f"`evidence` objects to {unproven}")


if __name__ == "__main__":
    main()
