"""Which files of a tree hold a word. Git searches, so that only those files need parsing."""

import contextlib
import re
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence

from prgate.code.errors import UnreadableError
from prgate.code.languages import Language
from prgate.code.parsing import source_in
from prgate.model.change import Tree

_WORD_CHARACTER = re.compile(r"\w")
# A line that imports, or one name or path alone on a line of an import that spans several.
_IMPORTING_LINE = re.compile(r"""\b(?:import|require|from)\b|^\s*(?:\w+\s+)?"[^"]+"\s*$|^\s*[\w, ]+\)?\s*(?:#.*)?$""")


class Mentions:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._files: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        self._lock = threading.Lock()

    def text(self, path: str) -> str:
        """Empty for a file that is too large to parse."""
        with contextlib.suppress(UnreadableError):
            return source_in(self._tree, path).text
        return ""

    def of(self, words: Collection[str], language: Language) -> Sequence[str]:
        """The files of the language's family that hold any of the whole words."""
        suffixes = language.family_suffixes
        with self._lock:
            self._search([word for word in words if (word, suffixes) not in self._files], suffixes)
        return sorted({path for word in words for path in self._files[word, suffixes]})

    def importing(self, words: Collection[str], language: Language) -> Sequence[str]:
        """Those of them in which a word stands on a line that may be part of an import."""
        return [path for path in self.of(words, language) if self.may_import(path, words)]

    def may_import(self, path: str, words: Iterable[str]) -> bool:
        text = self.text(path)
        for word in words:
            for start in _places(word, text):
                end = text.find("\n", start)
                if _IMPORTING_LINE.search(text[text.rfind("\n", 0, start) + 1 : end if end >= 0 else None]):
                    return True
        return False

    def _search(self, words: Sequence[str], suffixes: tuple[str, ...]) -> None:
        found = self._tree.grep(words, [f"*{suffix}" for suffix in suffixes])
        texts = {path: self.text(path) for path in found} if len(words) > 1 else {}
        for word in words:
            holders = (path for path in found if not texts or next(_places(word, texts[path]), None) is not None)
            self._files[word, suffixes] = list(holders)


def _places(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if not (start and _WORD_CHARACTER.match(text, start - 1)) and not _WORD_CHARACTER.match(text, end):
            yield start
        start = text.find(word, end)
