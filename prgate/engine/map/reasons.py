"""What a part touches, going by its name and by the code that changed in it. The words are in policies/map.yml."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from prgate.model.map import Reason
from prgate.system.data import bundled

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*")
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`""")
_LONGEST_LINE = 300


@cache
def _patterns(section: str) -> dict[Reason, re.Pattern[str]]:
    template = "{}" if section == "sinks" else r"\b(?:{})\b"
    listed = bundled("map.yml")[section]
    return {Reason(reason): re.compile(template.format("|".join(choices))) for reason, choices in listed.items()}


def touched(name: str, lines: Sequence[str]) -> Iterator[Reason]:
    code = "\n".join(line[:_LONGEST_LINE] for line in lines)
    name_words = _words(name)
    all_words = f"{name_words}\n{_words(_without_sentences(code))}"
    for section, text in (("topics", all_words), ("guards", _words(name.rpartition(".")[2])), ("sinks", code)):
        yield from (reason for reason, pattern in _patterns(section).items() if pattern.search(text))


def branches(lines: Sequence[str]) -> int:
    pattern = re.compile(bundled("map.yml")["branches"])
    return sum(bool(pattern.search(_STRING.sub("", line[:_LONGEST_LINE]))) for line in lines)


def _without_sentences(code: str) -> str:
    """A message that speaks of a password does not handle one. A string of one word may well be its key."""
    return _STRING.sub(lambda string: "" if " " in string[0] else string[0], code)


def _words(text: str) -> str:
    return "\n".join(" ".join(_WORD.findall(line)).lower() for line in text.split("\n"))
