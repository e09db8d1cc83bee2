"""What a diff suggests trying: its literals, the boundaries around its numbers, and the names on its lines."""

import codecs
import contextlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.code.calls import callees
from prgate.code.changes import ChangedCode, SymbolChange
from prgate.code.errors import UnreadableError
from prgate.code.symbols import Symbol, SymbolKind
from prgate.code.tree import Node
from prgate.model.change import Hunk
from prgate.run.edits import touches

_LONGEST_LITERAL = 60
_LONGEST_PATTERN = 500
_SIMILAR_TEXTS = 0.6
_MOST_TEXTS = 40
_MOST_NUMBERS = 12
_LARGEST_NUMBER = 10**18
_PATTERN_SYNTAX = re.compile(r"\\[dswDSWb]|[\[\]()|^$*+?]|\{[\d,]+\}")
_PATTERN_PIECE = re.compile(r"\(\?P?<\w+>|\(\?<?[:=!]|\{[\d,]*\}|\\(?:u\w{4}|x\w\w|.)|\w+|[^\[\]()|^$*+?]")
_TOKEN = re.compile(r"\\.|\w+|.")
_SIMPLIFICATIONS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\[\^[^\]]*\]|\\w", "a"),
    (r"\[(\\.|[^\]])[^\]]*\]", r"\1"),
    (r"\\d", "0"),
    (r"\\s", " "),
    (r"\(\?P?<\w+>|\(\?[:=]|\|[^)]*|(?:\\.|[^()\\])[*?]|\\b", ""),
    (r"(\\?.)\{(\d)[\d,]*\}", lambda found: found[1] * int(found[2])),
    (r"\\(.)|[()^$+*?]", r"\1"),
)
_CLASSES = {r"\s": (" ", "\t"), r"\d": ("0",), r"\w": ("_",), r"\b": ()}


@dataclass(frozen=True)
class Clues:
    texts: tuple[str, ...] = ()
    """Those that only one side has come first, then those on the changed lines, then the function's others."""
    telling: int = 0
    """How many of the texts are from the changed lines."""
    numbers: tuple[float, ...] = ()
    words: frozenset[str] = frozenset()
    lines: frozenset[int] = frozenset()
    """Where the base's function is edited."""


def clues_for(code: ChangedCode, target: Callee) -> Clues:
    fresh: list[Node] = []
    near: list[Node] = []
    around = _literals(target.symbol)
    words: set[str] = set()
    base_lines: set[int] = set()
    for cause in target.causes:
        old, new = _literals(cause.old), _literals(cause.new)
        fresh += [node for node in new if node not in old] + [node for node in old if node not in new]
        hunks = _hunks_in(code, cause)
        added = {line for hunk in hunks for line in range(hunk.new_start, hunk.new_start + len(hunk.added))}
        near += [node for node in new if node.line in added]
        around += new
        for hunk in hunks:
            words.update(re.findall(r"[\w$]+", " ".join((*hunk.added, *hunk.removed))))
            base_lines.update(_around(hunk.old_start, hunk.removed))
        for used in _constants_and_new_helpers(code, cause):
            if used.name in words:
                near += _literals(used)
            else:
                around += _literals(used)
    telling = _texts(fresh, near)
    texts = dict.fromkeys([*telling, *_texts([], around)])
    numbers = dict.fromkeys(_numbers([*fresh, *near, *around]))
    return Clues(
        tuple(texts)[:_MOST_TEXTS],
        len(telling),
        tuple(numbers)[:_MOST_NUMBERS],
        frozenset(words),
        frozenset(base_lines),
    )


def _hunks_in(code: ChangedCode, cause: SymbolChange) -> list[Hunk]:
    file = code.file(cause.symbol.path)
    return [hunk for hunk in file.diff.hunks if touches(hunk, cause)] if file else []


def _constants_and_new_helpers(code: ChangedCode, cause: SymbolChange) -> list[Symbol]:
    used = callees(code.head, cause.new) if cause.new else ()
    found = [
        symbol
        for symbol in used
        if symbol.kind is SymbolKind.VARIABLE or not code.base.symbol_named(symbol.path, symbol.qualified_name)
    ]
    # A table is often worked out from another.
    behind = (other for symbol in found for other in callees(code.head, symbol) if other.kind is SymbolKind.VARIABLE)
    return list(dict.fromkeys([*found, *behind]))


def _around(start: int, removed: tuple[str, ...]) -> range:
    return range(start, start + len(removed)) if removed else range(start - 1, start + 1)


def _literals(symbol: Symbol | None) -> list[Node]:
    with contextlib.suppress(UnreadableError):
        nodes = symbol.node.walk() if symbol else ()
        return [node for node in nodes if node.kind in ("string", "template", "number")]
    return []


def _numbers(nodes: Iterable[Node]) -> Iterator[float]:
    for node in nodes:
        with contextlib.suppress(ValueError):
            if node.kind == "number" and abs(float(node.value)) < _LARGEST_NUMBER:
                yield int(node.value) if node.value.lstrip("-").isdigit() else float(node.value)


def _texts(fresh: list[Node], others: list[Node]) -> list[str]:
    """Of a pattern or a long text that was edited, what the edit puts in or takes out is the best clue."""
    edited = [node.value for node in fresh if node.kind != "number"][:_MOST_NUMBERS]
    pieces = [piece for first in edited for second in edited for piece in _inserted(first, second)]
    whole = [node.value for node in (*fresh, *others) if node.kind != "number"]
    return list(dict.fromkeys(text for literal in (*pieces, *whole) for text in _samples(literal) if text))


def _inserted(old: str, new: str) -> Iterator[str]:
    before, after = (_TOKEN.findall(text[:_LONGEST_PATTERN]) for text in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    if old != new and matcher.ratio() > _SIMILAR_TEXTS:
        yield from ("".join(after[start:end]) for tag, _, _, start, end in matcher.get_opcodes() if tag != "equal")


def _samples(literal: str) -> Iterator[str]:
    """The literal itself, and for a template or a regular expression, the texts in it."""
    is_pattern = bool(_PATTERN_SYNTAX.search(literal))
    if len(literal) <= _LONGEST_LITERAL and not (is_pattern and "\\" in literal):
        yield from map(_unescaped, literal.split("{}"))
    if is_pattern and literal.count(" ") < 3:
        yield text_matching(literal[:_LONGEST_PATTERN])[:_LONGEST_LITERAL]
        for piece in _PATTERN_PIECE.findall(literal[:_LONGEST_PATTERN]):
            if not piece.startswith(("(?", "{")):
                yield from _CLASSES.get(piece, (_unescaped(piece).removeprefix("\\") or "\\",))


def text_matching(pattern: str) -> str:
    """A text that a simple regular expression matches: the first of each choice, as few times as it takes."""
    text = re.sub(r"^/(.*)/[a-z]*$", r"\1", pattern)
    for written, example in _SIMPLIFICATIONS:
        text = re.sub(written, example, text)
    return text


def _unescaped(text: str) -> str:
    return re.sub(
        r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[nrt0\\])", lambda found: codecs.decode(found[0], "unicode_escape"), text
    )
