"""What a file is, by its path. The patterns are in policies/file_kinds.yml."""

from functools import cache, lru_cache
from pathlib import PurePosixPath

from prgate.policy.globs import matches
from prgate.system.data import bundled


@cache
def _languages() -> dict[str, str]:
    listed = bundled("file_kinds.yml")["languages"]
    return {suffix: language for language, suffixes in listed.items() for suffix in suffixes}


@lru_cache(maxsize=65536)
def _is(kind: str, path: str) -> bool:
    return matches(path, bundled("file_kinds.yml")[kind])


def language_of(path: str) -> str | None:
    """None for anything but source code."""
    return _languages().get(PurePosixPath(path).suffix.lower())


def is_test_file(path: str) -> bool:
    """Named as a test runner expects."""
    return _is("tests", path)


def is_test_code(path: str) -> bool:
    """A test file, or a helper, fixture or snapshot."""
    return is_test_file(path) or _is("test_support", path)


def is_documentation(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    return name in bundled("file_kinds.yml")["documentation_names"] or _is("documentation", path.lower())


def is_lock_file(path: str) -> bool:
    return _is("lock_files", path)
