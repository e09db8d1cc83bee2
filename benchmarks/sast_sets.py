"""Score prgate, and Bandit beside it, on one public vulnerability benchmark.

    python benchmarks/sast_sets.py SETNAME CHECKOUT_DIR

The set's cases become one commit in a temporary repository, which `prgate check --only sast` judges.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sast_cases import SETS, Corpus, InputError, lay, load
from sast_score import Finding, report


def commit_cases(corpus: Corpus, folder: Path) -> None:
    lay(corpus, folder)
    git = ["git", "-C", str(folder), "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for command in ("init -q", "commit -q --allow-empty -m Start", "add -A -f", "commit -q -m Cases"):
        subprocess.run([*git, *command.split()], check=True)


def tagged_cwes(item: dict[str, Any]) -> set[int]:
    return {int(number) for number in re.findall(r"(?i)\bcwe-(\d+)", json.dumps(item.get("properties", {})))}


def read_sarif(sarif: Path) -> Iterator[Finding]:
    (run,) = json.loads(sarif.read_text())["runs"]
    rules = {rule["id"]: tagged_cwes(rule) for rule in run["tool"]["driver"]["rules"]}
    for result in run["results"]:
        path = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        yield Finding(path, frozenset(rules[result["ruleId"]] | tagged_cwes(result)))


def prgate_findings(folder: Path) -> set[Finding]:
    sarif = folder.parent / "prgate.sarif"
    options = ["--repo", folder, "--base", "HEAD^", "--head", "HEAD", "--only", "sast", "--no-cache"]
    command = [Path(sys.executable).with_name("prgate"), "check", *options, "--format", "sarif", "--output", sarif]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode not in (0, 1):
        sys.exit("prgate could not finish")
    return set(read_sarif(sarif))


def bandit_findings(python: str, folder: Path) -> tuple[set[Finding], int]:
    """With the number of files that it could not parse."""
    command = [python, "-m", "bandit", "-q", "-r", "-f", "json", "--exit-zero", "."]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    scan = json.loads(output[output.index("{") :])
    found = {
        Finding(result["filename"].removeprefix("./"), frozenset({result["issue_cwe"]["id"]}))
        for result in scan["results"]
    }
    return found, len(scan["errors"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", choices=SETS)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--bandit-python", default=sys.executable, help="Bandit reads only this Python's syntax")
    arguments = parser.parse_args()
    try:
        corpus = load(arguments.set, arguments.checkout)
    except (InputError, OSError) as error:
        parser.error(str(error))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "cases")
        commit_cases(corpus, folder)
        print(report(f"prgate on {arguments.set}", corpus, prgate_findings(folder)))
        if any(path.endswith(".py") for path in corpus.files):
            found, unread = bandit_findings(arguments.bandit_python, folder)
            print(report(f"Bandit on {arguments.set}", corpus, found).splitlines()[-1])
            print(f"Bandit could not parse {unread} files")


if __name__ == "__main__":
    main()
