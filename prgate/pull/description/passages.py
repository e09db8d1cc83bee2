"""Flattens Markdown into the lines that a reader sees."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_HTML_HEADING = re.compile(r"<(h[1-6]|summary)\b[^<>]*>([^\n]{0,200}?)</\1>", re.IGNORECASE)
_HTML_LINK = re.compile(r"""\b(?:src|href)\s*=\s*["']([^"'<>]+)""", re.IGNORECASE)
_CHECKBOX = re.compile(r"\[([ xX])\]\s+")
_URL = re.compile(r"https?://[^\s<>()\[\]`\"']+")
_CODE_SPAN = re.compile(r"`([^`]+)`")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_INLINE_TAGS = {"b": "**", "strong": "**", "code": "`"}
_LONGEST_UNDERLINED_HEADING = 6


@dataclass(frozen=True)
class Passage:
    """A heading, a line of prose or of a table, a block of code or a horizontal rule."""

    text: str
    """Prose keeps its backticks and asterisks, since patterns are written with them."""
    kind: str = "prose"
    level: int = 0
    links: tuple[str, ...] = ()
    ticked: bool | None = None
    continues: bool = False
    """Whether it is a later line of the paragraph before it."""
    depth: int = 0
    """How many lists it is inside."""
    is_quotation: bool = False

    @property
    def spans(self) -> list[str]:
        return _CODE_SPAN.findall(self.text)

    @property
    def all_links(self) -> tuple[str, ...]:
        return (*self.links, *(_URL.findall(self.text) if self.kind != "code" else ()))


def without_links(text: str) -> str:
    return _URL.sub(" ", text)


def without_spans(text: str) -> str:
    return _CODE_SPAN.sub(" ", text)


def passages(markdown: str) -> Iterator[Passage]:
    from markdown_it import MarkdownIt

    # JSON can hold half of a surrogate pair, which no program that is given the text could take.
    text = markdown.removeprefix("\ufeff").encode(errors="replace").decode()
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    in_comment = False
    lists = quotations = 0
    for index, token in enumerate(tokens):
        if token.tag == "li":
            lists += token.nesting
        elif token.tag == "blockquote":
            quotations += token.nesting
        elif in_comment:
            # A comment left open in one block of HTML hides the Markdown after it.
            in_comment = "-->" not in token.content
        else:
            markup = token.content.lower() if token.type == "html_block" else ""
            in_comment = markup.rfind("<!--") > markup.rfind("-->")
            quotations += markup.count("<blockquote")
            yield from (replace(found, depth=lists, is_quotation=quotations > 0) for found in _block(tokens, index))
            quotations = max(0, quotations - markup.count("</blockquote"))


def _block(tokens: list["Token"], index: int) -> Iterator[Passage]:
    token = tokens[index]
    if token.type == "html_block":
        yield from _html(token.content)
    elif token.type in ("fence", "code_block") and token.content.strip():
        yield Passage(token.content.strip("\n"), "code")
    elif token.type == "hr":
        yield Passage("", "rule")
    elif token.type == "tr_open":
        end = next(at for at in range(index, len(tokens)) if tokens[at].type == "tr_close")
        yield _row(tokens[index:end])
    elif token.type == "inline" and tokens[index - 1].tag not in ("th", "td"):
        yield from _inline(token, tokens[index - 1])


def _row(tokens: list["Token"]) -> Passage:
    """Two cells in a table's body read as a label and its text."""
    cells = [token.children or [] for token in tokens if token.type == "inline"]
    joint = ": " if len(cells) == 2 and tokens[1].tag == "td" else " | "
    text = joint.join(filter(None, ("".join(map(_shown, cell)).strip() for cell in cells)))
    return Passage(text, links=tuple(link for cell in cells for child in cell for link in _links(child)))


def _unstruck(tokens: list["Token"]) -> Iterator["Token"]:
    """What is struck through has been withdrawn."""
    struck = 0
    for token in tokens:
        if token.tag == "s":
            struck += token.nesting
        elif not struck:
            yield token


def _inline(token: "Token", opening: "Token") -> Iterator[Passage]:
    lines: list[list[Token]] = [[]]
    for child in _unstruck(token.children or []):
        if child.type in ("softbreak", "hardbreak") or (
            child.type == "html_inline" and _LINE_BREAK.fullmatch(child.content)
        ):
            lines.append([])
        else:
            lines[-1].append(child)
    # Dashes under a sentence make a heading of it, though its writer meant a rule.
    is_ruled_off = opening.markup == "-" and (len(lines) > 1 or _is_sentence(token.content))
    for number, line in enumerate(lines):
        text = "".join(map(_shown, line)).strip()
        links = tuple(link for child in line for link in _links(child))
        box = _CHECKBOX.match(text) if number == 0 else None
        if opening.type == "heading_open" and number == 0 and not is_ruled_off:
            yield Passage(text, "heading", int(opening.tag[1]), links)
        elif box:
            yield Passage(text[box.end() :], links=links, ticked=box[1] != " ")
        elif text or links:
            yield Passage(text, links=links, continues=number > 0)
    if is_ruled_off:
        yield Passage("", "rule")


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "`")) or len(text.split()) > _LONGEST_UNDERLINED_HEADING


def _shown(token: "Token") -> str:
    if token.type == "code_inline":
        return f"`{token.content.replace('`', '')}`"
    if token.type.startswith(("strong_", "em_")):
        return token.markup
    if token.type == "html_inline":
        return _INLINE_TAGS.get(token.content.lower().strip("</>"), "")
    return token.content if token.type == "text" else ""


def _links(token: "Token") -> list[str]:
    if token.type == "html_inline":
        return _HTML_LINK.findall(_COMMENT.sub("", token.content))
    target = str(token.attrs.get("href") or token.attrs.get("src") or "")
    return [target] if target and not target.startswith("mailto:") else []


def _html(block: str) -> Iterator[Passage]:
    visible = _HTML_HEADING.sub(lambda match: f"\n**{_TAG.sub('', match[2]).strip()}**\n", _COMMENT.sub("", block))
    for line in visible.split("\n"):
        text, links = html.unescape(_TAG.sub("", line)).strip(), tuple(_HTML_LINK.findall(line))
        if text or links:
            yield Passage(text, links=links)
