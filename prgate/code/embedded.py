"""The source code inside a page, a component or a notebook, on the lines where the file has it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import PurePosixPath
from typing import Any

from prgate.system.data import bundled

_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript", "text/babel", "text/typescript")
_SERVER_VALUE = re.compile(r"\{\{\{?[^{}]*\}?\}\}|<%[=-](?:(?!<%).)*?%>", re.DOTALL)
_SERVER_STATEMENT = re.compile(
    r"\{([%#])(?:(?!\{\1).)*?\1\}|\{\{(?:[#/]|else\b)[^{}]*\}\}|<%(?![=-])[^%]*%>", re.DOTALL
)
_ASTRO_FRONT_MATTER = re.compile(r"\A\s*---\n(.*?)^---", re.DOTALL | re.MULTILINE)
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|\n')
_PYTHON_MAGIC = re.compile(r"%%?(?:time|timeit|prun|capture)\b(?: +-\w+(?: +\d+)?)* *")
_OTHER_MAGIC = re.compile(
    r"(?P<target>[\w, ]+= *)?(?:%[A-Za-z]|!(?!=)).*|\?{1,2}[\w.]+|[\w.]+\?{1,2}|(?:pip|conda) \w.*"
)


@dataclass(frozen=True)
class Embedded:
    """It is only a part of its file, and may use names that the rest of the file or other pages define."""

    suffix: str
    """What a file of this source alone would be called: `.py`, `.js`, `.ts` or `.tsx`."""
    text: str


def may_embed(path: str) -> bool:
    return _kind(path) is not None


def component_suffixes() -> tuple[str, ...]:
    return tuple(bundled("embedded.yml")["components"])


def embedded_source(path: str, text: str) -> Embedded | None:
    """None for a file that holds no Python or JavaScript. Raises ValueError for a corrupted notebook."""
    kind = _kind(path)
    if kind == "notebooks":
        return _notebook(text)
    if kind == "pages":
        return _scripts(_without_server_syntax(text), is_component=False)
    return _scripts(text, is_component=True) if kind else None


def _kind(path: str) -> str | None:
    suffix = PurePosixPath(path).suffix.lower()
    return next((kind for kind, suffixes in bundled("embedded.yml").items() if suffix in suffixes), None)


def _without_server_syntax(text: str) -> str:
    """What the server fills in becomes a name, so that the script around it still parses."""
    text = _SERVER_STATEMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    return _SERVER_VALUE.sub(lambda found: "_" + "\n" * found[0].count("\n"), text)


class _ScriptReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.scripts: list[tuple[int, str]] = []
        self.languages: set[str | None] = set()
        self._is_in_script = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self._is_in_script = tag == "script" and (attributes.get("type") or "").lower() in _SCRIPT_TYPES
        if self._is_in_script:
            self.languages.add(attributes.get("lang"))

    def handle_endtag(self, tag: str) -> None:
        self._is_in_script = False

    def handle_data(self, data: str) -> None:
        if self._is_in_script and data.strip():
            self.scripts.append((self.getpos()[0], data))


def _scripts(text: str, *, is_component: bool) -> Embedded | None:
    reader = _ScriptReader()
    if is_component and (front := _ASTRO_FRONT_MATTER.match(text)):
        reader.scripts.append((text.count("\n", 0, front.start(1)) + 1, front[1]))
        reader.languages.add("ts")
    if "<script" in text.lower():
        # The parser raises on a marked section that it does not know, and holds back a script that is never closed.
        reader.feed(text.replace("<![", "<! ") + "</script>")
    if not reader.scripts:
        return None
    pieces: list[str] = []
    line = 1
    for first_line, script in reader.scripts:
        separator = ";" if pieces and first_line == line else "\n" * (first_line - line)
        pieces += [separator, script]
        line = first_line + script.count("\n")
    suffix = next((f".{language}" for language in ("tsx", "ts") if language in reader.languages), ".js")
    return Embedded(suffix, "".join(pieces) + "\n")


def _notebook(text: str) -> Embedded | None:
    """Lines of code that share a line of the file follow each other, and so stand a little later."""
    lines: list[str] = []
    try:
        notebook = _with_line_numbers(text)
        metadata = notebook.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
        if language and language["text"].lower() != "python":
            return None
        for cell in notebook["cells"]:
            if cell["cell_type"]["text"] == "code":
                for number, line in _python_lines(cell["source"]):
                    lines += [""] * (number - 1 - len(lines))
                    lines.append(line)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not a notebook in format 4") from error
    return Embedded(".py", "\n".join(lines) + "\n") if lines else None


def _with_line_numbers(text: str) -> Any:
    """The JSON value, in which each string has become `{"line": ..., "text": ...}`."""
    line = 1

    def numbered(found: re.Match[str]) -> str:
        nonlocal line
        line += found[0].count("\n")
        is_value = found[0] != "\n" and not found[1]
        return f'{{"line": {line}, "text": {found[0]}}}' if is_value else found[0]

    return json.loads(_JSON_STRING.sub(numbered, text))


def _python_lines(source: Any) -> Iterator[tuple[int, str]]:
    """A cell's lines, less what IPython adds to Python."""
    pieces = source if isinstance(source, list) else [source]
    whole = "".join(piece["text"] for piece in pieces)
    if whole.lstrip().startswith("%%") and not _PYTHON_MAGIC.match(whole.lstrip()):
        return
    ends = [piece["line"] for piece in pieces for _ in range(piece["text"].count("\n"))]
    is_continued = False
    for number, line in zip([*ends, *(piece["line"] for piece in pieces[-1:])], whole.split("\n"), strict=False):
        code = "" if is_continued else _without_magic(line.rstrip("\r"))
        is_continued = code != line and line.endswith("\\")
        if code:
            yield number, code


def _without_magic(line: str) -> str:
    code = line.strip()
    indentation = line[: len(line) - len(line.lstrip())]
    if magic := _PYTHON_MAGIC.match(code):
        return "" if code.startswith("%%") else indentation + code[magic.end() :]
    if magic := _OTHER_MAGIC.fullmatch(code):
        return f"{indentation}{magic['target'] or ''}get_ipython()"
    return line
