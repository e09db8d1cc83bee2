"""A file's role follows its use: its path only suggests one."""

from __future__ import annotations

import posixpath
import re
import threading
from collections.abc import Collection
from typing import TYPE_CHECKING

from prgate.code.embedded import component_suffixes
from prgate.code.files import Role, folders_above, language_of, role_by_path
from prgate.code.languages import Language
from prgate.code.symbols import Symbol, SymbolKind

if TYPE_CHECKING:
    from prgate.code.codebase import Codebase

_CREDITS = re.compile(r"(?i)licen[cs]e|copying|^(?:modules|vendor)\.txt$")
_GENERATORS_NOTICE = re.compile(r"(?i)generated|do not (?:edit|modify)")
_NOTICE_CHARACTERS = 1000
_ASSERTION = re.compile(r"\bassert|AssertionError|\bexpect\b")


class Roles:
    def __init__(self, codebase: Codebase, of_interest: Collection[str]) -> None:
        self._codebase = codebase
        self._of_interest = of_interest
        self._loaded_by_product: dict[str | None, set[str]] = {}
        self._searched: set[tuple[str | None, str]] = set()
        self._lock = threading.Lock()

    def of(self, path: str) -> Role:
        suggested, language = role_by_path(path), self._codebase.language_of_code(path)
        if not language or language.tier < 3:
            return suggested
        if self._is_in_doubt(path) and self._is_loaded_by_product(path, language):
            return Role.PRODUCT
        if suggested is Role.PRODUCT and self._is_test_helper(path, language):
            return Role.TEST
        return suggested

    def _is_in_doubt(self, path: str) -> bool:
        """The product also imports others' code and a generator's, but those show more than a folder's name."""
        suggested = role_by_path(path)
        if suggested is Role.VENDORED:
            folders = (folder for folder in folders_above(path) if role_by_path(f"{folder}/_") is Role.VENDORED)
            beside = (child for folder in folders for child in self._codebase.tree.children(folder))
            return not any(_CREDITS.search(posixpath.basename(child)) and not language_of(child) for child in beside)
        if suggested is Role.GENERATED and role_by_path(posixpath.basename(path)) is not Role.GENERATED:
            return not _GENERATORS_NOTICE.search(self._codebase.mentions.text(path), 0, _NOTICE_CHARACTERS)
        return suggested in (Role.TEST, Role.EXAMPLE)

    def _is_loaded_by_product(self, path: str, language: Language) -> bool:
        with self._lock:
            loaded = self._loaded_by_product.setdefault(language.folder, set())
            if (language.folder, _telling_word(path)) not in self._searched:
                words = {_telling_word(other) for other in (path, *self._doubtful(language))}
                self._searched |= {(language.folder, word) for word in words}
                self._follow_imports(words, language, loaded)
            return path in loaded

    def _doubtful(self, language: Language) -> list[str]:
        family = (path for path in self._of_interest if path.endswith(_importing_suffixes(language)))
        return [path for path in family if self._is_in_doubt(path)]

    def _follow_imports(self, words: Collection[str], language: Language, loaded: set[str]) -> None:
        """From the product's files that name one of the words, as far as imports lead outside the product."""
        codebase = self._codebase
        mentioning = codebase.tree.grep(words, [f"*{suffix}" for suffix in _importing_suffixes(language)])
        product = (path for path in mentioning if role_by_path(path) is Role.PRODUCT)
        importing = (path for path in product if codebase.mentions.may_import(path, words))
        waiting = [path for path in importing if not self._is_test_tooling(path)]
        for importer in waiting:
            for path in codebase.imported_files(importer):
                if path not in loaded and self._is_in_doubt(path):
                    loaded.add(path)
                    waiting.append(path)

    def _is_test_tooling(self, path: str) -> bool:
        """A runner's settings and set-up files load test code without making it the product's."""
        language = self._codebase.language(path)
        return bool(language and self._library_names(path, language))

    def _is_test_helper(self, path: str, language: Language) -> bool:
        """A library's module, or an application's entry point, is also imported by tests alone: it must assert too."""
        text = self._codebase.mentions.text(path)
        if not _ASSERTION.search(text) and not any(library in text for library in language.test_libraries):
            return False
        library_names = self._library_names(path, language)
        functions = [symbol for symbol in self._codebase.symbols(path) if symbol.kind is SymbolKind.FUNCTION]
        if 2 * sum(_serves_tests(function, library_names) for function in functions) <= len(functions):
            return False
        importers = self._codebase.importers(path)
        return bool(importers) and all(self._is_test(importer, language) for importer in importers)

    def _is_test(self, path: str, language: Language) -> bool:
        return role_by_path(path) is Role.TEST and not self._is_loaded_by_product(path, language)

    def _library_names(self, path: str, language: Language) -> set[str]:
        """What the file imports from test libraries."""
        prefixes = tuple(f"{library}{separator}" for library in language.test_libraries for separator in "./")
        imports = self._codebase.imports(path).values()
        return {imported.local for imported in imports if f"{imported.module}.".startswith(prefixes)}


def _importing_suffixes(language: Language) -> tuple[str, ...]:
    return (*language.family_suffixes, *component_suffixes())


def _serves_tests(function: Symbol, library_names: Collection[str]) -> bool:
    """It uses a test library, or it asserts and returns nothing."""
    if not _ASSERTION.search(function.text) and not any(name in function.text for name in library_names):
        return False
    shape = function.definition.shape
    if not shape.words.isdisjoint(library_names):
        return True
    return "return" not in shape.leaves and any(_ASSERTION.match(leaf) for leaf in shape.leaves)


def _telling_word(path: str) -> str:
    """The name that sets a path apart from the product, which an import from there must spell."""
    folder = ""
    for name in path.split("/")[:-1]:
        folder = posixpath.join(folder, name)
        if role_by_path(f"{folder}/_") is not Role.PRODUCT:
            return name
    return posixpath.splitext(posixpath.basename(path))[0]
