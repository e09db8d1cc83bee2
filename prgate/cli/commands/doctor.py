"""Check git, the policy, the scanners, the sandbox, the workflows and GitHub. Exits 1 if anything is broken."""

import argparse

HELP = "check that the gate is set up and alive"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    parser.add_argument("--try-tests", action="store_true", help="also run the policy's setup, and a few of the tests")


def run(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from prgate.cli.onboarding.doctor import run_doctor

    return run_doctor(Path(arguments.repo), tries_tests=arguments.try_tests)
