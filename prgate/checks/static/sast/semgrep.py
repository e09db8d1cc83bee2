"""Runs Semgrep on texts staged under names of our own, so that nothing in a change can configure it."""

import json
import re
import shutil
import tempfile
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from prgate.model.errors import PrgateError
from prgate.system.process import cleared_environment, find_program, run

RULE_SECONDS = 20

_FLAGS = (
    *("--metrics=off", "--disable-version-check", "--json", "--quiet", "--no-rewrite-rule-ids"),
    *("--disable-nosem", "--no-git-ignore", "--max-target-bytes=0", "--timeout-threshold=0"),
    # Its threads spin while they wait for each other, which on a busy machine costs several times what they save.
    "--jobs=1",
)


@dataclass(frozen=True)
class Match:
    rule: str
    name: str
    start: int
    end: int
    """In characters."""
    message: str


@dataclass(frozen=True)
class ScanGap:
    """A file, or a part of one, that Semgrep could not examine."""

    name: str
    reason: str
    lines: range | None = None


@dataclass(frozen=True)
class Scan:
    matches: tuple[Match, ...] = ()
    gaps: tuple[ScanGap, ...] = ()
    scanned: frozenset[str] = frozenset()


def scan(texts: Mapping[str, str], rules: Sequence[Mapping[str, Any]], *, native: bool = True) -> Scan:
    """The native front end starts in a tenth of the time of the default one."""
    if not texts or not rules:
        return Scan()
    staged = {name: text.encode(errors="replace") for name, text in texts.items()}
    with tempfile.TemporaryDirectory(prefix="prgate-sast-") as home:
        folder = Path(home, "files")
        try:
            for name, content in staged.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            Path(home, "rules.json").write_text(json.dumps({"rules": rules}, default=str))
            program = _program(Path(home), native)
        except OSError as error:
            raise PrgateError(f"cannot stage files for semgrep: {error.strerror}") from error
        front_end = ["--experimental", "--project-root", "."] if native else []
        command = [program, "scan", *front_end, *_FLAGS, f"--timeout={RULE_SECONDS}"]
        # Files are named one by one, since Semgrep skips folders such as tests/ and vendor/ on its own.
        done = run([*command, "-c", "../rules.json", "--", *staged], env=cleared_environment(home), cwd=folder)
    try:
        report = json.loads(done.stdout)
        gaps = tuple(_gap(error, staged) for error in report["errors"])
        matches = tuple(_matches(report["results"], staged))
        scanned = frozenset(map(_staged_name, report["paths"]["scanned"]))
    except (ValueError, KeyError, TypeError) as error:
        raise _failure(done.returncode, done.stderr) from error
    if done.returncode and not gaps:
        raise _failure(done.returncode, done.stderr)
    return Scan(matches, gaps, scanned)


def _program(folder: Path, native: bool) -> str:
    """The `semgrep` command starts a whole Python only to run a binary, whose name selects the native front end."""
    package = find_spec("semgrep")
    binary = (
        shutil.which("semgrep-core", path=Path(package.origin).with_name("bin")) if package and package.origin else None
    )
    if not (native and binary):
        return find_program("semgrep")
    link = folder / f"osemgrep{Path(binary).suffix}"
    try:
        link.symlink_to(binary)
    except OSError:
        # Windows lets few users make links.
        return find_program("semgrep")
    return str(link)


def _staged_name(reported: str) -> str:
    return Path(reported).as_posix()


def _failure(status: int, stderr: bytes) -> PrgateError:
    complaint = "".join(stderr.decode(errors="replace").strip().splitlines()[-1:])
    return PrgateError(f"semgrep failed with status {status}" + (f": {complaint[:200]}" if complaint else ""))


def _matches(results: Sequence[Mapping[str, Any]], staged: Mapping[str, bytes]) -> Iterator[Match]:
    continuations: dict[str, list[int]] = {}
    for result in results:
        name = _staged_name(result["path"])
        if name not in continuations:
            continuations[name] = [found.start() for found in re.finditer(rb"[\x80-\xbf]", staged[name])]
        # Semgrep counts bytes, of which a character's second and later ones are not wanted.
        offsets = (result[side]["offset"] for side in ("start", "end"))
        start, end = (offset - bisect_left(continuations[name], offset) for offset in offsets)
        yield Match(result["check_id"], name, start, end, result["extra"]["message"])


def _gap(error: Mapping[str, Any], staged: Mapping[str, bytes]) -> ScanGap:
    """Raises for an error that is not about one file, such as a broken rule."""
    name, kind = _staged_name(error.get("path", "")), error["type"]
    kind = kind if isinstance(kind, str) else kind[0]
    if name not in staged:
        raise PrgateError(f"semgrep: {' '.join((error.get('message') or error.get('long_msg') or kind).split())[:300]}")
    if "timeout" in kind.lower():
        return ScanGap(name, f"Semgrep did not finish a rule in {RULE_SECONDS} s")
    spans = error.get("spans") if kind == "PartialParsing" else None
    if not spans:
        return ScanGap(name, f"Semgrep could not scan it ({kind.lower()})")
    lines = range(spans[0]["start"]["line"], spans[-1]["end"]["line"] + 1)
    return ScanGap(name, f"Semgrep could not parse line {lines.start}", lines)
