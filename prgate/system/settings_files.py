"""Reads another tool's settings, and adds to them by inserting text, so that comments and layout survive."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

Keys = tuple[str, ...]
IsPresent = Callable[[list[Any]], bool]

# Left open, either runs to the end, so that no text is searched twice.
_STRING, _COMMENT = r'"(?:[^"\\]++|\\.)*+"?', r"//[^\n]*+|/\*(?>.*?(?:\*/|\Z))"
_TOKEN = re.compile(rf"{_COMMENT}|{_STRING}|[\w.+-]+|\S", re.DOTALL)
_NOT_JSON = re.compile(rf"({_STRING})|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[]}}])", re.DOTALL)


def merged_json(text: str, wanted: Mapping[str, Any], is_present: IsPresent, whole: str = "") -> str:
    """Keeps every value that is there. A list grows unless `is_present` says that it need not. Raises ValueError.

    Nothing is added inside an existing entry whose key is `whole`.
    """
    if not _tokens(text):
        return text.lstrip() + json.dumps(wanted, indent=2) + "\n"
    for path, key, value in _additions(parse_json(text), wanted, (), is_present):
        if not whole or whole not in path:
            text = _inserted(text, path, key, value)
    return text


def merged_toml(text: str, wanted: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> str:
    """Appends each table of `wanted`, which is two levels deep, unless it is there. Raises ValueError."""
    existing = tomllib.loads(text)
    for section, tables in wanted.items():
        for name, table in tables.items():
            if not isinstance(existing.get(section), dict) or name not in existing[section]:
                lines = [f"[{section}.{name}]", *(f"{key} = {json.dumps(value)}" for key, value in table.items())]
                text = with_block(text, "\n".join(lines) + "\n")
                try:
                    tomllib.loads(text)
                except ValueError:
                    raise ValueError(f"{section} is not written as a table that can grow") from None
    return text


def with_block(text: str, block: str) -> str:
    """After an empty line."""
    missing_line_ends = max(0, 2 - (len(text) - len(text.rstrip("\n")))) if text else 0
    return text + "\n" * missing_line_ends + block


def _tokens(text: str) -> list[re.Match[str]]:
    return [token for token in _TOKEN.finditer(text) if not token[0].startswith(("//", "/*"))]


def plain_json(text: str) -> str:
    """Comments and trailing commas are blanked, so that an error still gives the right line."""
    return _NOT_JSON.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)


def parse_json(text: str) -> Any:
    return json.loads(plain_json(text), object_pairs_hook=_without_duplicates)


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    counts = Counter(key for key, _ in pairs)
    if twice := next((key for key, count in counts.items() if count > 1 and key != "//"), None):
        raise ValueError(f"the key {twice!r} is there twice")
    return dict(pairs)


def _additions(have: Any, wanted: Any, path: Keys, is_present: IsPresent) -> Iterator[tuple[Keys, str | None, Any]]:
    if not isinstance(have, type(wanted)):
        raise ValueError(
            f"{'.'.join(path) or 'the file'} is not {'a list' if isinstance(wanted, list) else 'an object'}"
        )
    if isinstance(wanted, list):
        if not is_present(have):
            yield from ((path, None, item) for item in wanted)
        return
    for key, value in wanted.items():
        if key not in have:
            yield path, key, value
        elif isinstance(value, dict | list):
            yield from _additions(have[key], value, (*path, key), is_present)


def _inserted(text: str, path: Keys, key: str | None, value: Any) -> str:
    """At the end of the object or list at `path`."""
    last, closing = _end_of(text, path)
    unit = indented[1] if (indented := re.search(r'^([ \t]+)"', text, re.MULTILINE)) else "  "
    margin = unit * len(path)
    entry = (f"{json.dumps(key)}: " if key else "") + json.dumps(value, indent=unit)
    entry = "".join(f"\n{margin}{unit}{line}" for line in entry.split("\n"))
    comma = "" if last[0] in ("{", "[", ",") else ","
    comments = text[last.end() : closing].rstrip()
    return f"{text[: last.end()]}{comma}{comments}{entry}\n{margin}{text[closing:]}"


def _end_of(text: str, path: Keys) -> tuple[re.Match[str], int]:
    """The last token inside the container, and where its closing bracket is."""
    tokens = _tokens(text)
    keys: list[str | None] = []
    for index, token in enumerate(tokens):
        if token[0] in ("{", "["):
            keys.append(json.loads(tokens[index - 2][0]) if index and tokens[index - 1][0] == ":" else None)
        elif token[0] in ("}", "]"):
            if tuple(keys[1:]) == path:
                return tokens[index - 1], token.start()
            keys.pop()
    raise AssertionError(path)
