"""The languages of policies/languages/. From tier 2 on, each has a folder here with a `frontend.py`."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache, lru_cache

from prgate.system.language_data import language_records
from prgate.system.records import checked


@dataclass(frozen=True, eq=False)
class Syntax:
    """Kinds of node in a language's tree-sitter grammar."""

    comments: tuple[str, ...] = ("comment",)
    names: tuple[str, ...] = ("identifier",)
    definitions: Mapping[str, str] = field(default_factory=dict)
    """Nodes with a `name` field, and the kind of symbol that each defines."""
    wrappers: frozenset[str] = frozenset()
    """They hold definitions and are part of them, as `export` is."""
    containers: frozenset[str] = frozenset()
    """They hold definitions and are no part of them, as a top-level `if` does."""
    decorators: frozenset[str] = frozenset()
    """They belong to the definition that follows them."""
    imports: tuple[str, ...] = ()
    members: frozenset[str] = frozenset()
    """`a.b`, with `b` for its last child."""
    visibility: frozenset[str] = frozenset()
    public: frozenset[str] = frozenset()
    """The words of visibility that offer a definition to other packages."""
    inert: frozenset[str] = frozenset()
    """They do nothing when the program runs."""
    see_through: frozenset[str] = frozenset({"parenthesized_expression"})
    """Only what they hold matters."""


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    suffixes: tuple[str, ...]
    tier: int = 1
    """1: known by this record alone. 2: its symbols are read. 3: its imports are followed too."""
    is_source: bool = True
    """False for templates, notebooks and build recipes."""
    file_names: tuple[str, ...] = ()
    content: Mapping[str, str] = field(default_factory=dict)
    """By a suffix that other files have too, a regular expression for the start of a file."""
    interpreters: str | None = None
    """A regular expression for the `#!` line of a script with no suffix."""
    tests: tuple[str, ...] = ()
    """Globs for the files that a test runner collects."""
    test_libraries: tuple[str, ...] = ()
    grammar: str | None = None
    """As ast-grep names it."""
    grammars: Mapping[str, str] = field(default_factory=dict)
    """By suffix, where one needs another grammar."""
    folder: str | None = None
    """Languages that share a folder import each other's files."""
    syntax: Syntax = Syntax()

    def grammar_of(self, path: str) -> str | None:
        return self.grammars.get(_suffix(path), self.grammar)

    @property
    def family_suffixes(self) -> tuple[str, ...]:
        """Of the files that can import one in this language."""
        family = [other for other in languages().values() if self.folder and other.folder == self.folder]
        return tuple(suffix for language in family or [self] for suffix in language.suffixes)


@cache
def languages() -> Mapping[str, Language]:
    records = language_records().items()
    return {name: checked({**record, "name": name}, Language, f"the language {name}") for name, record in records}


@cache
def _by_suffix() -> Mapping[str, Language]:
    return {suffix: language for language in languages().values() for suffix in language.suffixes}


@lru_cache(maxsize=65536)
def language_by_path(path: str) -> Language | None:
    if language := _by_suffix().get(_suffix(path)):
        return language
    name = posixpath.basename(path)
    for language in languages().values():
        if any(fnmatchcase(name, pattern) for pattern in language.file_names):
            return language
    return None


def language_by_shebang(first_line: str) -> Language | None:
    if not first_line.startswith("#!"):
        return None
    for language in languages().values():
        if language.interpreters and re.search(language.interpreters, first_line):
            return language
    return languages()["script"]


def languages_by_content(path: str) -> Mapping[str, Language]:
    """Those that a file of this name may be in, by the expression that tells."""
    suffix = _suffix(path)
    return {language.content[suffix]: language for language in languages().values() if suffix in language.content}


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1].lower()
