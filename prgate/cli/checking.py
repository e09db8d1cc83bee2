"""What `prgate check` does once its arguments are read."""

import argparse
import sys
from pathlib import Path

from prgate.cli.terminal import progress_line, show, wants_colour
from prgate.engine import gate
from prgate.engine.inspect import Options, Progress
from prgate.engine.redaction import redacted_text
from prgate.engine.snapshot import read_snapshot
from prgate.model import limits
from prgate.model.check import Execution
from prgate.model.errors import PrgateError
from prgate.model.verdict import Verdict
from prgate.report import render
from prgate.report.json_report import render_error
from prgate.system.text import read_text, write_text

_NOTHING_CHANGED = "prgate: nothing differs from the base, so nothing was examined: try `--base HEAD~`"


def run_check(arguments: argparse.Namespace) -> int:
    try:
        with progress_line() as progress:
            verdict = _verdict(arguments, _options(arguments, progress))
    except PrgateError as error:
        if arguments.format == "json" and not arguments.output:
            show(render_error(redacted_text(str(error))))
        raise
    if arguments.output:
        write_text(Path(arguments.output), "report", render(verdict, arguments.format))
        print(f"prgate: {verdict.state}; the report is in {arguments.output}", file=sys.stderr)
    else:
        show(render(verdict, arguments.format, colour=wants_colour(sys.stdout)))
    if not verdict.size.files and verdict.base == verdict.head and arguments.format == "text":
        print(_NOTHING_CHANGED, file=sys.stderr)
    return verdict.exit_status


def named_checks(only: list[str] | None) -> list[str] | None:
    names = [name.strip() for given in only or () for name in given.split(",") if name.strip()]
    if only and not names:
        raise PrgateError("--only needs the name of a check")
    return names or None


def _options(arguments: argparse.Namespace, progress: Progress | None) -> Options:
    if arguments.python and not arguments.run_tests:
        raise PrgateError("--python needs --run-tests")
    execution = Execution(arguments.python) if arguments.run_tests else None
    return Options(
        named_checks(arguments.only),
        cache=not arguments.no_cache,
        execution=execution,
        progress=progress,
        diff=arguments.format == "html",
    )


def _verdict(arguments: argparse.Namespace, options: Options) -> Verdict:
    description = None
    if arguments.description:
        description = read_text(Path(arguments.description), "description", limits.DESCRIPTION_BYTES)
    if arguments.pr:
        from prgate.cli.pull_check import check_pull

        return check_pull(arguments, options, description)
    if arguments.save_pull:
        raise PrgateError("--save-pull needs --pr")
    pull = read_snapshot(Path(arguments.pull)) if arguments.pull else None
    return gate.check(
        Path(arguments.repo),
        arguments.base or (pull.base if pull else None),
        arguments.head or (pull.head if pull else None),
        options,
        policy_file=Path(arguments.policy) if arguments.policy else None,
        pull=pull,
        description=description,
    )
