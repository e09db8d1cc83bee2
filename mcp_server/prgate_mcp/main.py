"""Serve a repository's rules, and the gate's answer, to coding agents over MCP."""

import argparse
import ipaddress
import os
import signal
import sys
from pathlib import Path

from prgate import __version__, engine
from prgate.cli.main import explain_failure
from prgate.model.errors import PrgateError

_TOKEN = "PRGATE_MCP_TOKEN"


def build_parser() -> argparse.ArgumentParser:
    epilog = f"With {_TOKEN} set, HTTP clients must send it as a bearer token. Any host but loopback needs it."
    parser = argparse.ArgumentParser(prog="prgate-mcp", description=__doc__, epilog=epilog, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"prgate-mcp {__version__}")
    parser.add_argument("--repo", default=".", metavar="DIR", help="the repository")
    parser.add_argument("--base", metavar="REF", help="the branch to merge into (default: the default branch)")
    parser.add_argument("--run-tests", action="store_true", help="let the tools run the change's code")
    parser.add_argument("--python", metavar="PATH", help="the project's interpreter, for --run-tests")
    parser.add_argument("--transport", choices=("stdio", "http"), default="stdio", help="http is streamable HTTP")
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help="the port to listen on; 0 picks a free one (default: 8765)")
    return parser


def main(argv: list[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    try:
        token = os.environ.pop(_TOKEN, "").strip() or None
        _refuse_bad_usage(arguments, token)
        _serve(arguments, token)
    except Exception as error:
        if os.environ.get("PRGATE_DEBUG"):
            raise
        print(f"prgate-mcp: error: {explain_failure(error)}", file=sys.stderr)
        return 2
    return 0


def _refuse_bad_usage(arguments: argparse.Namespace, token: str | None) -> None:
    if arguments.python and not arguments.run_tests:
        raise PrgateError("--python needs --run-tests")
    if arguments.transport != "http" and (arguments.host is not None or arguments.port is not None):
        raise PrgateError("--host and --port need --transport http")
    if arguments.host is not None and not _is_loopback(arguments.host) and not token:
        raise PrgateError(f"listening on {arguments.host!r}, which is not loopback, needs a bearer token: set {_TOKEN}")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _serve(arguments: argparse.Namespace, token: str | None) -> None:
    import asyncio

    from prgate.model.check import Execution
    from prgate_mcp.server import Calls, build_server
    from prgate_mcp.tools import Tools
    from prgate_mcp.transports import serve_http, serve_stdio

    engine.uses_workers = True
    execution = Execution(arguments.python) if arguments.run_tests else None
    calls = Calls()
    server = build_server(Tools(Path(arguments.repo).resolve(), arguments.base, execution), calls)

    def stop(number: int, frame: object) -> None:
        calls.stop()
        # An ordinary exit would wait for the thread that reads standard input.
        os._exit(128 + number)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, stop)
    if arguments.transport == "http":
        port = 8765 if arguments.port is None else arguments.port
        asyncio.run(serve_http(server, arguments.host or "127.0.0.1", port, token))
    else:
        asyncio.run(serve_stdio(server))
