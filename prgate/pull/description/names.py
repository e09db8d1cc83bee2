"""What a piece of text names, and whether those things are real in this project."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from prgate.code.files import language_of
from prgate.model.change import Change
from prgate.pull.description.passages import Passage, without_links, without_spans
from prgate.system.data import bundled

ISSUE = re.compile(
    r"(?<![\w&])#\d+\b"
    r"|/[\w.-]{1,100}+#\d+\b"
    r"|(?<=[^\x00-\x7f])#\d+"
    r"|\b[Ii]ssue \d+\b"
    r"|\b(?!(?:UTF|SHA|ISO|AES|RSA|UCS|TLS|HTTP|GPT|BASE|PEP|WCAG)-)[A-Z][A-Z0-9]{1,9}-\d+\b",
    re.ASCII,
)
_PATH = re.compile(r"(?<![\w.@+\[\]/-])[\w@+\[\]-]*+[./][\w.@+\[\]/-]*", re.ASCII)
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_SHAPED_LIKE_CODE = re.compile(
    r"(?<![\w-])(?:--[a-z][\w-]+|\w+(?=\(\))|[A-Za-z0-9]*_\w+|[A-Za-z][a-z0-9]+[A-Z]\w*)", re.ASCII
)
_ROUTE = re.compile(r"(?<![\w/.<])/[A-Za-z][\w/{}:?=&.-]*", re.ASCII)
_COMMIT = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b", re.ASCII)
_DEFINITION = re.compile(r"\b(?:def|class|function|func|fn|interface|struct)[ \t]+(?:\([^()\n]*\)[ \t]*)?(\w{4,})")
_MOST_LOOKED_UP = 50
_LONGEST_NAME = 200
_NEAR = 60


@cache
def prose_pattern(name: str) -> re.Pattern[str]:
    """One of the lists in policies/prose.yml."""
    return re.compile("|".join(f"(?:{pattern})" for pattern in bundled("prose.yml")[name]), re.IGNORECASE)


def without_launcher(command: str) -> str:
    return re.sub(r"^[$>%]? *" + bundled("prose.yml")["launchers"], "", command.strip()[:500])


def is_command(text: str) -> bool:
    program, *arguments = text.split() or [""]
    known = program in bundled("prose.yml")["programs"] or program.startswith(("./", "$"))
    return bool(arguments) and (known or any(argument.startswith("-") for argument in arguments))


class Project:
    """Answers whether a name is real, before or after the change."""

    def __init__(self, change: Change) -> None:
        self._change = change

    @cached_property
    def _endings(self) -> frozenset[str]:
        """Every path, and every shorter way to write one."""
        paths = (path.split("/") for path in (*self._change.head_tree.paths, *self._change.paths))
        return frozenset("/".join(names[start:]) for names in paths for start in range(len(names)))

    @cached_property
    def _defined_nearby(self) -> frozenset[str]:
        """Functions and classes of the changed files, which people name without backticks."""
        sources = [file for file in self._change.written if language_of(file.path) and not file.opaque]
        texts = (self._change.head_tree.text(file.path) or "" for file in sources[:_MOST_LOOKED_UP])
        return frozenset(name for text in texts for name in _DEFINITION.findall(text))

    def is_path(self, name: str) -> bool:
        path = name.removeprefix("./").strip("/")
        trees = (self._change.head_tree, self._change.base_tree)
        return bool(path) and (any(tree.children(path) for tree in trees) or path in self._endings)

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
        paths = [*(path.rstrip(".") for path in _PATH.findall(text) if path.strip("./")), *spans]
        if any(self.is_path(path) for path in paths if "." in path or "/" in path or path in spans):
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
        return any(self._words_defined_nearby(without_links(one.text)) for one in passages if one.kind != "code")

    def _words_defined_nearby(self, text: str) -> list[re.Match[str]]:
        return [word for word in _WORD.finditer(text) if word[0] in self._defined_nearby]


def neighbours(word: re.Match[str]) -> str:
    """The text around a word, with § in its place, as the patterns in policies/prose.yml expect it."""
    return f"{word.string[max(0, word.start() - _NEAR) : word.start()]}§{word.string[word.end() : word.end() + _NEAR]}"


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
