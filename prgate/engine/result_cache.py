"""Remembers what each check observed, under a key that covers everything that could change it."""

import hashlib
import os
import sys
import sysconfig
from functools import cache
from pathlib import Path

from prgate.model.change import Entry, Tree
from prgate.model.check import Subject
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Status
from prgate.model.policy import Policy
from prgate.system.cache import Cache
from prgate.system.data import PACKAGE, POLICIES
from prgate.system.records import from_json, to_json


@cache
def _installation() -> str:
    """Differs whenever prgate's code or data, a dependency or Python does."""
    files = [Path(folder, name) for root in (PACKAGE, POLICIES) for folder, _, names in os.walk(root) for name in names]
    stamps = [(str(file), (stat := file.stat()).st_mtime_ns, stat.st_size) for file in files if file.suffix != ".pyc"]
    distributions = [path.name for path in Path(sysconfig.get_path("purelib")).glob("*.dist-info")]
    return hashlib.sha256(repr((sys.version, sorted(stamps), sorted(distributions))).encode()).hexdigest()


def rule_files(tip: Tree, policy: Policy) -> list[Entry]:
    """All that a check may read from the base branch's tip. Its other changes need no new scan."""

    def under(path: str) -> list[Entry]:
        entry = tip.entry(path)
        return [entry] if entry else [found for child in sorted(tip.children(path)) for found in under(child)]

    return [entry for path in (".prgate", *policy.files) for entry in under(path.rstrip("/"))]


def _key(check: str, subject: Subject) -> str:
    change = subject.change
    commits = (change.base, change.head, change.head_tree.oid, [commit.sha for commit in change.commits])
    rules = (subject.enforcements, subject.policy.settings, subject.policy.files, subject.execution)
    files = rule_files(change.tip_tree, subject.policy)
    return hashlib.sha256(to_json((_installation(), check, commits, rules, files)).encode()).hexdigest()


def recall(check: str, subject: Subject) -> Result | None:
    stored = Cache("results").get(_key(check, subject))
    try:
        return from_json(stored, Result, "a cached result") if stored else None
    except PrgateError:
        return None


def remember(check: str, subject: Subject, result: Result) -> None:
    if result.status is not Status.ERROR:
        Cache("results").put(_key(check, subject), to_json(result).encode())
