"""Show what the gate would have said of the changes already merged, before you enforce it. None of their code runs."""

import argparse

HELP = "run the gate over merged history"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--last", type=int, default=50, metavar="N", help="how many merged changes (default: 50)")
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository, which may be bare")
    parser.add_argument(
        "--base", metavar="REF", help="the branch that they were merged into (default: the default branch)"
    )
    parser.add_argument("--policy", metavar="FILE", help="use this policy, not the one at the branch's tip")
    parser.add_argument("--only", metavar="CHECK,...", action="append", help="run only these checks")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor keep earlier results")
    parser.add_argument(
        "--format", choices=("text", "html", "json"), help="default: by the suffix of --output, or text"
    )
    parser.add_argument("--output", metavar="FILE", help="write the report here, and still print the tables")


def run(arguments: argparse.Namespace) -> int:
    from prgate.cli.replaying import run_replay

    return run_replay(arguments)
