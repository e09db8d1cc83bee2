"""What a file is taken for by its path alone. `Codebase.role` also weighs how it is used."""

import posixpath
import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache

from prgate.code.languages import language_by_path, languages
from prgate.policy.globs import matches
from prgate.system.data import bundled


class Role(StrEnum):
    PRODUCT = "product"
    TEST = "test"
    EXAMPLE = "example"
    VENDORED = "vendored"
    GENERATED = "generated"
    DOCUMENTATION = "documentation"


@lru_cache(maxsize=65536)
def _is(kind: str, path: str) -> bool:
    return matches(path, bundled("file_kinds.yml")[kind])


@lru_cache(maxsize=65536)
def _without_neutral_folders(path: str) -> str:
    for pattern in bundled("file_kinds.yml")["neutral_folders"]:
        if found := re.search(pattern, path):
            return path[: found.start(1)] + path[found.end(1) :]
    return path


@cache
def _test_globs() -> tuple[str, ...]:
    return tuple(glob for language in languages().values() for glob in language.tests)


def language_of(path: str) -> str | None:
    """None for anything but source code."""
    language = language_by_path(path)
    return language.name if language and language.is_source else None


@lru_cache(maxsize=65536)
def is_test_file(path: str) -> bool:
    """Named as a test runner expects."""
    language = language_by_path(path)
    return matches(_without_neutral_folders(path), language.tests if language else _test_globs())


def is_test_code(path: str) -> bool:
    """A test file, or a helper, fixture or snapshot."""
    return is_test_file(path) or _is("test_support", _without_neutral_folders(path))


def is_documentation(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name in bundled("file_kinds.yml")["documentation_names"] or _is("documentation", path.lower())


def is_lock_file(path: str) -> bool:
    return _is("lock_files", path)


def role_by_path(path: str) -> Role:
    if _is("vendored", path):
        return Role.VENDORED
    if is_test_code(path):
        return Role.TEST
    if is_documentation(path):
        return Role.DOCUMENTATION
    if is_lock_file(path) or _is("generated", path):
        return Role.GENERATED
    return Role.EXAMPLE if _is("examples", _without_neutral_folders(path)) else Role.PRODUCT


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with the root, which is ""."""
    while path:
        path = posixpath.dirname(path)
        yield path
