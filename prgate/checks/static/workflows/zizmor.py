"""Runs zizmor, offline, on copies of workflows and actions."""

import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from prgate.model.errors import PrgateError
from prgate.system import process

_FLAGS = (
    "--offline",
    "--pedantic",
    "--no-config",
    "--no-ignores",
    "--strict-collection",
    "--no-exit-codes",
    "--format=json-v1",
    "-q",
)
_UNREADABLE = re.compile(rb"failed to load|failed on file:")
_SECONDS = 120


@dataclass(frozen=True)
class Audit:
    """One of zizmor's findings."""

    name: str
    description: str
    annotation: str
    severity: str
    confidence: str
    line: int
    flagged: str
    route: tuple[str, ...]
    """The keys that lead to it, without places in lists."""


@lru_cache(maxsize=4)
def audit(files: tuple[tuple[str, str], ...]) -> Sequence[list[Audit] | None]:
    """The findings for each path and text; None for a file that zizmor cannot read."""
    with tempfile.TemporaryDirectory(prefix="prgate-zizmor-") as folder:
        # Staged under names of our own, so that none can be taken for a flag or leave the folder.
        names = [
            f"{index}/.github/workflows/workflow.yml" if is_workflow(path) else f"{index}/action.yml"
            for index, (path, _) in enumerate(files)
        ]
        for name, (_, text) in zip(names, files, strict=True):
            Path(folder, name).parent.mkdir(parents=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        found = _audit(names, folder)
    return [found.get(name) for name in names]


def is_workflow(path: str) -> bool:
    folder, _, name = path.lower().rpartition("/")
    return folder == ".github/workflows" and name.endswith((".yml", ".yaml"))


def _audit(names: list[str], folder: str) -> dict[str, list[Audit]]:
    """One file that does not parse fails the whole run, so the list is halved until it is found."""
    command = [process.find_program("zizmor"), *_FLAGS, "--", *names]
    done = process.run(command, env=process.cleared_environment(folder), cwd=folder, seconds=_SECONDS)
    if done.returncode and not _UNREADABLE.search(done.stderr):
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise PrgateError(f"zizmor stopped with status {done.returncode}: {complaint or 'no message'}")
    if done.returncode:
        half = len(names) // 2
        return _audit(names[:half], folder) | _audit(names[half:], folder) if half else {}
    found: dict[str, list[Audit]] = {name: [] for name in names}
    try:
        for name, reported in _audits(json.loads(done.stdout), folder):
            found[name].append(reported)
    except (ValueError, LookupError, TypeError) as error:
        raise PrgateError(f"zizmor's output cannot be read: {error!r}") from error
    return found


def _audits(records: list[dict[str, Any]], folder: str) -> Iterator[tuple[str, Audit]]:
    for record in records:
        # In a workflow of one job, zizmor thinks it pedantic to mind even `write-all`.
        if record["determinations"]["persona"] != "Regular" and "uses write-all" not in str(record["locations"]):
            continue
        places = record["locations"]
        place = next((place for place in places if place["symbolic"]["kind"] == "Primary"), places[0])
        symbolic, concrete = place["symbolic"], place["concrete"]
        name, span = symbolic["key"]["Local"]["verbatim_path"], concrete["location"]["offset_span"]
        yield (
            name,
            Audit(
                name=record["ident"],
                description=record["desc"],
                annotation=symbolic["annotation"],
                severity=record["determinations"]["severity"].lower(),
                confidence=record["determinations"]["confidence"].lower(),
                line=concrete["location"]["start_point"]["row"] + 1,
                flagged=Path(folder, name).read_bytes()[span["start"] : span["end"]].decode(errors="replace"),
                route=tuple(step["Key"] for step in symbolic["route"]["route"] if "Key" in step),
            ),
        )
