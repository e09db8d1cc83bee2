"""What `prgate replay` does once its arguments are read."""

import argparse
import contextlib
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from prgate.cli.checking import named_checks
from prgate.cli.terminal import is_terminal, show, wants_colour
from prgate.engine.inspect import Options, Progress
from prgate.engine.replay import replay
from prgate.model.errors import PrgateError
from prgate.model.replay import Replay
from prgate.report.replay_report import render_replay
from prgate.system.git.repository import Repository
from prgate.system.text import write_text

_FORMATS = {".html": "html", ".htm": "html", ".json": "json"}


def run_replay(arguments: argparse.Namespace) -> int:
    output = Path(arguments.output) if arguments.output else None
    if arguments.last < 1:
        raise PrgateError("--last must be at least 1")
    # Now, rather than after minutes of work.
    if output and (output.is_dir() or not output.parent.is_dir()):
        problem = "it is a folder" if output.is_dir() else f"there is no folder {output.parent}"
        raise PrgateError(f"cannot write the report to {output}: {problem}")
    format = arguments.format or _FORMATS.get(output.suffix.lower() if output else "", "text")
    options = Options(named_checks(arguments.only), cache=not arguments.no_cache, diff=format == "html")
    with _progress_bar() as progress:
        result = replay(
            Path(arguments.repo),
            arguments.base,
            arguments.last,
            options,
            policy_file=Path(arguments.policy) if arguments.policy else None,
            progress=progress,
        )
    result = _with_its_name(result, Repository.at(Path(arguments.repo)))
    if output:
        write_text(output, "report", render_replay(result, format))
    width = shutil.get_terminal_size((120, 24)).columns
    show(render_replay(result, "text" if output else format, colour=wants_colour(sys.stdout), width=width))
    if output:
        print(f"prgate: the report is in {output}", file=sys.stderr)
    return 0


def _with_its_name(result: Replay, repository: Repository) -> Replay:
    """In a fork's clone, the history is that of `upstream`."""
    from prgate.github.locating import parse_clone_url

    for remote in ("upstream", "origin"):
        if found := parse_clone_url(repository.ask("remote", "get-url", remote) or ""):
            server, name = found
            return replace(result, repository=name, url=f"{server}/{name}")
    return replace(result, repository=(repository.checkout or repository.common_dir).name.removesuffix(".git"))


@contextlib.contextmanager
def _progress_bar() -> Iterator[Progress | None]:
    if not is_terminal(sys.stderr):
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = ("Replaying {task.description}", progress.BarColumn(), progress.MofNCompleteColumn())
    with progress.Progress(
        *columns, progress.TimeRemainingColumn(), console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total, commit: bar.update(task, completed=done, total=total, description=commit)
