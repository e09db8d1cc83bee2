"""What a regular expression rules out. It is read and never run, since it comes from the change."""

import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from prgate.checks.static.sast.taint.marks import NONE, SAFE, Marks

DANGEROUS = frozenset("/\\.:@'\"`;|&$()<>*=[{ \n%#?")
LETTER = "letter"

_TOKEN = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?(?:P?<\w+>|<?[=!]|[a-z]*:|[a-z]+\))|\{\d*,?\d*\}|\\.|.", re.DOTALL)
_LITERAL = re.compile(r"/(.*)/([a-z]*)", re.DOTALL)
_STARTS, _ENDS = ("^", r"\A"), ("$", r"\Z", r"\z")
_LOOK_AROUND = ("(?=", "(?!", "(?<=", "(?<!")
_LONGEST = 500


class Regex(NamedTuple):
    pattern: str
    flags: str = ""


def from_literal(text: str) -> Regex:
    """`/a/g`, as JavaScript writes one."""
    found = _LITERAL.fullmatch(text)
    return Regex(found[1], found[2]) if found else Regex(text)


def absent(characters: frozenset[str]) -> Marks:
    """The marks of text that has none of these characters."""
    if characters >= DANGEROUS:
        return SAFE
    return (characters & DANGEROUS) | ({".."} if "." in characters else NONE)


def when_matched(regex: Regex, *, from_start: bool, to_end: bool) -> Marks:
    """Only an expression that spans the whole text rules anything out."""
    allowed: set[str] = set()
    for tokens in _alternatives(regex.pattern):
        is_whole = tokens and (from_start or tokens[0] in _STARTS) and (to_end or tokens[-1] in _ENDS)
        if not is_whole or "m" in regex.flags:
            return NONE
        allowed.update(*map(_matched_by, _outside_look_arounds(tokens)))
    return absent(DANGEROUS - allowed) | (NONE if "a" in allowed else {LETTER})


def when_not_found(regex: Regex) -> Marks:
    """Each alternative that is one class of characters, or plain text, is then nowhere in the text."""
    characters: set[str] = set()
    marks: set[str] = set()
    for tokens in _alternatives(regex.pattern):
        atoms = [token for token in tokens if token not in ("+", "(", "(?:", ")")]
        spelled = "".join(token[-1] for token in atoms).replace(".}", "..")
        if len(atoms) == 1:
            characters |= _matched_by(atoms[0])
        elif spelled in ("..", "../", "__proto__"):
            marks.add(spelled)
        elif spelled == "^/":
            marks.add("absolute")
    return absent(frozenset(characters)) | marks


def _alternatives(pattern: str) -> list[list[str]]:
    alternatives: list[list[str]] = [[]]
    if len(pattern) > _LONGEST:
        return alternatives
    depth = 0
    for token in _TOKEN.findall(pattern):
        if token.startswith("(?") and token.endswith(")"):
            continue
        depth += token.startswith("(") - (token == ")")
        if token == "|" and not depth:
            alternatives.append([])
        else:
            alternatives[-1].append(token)
    return alternatives


def _outside_look_arounds(tokens: list[str]) -> list[str]:
    kept, depth = [], 0
    for token in tokens:
        if depth or token in _LOOK_AROUND:
            depth += token.startswith("(") - (token == ")")
        else:
            kept.append(token)
    return kept


@lru_cache(maxsize=1024)
def _matched_by(token: str) -> frozenset[str]:
    """Which of the dangerous characters, and of the letter `a`, one token stands for."""
    if token[0] in "(){|*+?^$" or token in (*_STARTS, *_ENDS):
        return frozenset()
    candidates = DANGEROUS | {"a"}
    try:
        with warnings.catch_warnings(action="ignore"):
            single = re.compile(token.replace(r"\w-", r"\w\-"), re.DOTALL | re.IGNORECASE)
    except re.error:
        return candidates
    return candidates if "\0" in token else frozenset(filter(single.fullmatch, candidates))
