"""Whether a description speaks of a symbol or a file."""

import posixpath
import re
from collections.abc import Iterable

from prgate.pull.description.passages import Passage, without_links

_WORD = re.compile(r"\w+", re.ASCII)
_PATH = re.compile(r"[\w@.+/-]+", re.ASCII)
# A constructor or another special method is spoken of by the name of its class.
_SPECIAL_METHOD = re.compile(r"__\w+__|constructor")


class Mentions:
    def __init__(self, passages: Iterable[Passage], title: str = "") -> None:
        text = without_links("\n".join([title, *(passage.text for passage in passages)]))
        self._words = {word.strip("_") for word in _WORD.findall(text)}
        self._file_names = {posixpath.basename(path.rstrip(".")) for path in _PATH.findall(text)}

    def has_symbol(self, qualified_name: str) -> bool:
        """`Cart.total` is named by "total", in prose or in a command."""
        names = [name for name in _WORD.findall(qualified_name) if not _SPECIAL_METHOD.fullmatch(name)]
        return bool(names) and names[-1].strip("_") in self._words

    def has_file(self, path: str) -> bool:
        return posixpath.basename(path) in self._file_names
