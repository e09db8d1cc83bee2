"""Share the GitHub App's work through PostgreSQL. It takes the same settings as `prgate serve`."""

import argparse

HELP = "add a worker to the GitHub App"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, help="answer health checks and Prometheus here (default: nowhere)")


def run(arguments: argparse.Namespace) -> int:
    from prgate.app.extra import require_extra

    require_extra()
    from prgate.app.service import serve

    serve(arguments.host, arguments.port, only_work=True)
    return 0
