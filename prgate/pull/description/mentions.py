"""Whether a description speaks of a symbol or a file."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from prgate.pull.description.names import NAME
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_links
from prgate.pull.description.patterns import neighbours, prose_pattern

_WORD = re.compile(r"\w+", re.ASCII)
_PATH = re.compile(r"[\w@.+/-]+", re.ASCII)
# A constructor or another special method is spoken of by the name of its class.
_SPECIAL_METHOD = re.compile(r"__\w+__|constructor")


class DescribedNames:
    """To say that something is left alone is not to mention it."""

    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        paragraphs = list(paragraphs)
        code = " ".join(name for paragraph in paragraphs for name in _code_in(paragraph))
        self._names = {word.strip("_") for word in _WORD.findall(code)}
        self._file_names = {posixpath.basename(path.rstrip(".")) for path in _PATH.findall(code)}
        self._text = without_links(" ".join(paragraph.text for paragraph in paragraphs)).lower()

    def has_symbol(self, qualified_name: str) -> bool:
        """`Cart.total` is named by `total`, total() or "the total function", and not by "the total cost"."""
        names = [name for name in _WORD.findall(qualified_name) if not _SPECIAL_METHOD.fullmatch(name)]
        return bool(names) and names[-1].strip("_") in self._names

    def has_file(self, path: str) -> bool:
        return posixpath.basename(path) in self._file_names

    def has_phrase(self, phrase: str) -> bool:
        """For what people write as ordinary words: a package's name, or a test's title."""
        return bool(re.search(rf"(?<![\w-]){re.escape(phrase.lower())}(?![\w-])", self._text))


def _code_in(paragraph: Paragraph) -> Iterator[str]:
    if not paragraph.is_prose:
        yield paragraph.text
    for sentence in paragraph.sentences:
        text = without_links(sentence.text)
        names = list(NAME.finditer(text))
        words = _WORD.finditer(NAME.sub(lambda name: "#" * len(name[0]), text))
        names += (word for word in words if "behaviour" in sentence.sections or _is_used_as_a_name(word))
        yield from (name[0] for name in names if not prose_pattern("left_alone").search(neighbours(name)))


def _is_used_as_a_name(word: re.Match[str]) -> bool:
    is_capitalised = word.start() > 0 and word[0][0].isupper()
    return is_capitalised or bool(prose_pattern("about_code").search(neighbours(word)))
