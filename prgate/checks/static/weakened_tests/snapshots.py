"""Edits to recorded output: snapshots and golden files."""

import re
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.retired import Retired
from prgate.code.tree import Node
from prgate.model.change import Change, FileChange
from prgate.policy.globs import matches
from prgate.system.data import bundled
from prgate.testing.model import GONE, Loss


def edited_snapshots(change: Change, retired: Retired) -> Iterator[Loss]:
    """New and deleted snapshots come and go with their tests."""
    for file in change.files:
        is_edited = file.old and file.new and file.old.oid != file.new.oid
        if is_edited and matches(file.path, bundled("test_setup.yml")["snapshots"]):
            name = file.path.rpartition("/")[2]
            if file.opaque:
                yield Loss(
                    "expectation", file.path, None, name, f"({file.opaque})", f"(now {file.new and file.new.oid[:8]})"
                )
            yield from _edited_lines(file, name, retired)


def _edited_lines(file: FileChange, name: str, retired: Retired) -> Iterator[Loss]:
    before = {_bare(line.text) for line in file.removed_lines()}
    after = {_bare(line.text) for line in file.added_lines()}
    is_reordered = before <= after
    for hunk in () if is_reordered else file.hunks:
        was = " ".join(line.strip() for line in hunk.removed if _bare(line) not in after)
        now = " ".join(line.strip() for line in hunk.added if _bare(line) not in before)
        words = Node("list", parts=[Node("name", word) for word in re.findall(r"\w+", was)])
        if words.parts and (now or not retired.is_used_by(words)):
            yield Loss("expectation", file.path, hunk.new_start, name, was, now or GONE, retired.rewords(was, now))


def _bare(line: str) -> str:
    return line.strip().removesuffix(",")
