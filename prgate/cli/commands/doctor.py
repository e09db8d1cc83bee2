"""Check git, the policy, the scanners, the sandbox, the workflows and GitHub. Exits 1 if anything is broken."""

import argparse

HELP = "check that the gate is set up and alive"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository")


def run(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from prgate.cli.onboarding.doctor import run_doctor

    return run_doctor(Path(arguments.repo))
