"""Test files that go, in a language whose tests are not read or in syntax that the parser lacks."""

import posixpath
import re
from collections.abc import Iterator

from prgate.checks.static.weakened_tests.loss import Loss
from prgate.code.files import Role, language_of, role_by_path
from prgate.model.change import Change, FileChange
from prgate.testing.files import holds_tests, is_sample
from prgate.testing.frameworks import framework_of
from prgate.testing.pairing import Pairing

_TEST_AFFIX = re.compile(r"(?i)^(test|spec)s?[_-]?|[._-]?(test|spec|suite)s?$")
_MOVED_SHARE = 0.6


def deleted_test_files(change: Change, pairing: Pairing) -> Iterator[Loss]:
    unread = {found.path for found in pairing.unexamined}
    gone = {_stem(file.path) for file in change.files if not file.new and role_by_path(file.path) is not Role.TEST}
    for file in change.files:
        path = file.paths[0]
        if not file.old or not _is_test_file(path) or (framework_of(path) and path not in unread):
            continue
        if file.new and not _is_test_file(file.path):
            yield Loss("uncollected", path, None, posixpath.basename(path), "runs", file.path)
        elif not file.new and _TEST_AFFIX.sub("", _stem(path)) not in gone and not _has_moved(file, change):
            yield Loss("file-deleted", path, None, path, path)


def _is_test_file(path: str) -> bool:
    is_among_tests = language_of(path) and role_by_path(path) is Role.TEST and not is_sample(path)
    return holds_tests(path) or bool(is_among_tests and _TEST_AFFIX.search(_stem(path)))


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].lower()


def _has_moved(deleted: FileChange, change: Change) -> bool:
    """Git does not see a file that was split, or merged into another."""
    lines = {line.text.strip() for line in deleted.removed_lines() if re.search(r"\w", line.text)}
    others = (file for file in change.written if _is_test_file(file.path))
    added = {line.text.strip() for file in others for line in file.added_lines()}
    return not deleted.opaque and len(lines & added) >= _MOVED_SHARE * len(lines)
