"""Which files hold tests, and which support them."""

from collections.abc import Sequence
from functools import lru_cache

from prgate.code.files import Role, is_test_file, role_by_path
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


def setup_files(tree: Tree, language: Language) -> Sequence[str]:
    return [path for path in _family(tree, language) if _may_be_setup(path) and is_setup_file(path)]


def files_named(tree: Tree, language: Language, words: set[str]) -> Sequence[str]:
    """The test code that is named after one of the words, as a class's file or a module's is."""
    wanted = set(map(_plain, words))
    named = (path for path in _family(tree, language) if _stem(path) in wanted)
    return [path for path in named if role_by_path(path) is Role.TEST]


def _family(tree: Tree, language: Language) -> list[str]:
    suffixes = language.family_suffixes
    return [path for path in tree.paths if path.endswith(suffixes)]


def _may_be_setup(path: str) -> bool:
    """Spares matching every path of a large tree against the globs."""
    return any(word in path.lower() for word in ("setup", "helper", "support", "conftest"))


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
