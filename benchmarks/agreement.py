"""Show on real commits that a scanner's optimisations lose nothing.

    python benchmarks/agreement.py --clones 'DIR/{owner}/{name}' {sast,secrets} TABLE.tsv

Each commit of the table (columns `repo` and `commit`) is scanned as usual, then with no short cuts.
Where the table has a column `cwe`, each is a fix, and is undone so that the change brings the flaw in.
"""

import argparse
import contextlib
import csv
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from cve_score import git, reverse

from prgate.checks.static import secrets
from prgate.checks.static.sast.inspection import inspect
from prgate.engine.rulebook import policy_for
from prgate.model.change import Change
from prgate.model.check import CheckContext, Shared
from prgate.model.finding import Result
from prgate.system.git.change import open_change


def scan(check: str, context: CheckContext, short_cuts: bool) -> Result:
    if check == "sast":
        return inspect(context, is_quick=short_cuts)
    screen = secrets.could_hold_credential if short_cuts else lambda text: True
    with patch.object(secrets, "could_hold_credential", screen):
        return secrets.run(context)


@contextlib.contextmanager
def change_of(row: dict[str, str], clone: Path) -> Iterator[Change]:
    with tempfile.TemporaryDirectory() as repo:
        git(repo, "clone", "-q", "--shared", "--bare", str(clone.resolve()), ".")
        head = reverse(repo, row["commit"], row["paths"].split(",")) if "cwe" in row else row["commit"]
        with open_change(Path(repo), f"{head}^", head) as change:
            yield change


def both_ways(check: str, row: dict[str, str], clone: Path) -> list[set[tuple[object, ...]]]:
    with change_of(row, clone) as change:
        policy = policy_for(change, None)
        context = CheckContext(change, policy, policy.enforcements(check), Shared())
        results = (scan(check, context, short_cuts) for short_cuts in (True, False))
        return [{(one.path, one.line, one.rule, one.severity.value) for one in result.findings} for result in results]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clones", required=True, help="a path with {owner} and {name} in it")
    parser.add_argument("check", choices=("sast", "secrets"))
    parser.add_argument("table", type=Path)
    arguments = parser.parse_args()
    rows = list(csv.DictReader(arguments.table.read_text().splitlines(), delimiter="\t"))
    findings = differences = 0
    for row in rows:
        owner, name = row["repo"].split("/")
        clone = Path(arguments.clones.format(owner=owner, name=name))
        usual, whole = both_ways(arguments.check, row, clone)
        findings += len(usual)
        differences += len(usual ^ whole)
        for finding in usual ^ whole:
            print(f"{row['repo']}@{row['commit'][:8]} only {'as usual' if finding in usual else 'whole'}:", *finding)
    print(f"{len(rows)} commits, {findings} findings, {differences} differences")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
