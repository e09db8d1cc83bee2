"""Runs some of Bandit's tests, in this process."""

import tempfile
import threading
from collections.abc import Collection, Mapping
from pathlib import Path

from prgate.checks.static.sast.semgrep import Match, Scan, ScanGap
from prgate.model.errors import PrgateError

# Bandit keeps each test's settings on the test's function, which every thread shares.
_RUNNING = threading.Lock()


def scan(texts: Mapping[str, str], tests: Collection[str]) -> Scan:
    """A match covers the first character of what was found, and its message is Bandit's severity."""
    if not texts or not tests:
        return Scan()
    import logging

    from bandit.core import config, manager

    logging.getLogger("bandit").setLevel(logging.CRITICAL)
    with _RUNNING, tempfile.TemporaryDirectory(prefix="prgate-bandit-") as folder:
        names = {str(Path(folder, name)): name for name in texts}
        for staged, name in names.items():
            Path(staged).write_bytes(texts[name].encode(errors="replace"))
        profile = {"include": set(tests)}
        bandit = manager.BanditManager(config.BanditConfig(), "file", quiet=True, ignore_nosec=True, profile=profile)
        bandit.files_list = list(names)
        bandit.run_tests()
    if failures := [reason for _, reason in bandit.skipped if not reason.startswith("syntax error")]:
        raise PrgateError(f"bandit could not scan a file: {failures[0]}")
    matches = []
    for issue in bandit.results:
        name = names[issue.fname]
        start = _offset(texts[name], issue.linerange[0], issue.col_offset)
        matches.append(Match(issue.test_id, name, start, start + 1, issue.severity))
    gaps = (
        ScanGap(names[staged], "this Python cannot parse it, so Bandit did not scan it") for staged, _ in bandit.skipped
    )
    return Scan(tuple(matches), tuple(gaps), frozenset(texts))


def _offset(text: str, line: int, column: int) -> int:
    """Python counts columns in bytes."""
    *above, own = text.split("\n")[:line]
    return sum(len(other) + 1 for other in above) + len(own.encode(errors="replace")[:column].decode(errors="ignore"))
