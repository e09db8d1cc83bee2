"""Judge a change: by default the working tree, untracked files included, against the default branch."""

import argparse

HELP = "judge a change, its description and its people"


def configure(parser: argparse.ArgumentParser) -> None:
    change = parser.add_argument_group("the change")
    change.add_argument("--repo", default=".", metavar="DIR", help="the repository, which may be bare")
    change.add_argument("--base", metavar="REF", help="the branch to merge into (default: the default branch)")
    change.add_argument("--head", metavar="REF", help="the commit to judge (default: the working tree)")
    change.add_argument("--description", metavar="FILE", help="also judge a draft description; - reads standard input")
    change.add_argument("--pull", metavar="FILE", help="also judge people and approvals, from a snapshot")
    change.add_argument("--pr", metavar="NUMBER_OR_URL", help="judge a pull request on GitHub, as the gate does")
    change.add_argument("--save-pull", metavar="FILE", help="with --pr, save the snapshot for --pull")
    checks = parser.add_argument_group("the checks")
    checks.add_argument("--run-tests", action="store_true", help="also run the change's code: the dynamic checks")
    checks.add_argument("--python", metavar="PATH", help="the project's interpreter, for --run-tests")
    checks.add_argument("--policy", metavar="FILE", help="use this policy, not the base branch's")
    checks.add_argument("--only", metavar="CHECK,...", action="append", help="run only these checks")
    checks.add_argument("--no-cache", action="store_true", help="neither read nor keep earlier results")
    report = parser.add_argument_group("the report")
    report.add_argument("--format", choices=("text", "json", "sarif", "markdown", "html"), default="text")
    report.add_argument("--output", metavar="FILE", help="write it here, not to standard output")


def run(arguments: argparse.Namespace) -> int:
    from prgate.cli.checking import run_check

    return run_check(arguments)
