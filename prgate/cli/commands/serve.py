"""Run the GitHub App: its webhook, its pages and a worker. Its settings come from the environment (docs/app.md)."""

import argparse

from prgate.model.errors import PrgateError

HELP = "run the GitHub App"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--setup", action="store_true", help="register the App with GitHub and write prgate.env")
    instead.add_argument("--export", action="store_true", help="print the record of verdicts as JSON Lines")
    parser.add_argument("--org", metavar="NAME", help="with --setup: the organisation that will own the App")


def run(arguments: argparse.Namespace) -> int:
    from prgate.app.extra import require_extra

    if arguments.org and not arguments.setup:
        raise PrgateError("--org goes with --setup")
    require_extra()
    from prgate.app import registration, service

    if arguments.setup:
        registration.set_up(arguments.host, arguments.port, arguments.org)
    elif arguments.export:
        service.export()
    else:
        service.serve(arguments.host, arguments.port)
    return 0
