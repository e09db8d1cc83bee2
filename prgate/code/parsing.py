"""Source files by blob id, kept for as long as the process lives and memory allows."""

import posixpath
import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from prgate.code.embedded import embedded_source
from prgate.code.errors import UnreadableError
from prgate.code.frontend import frontend_of
from prgate.code.languages import Language, language_by_path, language_by_shebang, languages, languages_by_content
from prgate.code.source import SourceFile
from prgate.model import limits
from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.system.text import in_units

# Trees take some tens of times the size of their text.
_KEPT_CHARACTERS = 8 * limits.MEGABYTE
_OPENING_BYTES = 2000


class _RecentSources:
    def __init__(self) -> None:
        self._sources: OrderedDict[Hashable, SourceFile] = OrderedDict()
        self._characters = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable, read: Callable[[], SourceFile]) -> SourceFile:
        with self._lock:
            if key in self._sources:
                self._sources.move_to_end(key)
                return self._sources[key]
            source = self._sources[key] = read()
            self._characters += len(source.text)
            while self._characters > _KEPT_CHARACTERS:
                self._characters -= len(self._sources.popitem(last=False)[1].text)
            return source


_RECENT = _RecentSources()


def parse(text: str, language: str, path: str = "") -> SourceFile:
    """For text that is no blob. The path only chooses among a language's grammars."""
    known = languages()[language]
    return SourceFile(text, known, known.grammar_of(path))


def language_in(tree: Tree, path: str) -> Language | None:
    """By its name, or else by how it starts."""
    if language := language_by_path(path):
        return language
    if not posixpath.splitext(path)[1]:
        return language_by_shebang(_opening(tree, path).partition("\n")[0])
    candidates = languages_by_content(path).items()
    return next((language for pattern, language in candidates if re.search(pattern, _opening(tree, path))), None)


def _opening(tree: Tree, path: str) -> str:
    try:
        return (tree.read(path) or b"")[:_OPENING_BYTES].decode(errors="replace")
    except LimitError:
        return ""


def source_in(tree: Tree, path: str) -> SourceFile:
    entry = tree.entry(path)
    if not entry or not entry.is_regular:
        raise UnreadableError("it is not a regular file")
    language = language_in(tree, path)
    if not language:
        raise UnreadableError("its language is unknown")
    return _RECENT.get((entry.oid, language.name, posixpath.splitext(path)[1]), lambda: _load(tree, path, language))


def _load(tree: Tree, path: str, language: Language) -> SourceFile:
    text = frontend_of(language).decode(_read(tree, path))
    try:
        embedded = embedded_source(path, text)
    except ValueError as error:
        raise UnreadableError(str(error)) from error
    if embedded and (inner := language_by_path(f"script{embedded.suffix}")):
        return SourceFile(embedded.text, inner, inner.grammar_of(f"script{embedded.suffix}"), is_embedded=True)
    return SourceFile(text, language, language.grammar_of(path))


def _read(tree: Tree, path: str) -> bytes:
    too_large = UnreadableError(f"it is larger than {in_units(limits.PARSED_BYTES)}")
    try:
        raw = tree.read(path) or b""
    except LimitError:
        raise too_large from None
    if len(raw) > limits.PARSED_BYTES:
        raise too_large
    return raw
