"""What a step can read from the Actions runner, and the ways in which it answers."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from prgate.model.errors import PrgateError
from prgate.model.finding import Finding, Severity
from prgate.model.limits import MEGABYTE
from prgate.report.escaping import printable
from prgate.system.text import read_text

SUMMARY_BYTES = MEGABYTE
ANNOTATIONS_PER_LEVEL = 10

_EVENT_BYTES = 25 * MEGABYTE
_MESSAGE_CHARACTERS = 4000
_LEVELS = {Severity.BLOCK: "error", Severity.REVIEW: "warning", Severity.WARN: "notice"}


def require(*names: str) -> list[str]:
    if missing := [name for name in names if not os.environ.get(name, "").strip()]:
        raise PrgateError(f"`prgate action` runs in a GitHub Actions job, and here lacks {', '.join(missing)}")
    return [os.environ[name].strip() for name in names]


def event() -> tuple[str, dict[str, Any]]:
    name, path = require("GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH")
    try:
        payload = json.loads(read_text(Path(path), "the event", _EVENT_BYTES))
    except (ValueError, RecursionError) as error:
        raise PrgateError(f"the event in {path} is not JSON: {error}") from error
    if not isinstance(payload, dict):
        raise PrgateError(f"the event in {path} is not a JSON object")
    return name, payload


def _inert(line: str) -> str:
    # The runner also obeys the old form, ##[command], anywhere in a line.
    return printable(line).replace("##[", "## [")


def _escaped(text: str) -> str:
    return "%0A".join(_inert(line).replace("%", "%25") for line in text.split("\n"))


def say(text: str) -> None:
    """A line in the log that the runner cannot take for a command."""
    print(f"prgate: {_inert(text)}", flush=True)


def command(name: str, message: str, **properties: object) -> None:
    values = {key: _escaped(str(value)) for key, value in properties.items() if value is not None}
    listed = ",".join(f"{key}={value.replace(':', '%3A').replace(',', '%2C')}" for key, value in values.items())
    print(f"::{name}{' ' if listed else ''}{listed}::{_escaped(message[:_MESSAGE_CHARACTERS])}", flush=True)


def annotate(findings: Iterable[Finding]) -> int:
    """Returns how many were left out, since GitHub drops the excess without a word."""
    counts: Counter[Severity] = Counter()
    for finding in findings:
        counts[finding.severity] += 1
        if counts[finding.severity] <= ANNOTATIONS_PER_LEVEL:
            title = f"{finding.requirement} ({finding.id})"
            message = f"{finding.message}\n{finding.fix}".strip()
            command(_LEVELS[finding.severity], message, title=title, file=finding.path, line=finding.line)
    return sum(max(count - ANNOTATIONS_PER_LEVEL, 0) for count in counts.values())


def set_outputs(**values: object) -> None:
    """The values are ours, and hold no line break."""
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))


def summarise(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)


def output_folder() -> Path:
    """Outside the workspace, and emptied by the runner when the job ends."""
    return Path(tempfile.mkdtemp(prefix="prgate-", dir=os.environ.get("RUNNER_TEMP")))
