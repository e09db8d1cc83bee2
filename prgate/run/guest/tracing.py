"""Records which test runs which changed line, in threads and child processes too."""

from __future__ import annotations

import builtins
import json
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

AT_IMPORT = "import"
NOTE = "__prgate_note__"
"""The name under which any code can note a line."""

_label = [os.environ.get("PRGATE_TRACE_LABEL", AT_IMPORT)]


def label(text: str) -> str:
    """Credits the lines that run from now on to `text`. Returns the label that it replaces."""
    previous = _label[0]
    _label[0] = os.environ["PRGATE_TRACE_LABEL"] = text
    return previous


def wanted_lines() -> dict[str, set[int]]:
    wanted = json.loads(Path(os.environ["PRGATE_TRACE"], "wanted").read_text())
    return {file: set(lines) for file, lines in wanted.items()}


def open_log() -> Callable[[str, int], None]:
    log = os.open(Path(os.environ["PRGATE_TRACE"], "hits"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    seen: set[tuple[str, str, int]] = set()
    # A test may patch either.
    write, encode = os.write, json.JSONEncoder().encode

    def note(file: str, line: int) -> None:
        hit = _label[0], file, line
        if hit not in seen:
            seen.add(hit)
            # At once, because a child process may never exit in good order.
            write(log, encode(hit).encode() + b"\n")

    setattr(builtins, NOTE, note)
    return note


def read_log(folder: Path) -> dict[str, set[tuple[str, int]]]:
    """The files and lines under each label."""
    lines: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for hit in (folder / "hits").read_text().splitlines():
        try:
            name, file, line = json.loads(hit)
        except ValueError:
            continue  # A process that is killed leaves half a line.
        lines[name].add((file, line))
    return lines


def start() -> None:
    wanted, note = wanted_lines(), open_log()
    tracers: dict[str, Any] = {}

    def tracer_for(file: str) -> Callable[[Any, str, Any], Any]:
        lines = wanted[file]

        def on_line(frame: Any, event: str, argument: Any) -> Any:
            if frame.f_lineno in lines and event == "line":
                note(file, frame.f_lineno)
            return on_line

        return on_line

    def on_call(frame: Any, event: str, argument: Any) -> Any:
        name = frame.f_code.co_filename
        if name not in tracers:
            file = os.path.realpath(name)
            tracers[name] = tracer_for(file) if file in wanted else None
        return tracers[name]

    threading.settrace(on_call)
    sys.settrace(on_call)


def stop() -> None:
    threading.settrace(None)
    sys.settrace(None)
