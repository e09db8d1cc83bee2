"""Which files hold tests, and which support them."""

import posixpath
from collections.abc import Sequence
from functools import lru_cache

from prgate.code.files import Role, folders_above, is_test_file, role_by_path
from prgate.code.languages import Language, language_by_path
from prgate.model.change import Tree
from prgate.policy.globs import matches
from prgate.system.data import bundled


def holds_tests(path: str) -> bool:
    """A runner would collect it by its name."""
    return is_test_file(path) and not is_sample(path)


@lru_cache(maxsize=65536)
def is_sample(path: str) -> bool:
    """Other tests read it, or it is another project's."""
    return matches(path, bundled("test_setup.yml")["samples"]) or role_by_path(path) is Role.VENDORED


@lru_cache(maxsize=65536)
def is_setup_file(path: str) -> bool:
    """A runner loads it before the tests."""
    return matches(path, bundled("test_setup.yml")["setup_files"])


def setup_files(tree: Tree, language: Language, test: str) -> Sequence[str]:
    """Those of the projects that hold the test."""
    names = bundled("test_setup.yml")["setup_folders"]
    folders = (posixpath.join(above, name).rstrip("/") for above in folders_above(test) for name in names)
    paths = [path for folder in dict.fromkeys(folders) for path in tree.children(folder)]
    for path in paths:
        if "/support/" in path:
            paths += tree.children(path)
    return sorted({path for path in paths if path.endswith(language.family_suffixes) and is_setup_file(path)})


def files_named(tree: Tree, language: Language, words: set[str], test: str) -> Sequence[str]:
    """The test code that is named after one of the words, as a class's file is. Of namesakes, the nearest."""
    wanted, suffixes = set(map(_plain, words)), language.family_suffixes
    named = (path for path in tree.paths if path.endswith(suffixes) and _stem(path) in wanted)
    candidates = [path for path in named if role_by_path(path) is Role.TEST]
    ranked = sorted(candidates, key=lambda path: nearness(path, test))
    best = {_stem(path): nearness(path, test) for path in ranked}
    return [path for path in candidates if nearness(path, test) == best[_stem(path)]]


def nearness(path: str, other: str) -> int:
    """How many folders hold both."""
    return len(set(folders_above(path)) & set(folders_above(other)))


@lru_cache(maxsize=65536)
def _stem(path: str) -> str:
    *folders, name = path.split("/")
    stem = name.partition(".")[0]
    return _plain(folders[-1] if stem == "mod" and folders else stem)


def _plain(word: str) -> str:
    return word.replace("_", "").lower()


def family_of(path: str) -> str | None:
    """Languages whose files can import each other, such as JavaScript and TypeScript, are one family."""
    language = language_by_path(path)
    return language.folder if language else None
