"""Colours the lines of a diff."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Keyword, Name, Number, String, _TokenType, is_token_subtype
from pygments.util import ClassNotFound

from prgate.model.excerpt import Row
from prgate.report.escaping import printable

Token = tuple[str, str]
"""A class of templates/style.css, or "", and text."""

_CLASSES = {
    Comment: "comment",
    String.Doc: "comment",
    String: "string",
    Keyword: "keyword",
    Number: "literal",
    Name.Function: "name",
    Name.Class: "name",
    Name.Decorator: "name",
    Name.Tag: "name",
}


def highlighted(path: str, rows: Sequence[Row]) -> list[tuple[Row, list[Token]]]:
    """Each side is read by itself, since a removed line may open a string that an added one does not."""
    lexer, opening = _lexer(path.rpartition("/")[2]), rows[0].inside
    tokens: dict[Row, list[Token]] = {}
    if any(not row.new for row in rows):
        tokens |= _read([row for row in rows if row.old], lexer, opening)
    tokens |= _read([row for row in rows if row.new], lexer, opening)
    return [(row, tokens[row]) for row in rows]


@lru_cache(maxsize=256)
def _lexer(name: str) -> Lexer:
    try:
        return get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return TextLexer(stripnl=False)


def _read(rows: Sequence[Row], lexer: Lexer, opening: str) -> Iterator[tuple[Row, list[Token]]]:
    texts = [printable(row.text.expandtabs(4)) for row in rows]
    lines: list[list[Token]] = [[]]
    for kind, value in lexer.get_tokens("\n".join([opening, *texts, ""])):
        first, *later = value.split("\n")
        lines[-1].append((_class_of(kind), first))
        lines += ([(_class_of(kind), piece)] for piece in later)
    for number, (row, text) in enumerate(zip(rows, texts, strict=True), 1):
        line = lines[number] if number < len(lines) else []
        # A lexer that drops or alters text must not change what the reviewer reads.
        is_faithful = "".join(piece for _, piece in line) == text
        yield row, _with_indent_apart(line if is_faithful else [("", text)])


def _with_indent_apart(tokens: Sequence[Token]) -> list[Token]:
    """So that a narrow screen can shrink it."""
    indent = ""
    rest: list[Token] = []
    for kind, text in tokens:
        if not rest:
            indent += text[: len(text) - len(text.lstrip(" "))]
            text = text.lstrip(" ")
        if text:
            rest.append((kind, text))
    return [("indent", indent), *rest] if indent else rest


def _class_of(kind: _TokenType) -> str:
    return next((name for family, name in _CLASSES.items() if is_token_subtype(kind, family)), "")
