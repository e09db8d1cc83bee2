"""Records which test runs which changed line, in threads and child processes too."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

AT_IMPORT = "import"

_label = [os.environ.get("PRGATE_TRACE_LABEL", AT_IMPORT)]


def label(text: str) -> str:
    """Credits the lines that run from now on to `text`. Returns the label that it replaces."""
    previous = _label[0]
    _label[0] = os.environ["PRGATE_TRACE_LABEL"] = text
    return previous


def start() -> None:
    folder = Path(os.environ["PRGATE_TRACE"])
    wanted = {file: set(lines) for file, lines in json.loads((folder / "wanted").read_text()).items()}
    log = os.open(folder / "hits", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    seen: set[tuple[str, str, int]] = set()
    tracers: dict[str, Any] = {}

    def tracer_for(file: str) -> Callable[[Any, str, Any], Any]:
        lines = wanted[file]

        def on_line(frame: Any, event: str, argument: Any) -> Any:
            if frame.f_lineno in lines and event == "line" and (hit := (_label[0], file, frame.f_lineno)) not in seen:
                seen.add(hit)
                # At once, because a child process may never exit in good order.
                os.write(log, json.dumps(hit).encode() + b"\n")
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
