"""Finds the command, runs it, and turns whatever goes wrong into one message and exit status 2."""

import argparse
import atexit
import gc
import importlib
import os
import sys

from prgate import __version__, engine
from prgate.cli import commands
from prgate.model.errors import PrgateError

_ERROR = 2
# As a shell reports SIGINT and SIGPIPE.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def command_names() -> list[str]:
    # Not pkgutil or pathlib, which would double the time that a hook takes to start.
    files = os.listdir(commands.__path__[0])  # noqa: PTH208
    return sorted(name.removesuffix(".py") for name in files if name.endswith(".py") and name[0] != "_")


def build_parser(names: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="prgate",
        description="A gate for pull requests written by coding agents.",
        epilog="Exit status: 0 pass, 1 fail, 2 error, 3 pending.",
    )
    parser.add_argument("--version", action="version", version=f"prgate {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        subparser = subparsers.add_parser(name, help=module.HELP, description=module.__doc__, allow_abbrev=False)
        module.configure(subparser)
        subparser.set_defaults(command=module.run)
    return parser


def _collect_rarely() -> None:
    """Modules and syntax trees last until the end, so searching them for garbage only slows a short run."""
    gc.set_threshold(100_000, 2, 2)
    atexit.register(gc.freeze)


def main(argv: list[str] | None = None) -> int:
    if argv is None:
        argv = sys.argv[1:]
        _collect_rarely()
        engine.uses_workers = True
    names = command_names()
    arguments = build_parser(argv[:1] if argv and argv[0] in names else names).parse_args(argv or ["--help"])
    try:
        status: int = arguments.command(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
    except Exception as error:
        if os.environ.get("PRGATE_DEBUG"):
            raise
        print(f"prgate: error: {explain_failure(error)}", file=sys.stderr)
        return _ERROR
    return status


def explain_failure(error: Exception) -> str:
    from prgate.engine.redaction import redacted_text
    from prgate.report.escaping import printable

    if isinstance(error, MemoryError):
        return "prgate ran out of memory"
    said = printable(redacted_text(str(error)))
    if isinstance(error, PrgateError | OSError):
        return said
    return f"this is a bug in prgate ({type(error).__name__}: {said}); PRGATE_DEBUG=1 shows where"
