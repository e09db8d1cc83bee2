"""What a piece of text names, and whether those things are real in this project."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from prgate.code.files import language_of
from prgate.model.change import Change
from prgate.pull.description.passages import Passage, without_links, without_spans
from prgate.pull.description.patterns import neighbours, prose_pattern, prose_words

ISSUE = re.compile(
    r"(?<![\w&])#\d+\b"
    r"|/[\w.-]{1,100}+#\d+\b"
    r"|(?<=[^\x00-\x7f])#\d+"
    r"|\b[Ii]ssue \d+\b"
    r"|\b(?!(?:UTF|SHA|ISO|AES|RSA|UCS|TLS|HTTP|GPT|BASE|PEP|WCAG)-)[A-Z][A-Z0-9]{1,9}-\d+\b",
    re.ASCII,
)
NAME = re.compile(
    r"`(?P<quoted>[^`]+)`"
    r"|(?<![\w.@/-])(?P<bare>"
    r"[\w@./-]{0,200}[\w-]{2}\.[a-z]{2,8}\b(?![\w/-])"
    r"|--[a-z][\w-]+"
    r"|[\w.]{1,200}\(\)"
    r"|[A-Za-z0-9]*+_\w+"
    r"|[A-Za-z][a-z0-9]++[A-Z]\w*"
    r"|README|CHANGELOG)",
    re.ASCII,
)
"""Whatever stands between backticks, and bare words that are shaped like a file's name or like code."""

_PATH = re.compile(r"(?<![\w.@+\[\]/-])[\w@+\[\]-]*+[./][\w.@+\[\]/-]*", re.ASCII)
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_SHAPED_LIKE_CODE = re.compile(
    r"(?<![\w-])(?:--[a-z][\w-]+|\w+(?=\(\))|[A-Za-z0-9]*_\w+|[A-Za-z][a-z0-9]+[A-Z]\w*)", re.ASCII
)
_ROUTE = re.compile(r"(?<![\w/.<])/[A-Za-z][\w/{}:?=&.-]*", re.ASCII)
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b", re.ASCII)
_IMPORTED = re.compile(r"""\b(?:import|from|require(?:_relative)?|use)[ (\\'"]+([\w@./-]+(?:, *[\w.]+)*)""")
_MOST_LOOKED_UP = 50
_LONGEST_NAME = 200
_COMMON_IN_ENGLISH = 0.15


def code_names(text: str) -> list[str]:
    return [(name["quoted"] or name["bare"]).strip() for name in NAME.finditer(without_links(text))]


def specific_words(text: str) -> set[str]:
    """The ordinary words that could tell one change from another, in lower case."""
    return set(_LETTERS.findall(NAME.sub(" ", text).lower())) - prose_words("common_words")


def is_english(text: str) -> bool:
    words = _LETTERS.findall(NAME.sub(" ", text).lower())
    return sum(word in prose_words("common_words") for word in words) >= _COMMON_IN_ENGLISH * len(words)


class ProjectNames:
    """Answers whether a name is real, before or after the change."""

    def __init__(self, change: Change, defined_nearby: Collection[str]) -> None:
        """`defined_nearby` are the functions and classes of the changed files, which people name without backticks."""
        self._change = change
        self._defined_nearby = frozenset(defined_nearby)

    @cached_property
    def _endings(self) -> frozenset[str]:
        """Every path, and every shorter way to write one."""
        paths = (path.split("/") for path in (*self._change.head_tree.paths, *self._change.paths))
        return frozenset("/".join(names[start:]) for names in paths for start in range(len(names)))

    @cached_property
    def _module_names(self) -> frozenset[str]:
        sources = filter(language_of, self._change.head_tree.paths)
        return frozenset(name for path in sources for name in posixpath.splitext(path)[0].split("/"))

    def is_path(self, name: str) -> bool:
        path = name.removeprefix("./").strip("/")
        trees = (self._change.head_tree, self._change.base_tree)
        return bool(path) and (any(tree.children(path) for tree in trees) or path in self._endings)

    def is_module(self, name: str) -> bool:
        return name in self._module_names

    def is_used_by(self, snippet: str) -> bool:
        """Whether a few lines of code import something of the project, or name one of its files."""
        imported = " ".join(_IMPORTED.findall(snippet))
        if re.search(r"(?<!\S)(?:\.\.?/|@)", imported) or any(map(self.is_module, re.findall(r"[\w-]+", imported))):
            return True
        return any(map(self.is_path, _PATH.findall(snippet)[:_MOST_LOOKED_UP]))

    def has_word(self, words: Iterable[str]) -> bool:
        wanted = [word for word in dict.fromkeys(words) if len(word) <= _LONGEST_NAME][:_MOST_LOOKED_UP]
        if not wanted:
            return False
        changed = [line for file in self._change.files for hunk in file.hunks for line in hunk.added + hunk.removed]
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, wanted))})(?!\w)")
        return any(map(pattern.search, changed)) or bool(self._change.head_tree.grep(wanted))

    def is_named_in(self, passages: Iterable[Passage]) -> bool:
        """Whether prose names a real path, symbol, route or commit."""
        prose = [passage for passage in passages if passage.kind != "code"]
        text = without_links("\n".join(passage.text for passage in prose))
        spans = [span for passage in prose for span in passage.spans]
        bare = (path.rstrip(".") for path in _PATH.findall(text))
        if any(map(self.is_path, dict.fromkeys([*(path for path in bare if re.search(r"[./]", path)), *spans]))):
            return True
        if not self._defined_nearby.isdisjoint(spans):
            return True
        if any(_is_used_as_a_name(word) for word in self._words_defined_nearby(without_spans(text))):
            return True
        routes = [route.partition("?")[0].rstrip(".:") for route in _ROUTE.findall(text)]
        if self.has_word([*_symbols(spans), *_SHAPED_LIKE_CODE.findall(_PATH.sub(_last_name, text)), *routes]):
            return True
        return any(map(self._change.history.resolve, _COMMIT.findall(text)[:5]))

    def may_be_named_in(self, passages: Iterable[Passage]) -> bool:
        """Whether prose has a word such as "total", which is a function here and also an ordinary word."""
        prose = (passage.text for passage in passages if passage.kind != "code")
        return any(self._words_defined_nearby(without_links(text)) for text in prose)

    def _words_defined_nearby(self, text: str) -> list[re.Match[str]]:
        return [word for word in _WORD.finditer(text) if word[0] in self._defined_nearby]


def _is_used_as_a_name(word: re.Match[str]) -> bool:
    is_plain = word[0].isalpha() and word[0][1:].islower()
    return not is_plain or bool(prose_pattern("about_code").search(neighbours(word)))


def _last_name(dotted: re.Match[str]) -> str:
    """`shop.price_list` may be a symbol. The parts of a path that does not exist are not."""
    return "" if "/" in dotted[0] else dotted[0]


def _symbols(spans: Iterable[str]) -> Iterator[str]:
    for span in spans:
        called = span.partition("(")[0].strip()
        if "/" not in called and len(called) > 1:
            yield called
            if " " not in called and not language_of(called):
                yield from (word for word in _WORD.findall(called)[-1:] if len(word) > 2)
