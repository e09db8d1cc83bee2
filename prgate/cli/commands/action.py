"""Handle the event of a GitHub Actions job. action.yml runs this; its settings come from the environment."""

import argparse

HELP = "run as a step of a GitHub Actions job"


def configure(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> int:
    from prgate.action.main import run_action

    return run_action()
