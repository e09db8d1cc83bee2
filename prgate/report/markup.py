"""Turns plain text, with code between backticks, into Markdown or HTML that adds nothing of its own."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from prgate.model.wording import at, count, listing, shortened
from prgate.report import first_screen, links, map_wording, summary
from prgate.report.escaping import printable, printable_lines
from prgate.system.data import TEMPLATES

_SPAN = re.compile(r"`([^`]+)`")
# GitHub links these even when they are escaped, but never in code: mentions, addresses, issues, commits and emoji.
_LINKED = re.compile(r"@|://|www\.|#\d|gh-\d|:[\w+-]+:|\b[0-9a-f]{7,40}\b", re.IGNORECASE)
_WORD = re.compile(r"(\(?)(.*?)([.,;:)]{0,3})")
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&|~$#!]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def _pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Each piece, and whether it is code."""
    for index, piece in enumerate(_SPAN.split(printable(" ".join(text.split("\n"))))):
        yield bool(index % 2), piece


def _unlinked(text: str) -> Iterator[tuple[bool, str]]:
    for is_code, piece in _pieces(text):
        if is_code:
            yield True, piece
            continue
        for word in re.split(r"( +)", piece):
            parts = _WORD.fullmatch(word) if _LINKED.search(word) else None
            if parts and _LINKED.search(parts[2]):
                yield from ((False, parts[1]), (True, parts[2]), (False, parts[3]))
            else:
                yield bool(parts), word


def markdown_text(text: object) -> str:
    # Adjacent spans are joined, since their backticks would run together.
    runs = groupby((piece for piece in _unlinked(str(text).strip()) if piece[1]), key=lambda piece: piece[0])
    joined = ((is_code, "".join(piece for _, piece in run)) for is_code, run in runs)
    return "".join(markdown_code(run) if is_code else _escaped(run) for is_code, run in joined)


def _escaped(prose: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _PUNCTUATION.sub(r"\\\g<0>", prose))


def markdown_code(text: str) -> str:
    fence = _fence(text, 1)
    padding = " " if "`" in text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}" if text.strip() else " "


def markdown_cell(text: str) -> str:
    """Code in a table, where a bar ends the cell even between backticks."""
    return "&#124;".join(markdown_code(part) for part in " ".join(text.split("\n")).split("|"))


def markdown_block(text: str) -> str:
    fence = _fence(text, 3)
    return "\n".join([f"{fence}text", *printable_lines(text), fence])


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall(r"`+", text))])


def html_text(text: str) -> Markup:
    return Markup("").join(
        Markup("<code>{}</code>").format(piece) if is_code else piece for is_code, piece in _pieces(text)
    )


def _as_printable(value: object) -> object:
    return "\n".join(printable_lines(value)) if isinstance(value, str) and not isinstance(value, Markup) else value


def _as_markdown(value: object) -> str:
    return value if isinstance(value, Markup) else markdown_text(value)


def _environment(*, is_html: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=is_html,
        finalize=_as_printable if is_html else _as_markdown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"at": at, "count": count, "listing": listing, "shortened": shortened}
    environment.globals |= {"summary": summary, "map_wording": map_wording, "links": links}
    return environment


@cache
def html_templates() -> jinja2.Environment:
    """Every value is escaped. The filter `prose` also shows backticks as code."""
    from prgate.report.highlighting import highlighted

    environment = _environment(is_html=True)
    environment.globals["highlighted"] = highlighted
    environment.filters["prose"] = html_text
    return environment


@cache
def markdown_templates() -> jinja2.Environment:
    """Every value is escaped as prose, unless it goes through `code`, `cell`, `link` or `block`."""
    environment = _environment(is_html=False)
    environment.globals["BRIEF_COMPARISONS"] = first_screen.COMPARISONS
    environment.filters |= {
        "code": lambda text: Markup(markdown_code(text)),
        "cell": lambda text: Markup(markdown_cell(text)),
        "link": lambda url: Markup(quote(url, safe=":/#%")),
        "block": lambda text: Markup(markdown_block(text)),
    }
    return environment
