"""Remembers what each check observed, under a key that covers everything that could change it."""

import contextlib
import hashlib
import os
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from prgate.model.change import Entry, Tree
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Status
from prgate.model.policy import Policy
from prgate.system.cache import Cache
from prgate.system.data import PACKAGE, POLICIES
from prgate.system.records import from_json, to_json


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    # An upgrade may take a file away meanwhile, which changes the key as it should.
    with contextlib.suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir():
                yield entry.path, (stat := entry.stat()).st_mtime_ns, stat.st_size
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path)


@cache
def _installation() -> str:
    """Differs whenever prgate's code or data, a dependency or Python does."""
    stamps = [*_stamps(str(PACKAGE)), *_stamps(str(POLICIES))]
    distributions = [path.name for path in Path(sysconfig.get_path("purelib")).glob("*.dist-info")]
    return hashlib.sha256(repr((sys.version, sorted(stamps), sorted(distributions))).encode()).hexdigest()


def rule_files(tip: Tree, policy: Policy) -> list[Entry]:
    """All that a check may read from the base branch's tip. Its other changes need no new scan."""

    def under(path: str) -> list[Entry]:
        entry = tip.entry(path)
        return [entry] if entry else [found for child in sorted(tip.children(path)) for found in under(child)]

    return [entry for path in (".prgate", *policy.files) for entry in under(path.rstrip("/"))]


def _circumstances(context: CheckContext) -> str:
    """The part of the key that is the same for every check."""
    change, policy = context.change, context.policy
    commits = (change.base, change.head, change.head_tree.oid, [commit.sha for commit in change.commits])
    return to_json((_installation(), commits, policy.settings, policy.files, rule_files(change.tip_tree, policy)))


def _key(check: str, context: CheckContext) -> str:
    circumstances = context.shared.get("cache key", lambda: _circumstances(context))
    own = to_json((check, context.enforcements, context.execution))
    return hashlib.sha256((circumstances + own).encode()).hexdigest()


def recall(check: str, context: CheckContext) -> Result | None:
    stored = Cache("results").get(_key(check, context))
    try:
        return from_json(stored, Result, "a cached result") if stored else None
    except PrgateError:
        return None


def remember(check: str, context: CheckContext, result: Result) -> None:
    if result.status is not Status.ERROR:
        Cache("results").put(_key(check, context), to_json(result).encode())
