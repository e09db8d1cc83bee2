"""Edits to recorded output: snapshots and golden files."""

import re
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.expected_files import expected_files
from prgate.checks.static.weakened_tests.loss import GONE, Loss
from prgate.checks.static.weakened_tests.product import ProductChange
from prgate.code.tree import Node
from prgate.model.change import Change, FileChange
from prgate.testing.suite import Suite


def edited_snapshots(change: Change, suite: Suite, product: ProductChange) -> Iterator[Loss]:
    """New and deleted snapshots come and go with their tests."""
    expected = expected_files(change, suite)
    for file in change.files:
        if file.path in expected and file.new:
            name = file.path.rpartition("/")[2]
            if file.opaque:
                yield Loss("expectation", file.path, None, name, f"({file.opaque})", f"(now {file.new.oid[:8]})")
            yield from _edited_lines(file, name, product)


def _edited_lines(file: FileChange, name: str, product: ProductChange) -> Iterator[Loss]:
    before = {_bare(line.text) for line in file.removed_lines()}
    after = {_bare(line.text) for line in file.added_lines()}
    for hunk in file.hunks:
        was = " ".join(line.strip() for line in hunk.removed if _bare(line) not in after)
        now = " ".join(line.strip() for line in hunk.added if _bare(line) not in before)
        words = Node("list", parts=[Node("string", word) for word in re.findall(r"\w+", was)])
        if words.parts and (now or not product.has_removed(words)):
            yield Loss("expectation", file.path, hunk.new_start, name, was, now or GONE, product.followed_by(was, now))


def _bare(line: str) -> str:
    return line.strip().removesuffix(",")
