"""What a part touches, going by its name and by the code that changed in it. The words are in policies/map.yml."""

import re
from collections.abc import Sequence
from functools import cache

from prgate.model.map import EditKind, MapEntry, Reason
from prgate.system.data import bundled

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`""")
_LONGEST_LINE = 300


@cache
def _patterns(section: str) -> dict[Reason, re.Pattern[str]]:
    template = "{}" if section == "sinks" else r"\b(?:{})\b"
    listed = bundled("map.yml")[section]
    return {Reason(reason): re.compile(template.format("|".join(choices))) for reason, choices in listed.items()}


def touched(entry: MapEntry, lines: Sequence[str]) -> set[Reason]:
    """`lines` are those of its logic that changed."""
    code = "\n".join(line[:_LONGEST_LINE] for line in lines)
    own_name = entry.name.rpartition(".")[2]
    by_own_name = _found("topics", _words(own_name))
    if entry.kind == "function":
        by_own_name |= _found("functions", _words(own_name))
    by_words = _found("topics", _words(f"{entry.name or entry.path}\n{_without_sentences(code)}"))
    is_safeguard = by_own_name and entry.edit is not EditKind.ADDED and entry.kind != "type"
    return by_own_name | by_words | _found("sinks", code) | ({Reason.SAFEGUARD} if is_safeguard else set())


def _found(section: str, text: str) -> set[Reason]:
    return {reason for reason, pattern in _patterns(section).items() if pattern.search(text)}


def branches(lines: Sequence[str]) -> int:
    pattern = re.compile(bundled("map.yml")["branches"])
    return sum(bool(pattern.search(_STRING.sub("", line[:_LONGEST_LINE]))) for line in lines)


def _without_sentences(code: str) -> str:
    """A message that speaks of a password does not handle one. A string of one word may well be its key."""
    return _STRING.sub(lambda string: "" if " " in string[0] else string[0], code)


def _words(text: str) -> str:
    return "\n".join(" ".join(_WORD.findall(line)).lower() for line in text.split("\n"))
