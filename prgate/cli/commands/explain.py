"""Explain a requirement or a check, as this repository's policy has it."""

import argparse

HELP = "explain a requirement or a check"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="such as sql-parameters or sast")
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository whose policy applies")
    parser.add_argument("--policy", metavar="FILE", help="use this policy instead")


def run(arguments: argparse.Namespace) -> int:
    import re
    from pathlib import Path

    from prgate.checks import all_checks
    from prgate.cli.terminal import show
    from prgate.engine.local_policy import local_policy
    from prgate.model.errors import PrgateError
    from prgate.report.escaping import printable_lines
    from prgate.report.explanation import explain

    policy = local_policy(Path(arguments.repo), Path(arguments.policy) if arguments.policy else None)
    if re.fullmatch(r"[0-9a-f]{10}", arguments.id) and not policy.requirement(arguments.id):
        raise PrgateError("that is a finding's id: give its requirement, which the report has in square brackets")
    show("\n".join(printable_lines(explain(arguments.id, policy, all_checks()))) + "\n")
    return 0
