"""Holds the output that a description quotes against what a command printed."""

import re
from collections import defaultdict
from enum import Enum

from prgate.model.facts.claims import CUT, Output
from prgate.model.finding import MASK
from prgate.pull.description.patterns import prose_pattern

_TALLY = re.compile(r"(?<![\w.])(\d[\d,]{0,10}) (?:tests? )?(pass|fail|skip)(?:ped|ed|ing)\b")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_FRAME = " \t=*_|'\"`"
_FAILURE = re.compile(r"error|exception|fail|fatal|panic|invalid|usage", re.IGNORECASE)
_LONGEST_QUOTE = 10_000


class Agreement(Enum):
    AGREES = "agrees"
    UNCLEAR = "unclear"
    """Nothing quoted is wrong, yet it is no proof: it is part of a longer line, or all of it is noise."""
    DIFFERS = "differs"


def agreement(quoted: str, printed: Output) -> Agreement:
    """Authors trim what they paste, so lines that they leave out never count against them."""
    quoted = quoted[:_LONGEST_QUOTE]
    if (said := _tally(quoted)) and (seen := _tally(printed.text)):
        return _of_tallies(said, seen)
    lines = [line for line in quoted.split("\n") if line.strip()]
    readings = (
        [[line] for line in lines],
        [_fragments(line, "elisions") for line in lines],
        [_fragments(line, "elisions", "volatile") for line in lines],
    )
    hides_a_failure = printed.status != 0 and _FAILURE.search(printed.text) and not _FAILURE.search(quoted)
    for reading in readings:
        if reading != readings[0] and not any(re.search(r"\w", "".join(fragments)) for fragments in reading):
            return Agreement.UNCLEAR
        if _has_lines(printed.text, reading):
            return Agreement.UNCLEAR if hides_a_failure else Agreement.AGREES
    fragments = [fragment for line in readings[-1] for fragment in line]
    is_incomplete = MASK in printed.text or CUT in printed.text
    is_inside = not hides_a_failure and _has_in_order(fragments, printed.text)
    return Agreement.UNCLEAR if is_inside or is_incomplete else Agreement.DIFFERS


def has_tally(text: str) -> bool:
    return bool(_TALLY.search(text))


def without_noise(text: str) -> str:
    return " ".join(prose_pattern("volatile").sub("", text).split())


def _tally(text: str) -> dict[str, list[int]]:
    """A runner may give several: for files and for tests, or one a package."""
    counts = defaultdict(list)
    for number, outcome in _TALLY.findall(text):
        counts[outcome].append(int(number.replace(",", "")))
    return counts


def _of_tallies(said: dict[str, list[int]], seen: dict[str, list[int]]) -> Agreement:
    if any(said["fail"]) != any(seen["fail"]):
        return Agreement.DIFFERS
    if set(said["pass"]) <= {*seen["pass"], sum(seen["pass"])}:
        return Agreement.AGREES
    # Tests are added after the description is written, and some skip themselves in a sandbox.
    return Agreement.UNCLEAR if max(said["pass"]) <= sum(seen["pass"] + seen["skip"]) else Agreement.DIFFERS


def _fragments(line: str, *gaps: str) -> list[str]:
    """What is left of a line around its gaps. It starts or ends with "" where a gap does."""
    for gap in gaps:
        line = prose_pattern(gap).sub("\0", line)
    return line.split("\0")


def _has_lines(text: str, wanted: list[list[str]]) -> bool:
    remaining = iter(text.split("\n"))
    lines = (fragments for fragments in wanted if "".join(fragments).strip())
    return all(any(_is_line(fragments, line) for line in remaining) for fragments in lines)


def _is_line(fragments: list[str], line: str) -> bool:
    first, last, whole = (_squeezed(text) for text in (fragments[0], fragments[-1], line))
    if len(fragments) == 1:
        return whole == first
    return whole.startswith(first) and whole.endswith(last) and _has_in_order(fragments, line, whole_words=False)


def _squeezed(text: str) -> str:
    return " ".join(_TOKEN.findall(text.strip(_FRAME)))


def _has_in_order(fragments: list[str], text: str, *, whole_words: bool = True) -> bool:
    """However they are spaced."""
    position = 0
    for fragment in fragments:
        pattern = r"\s*+".join(map(re.escape, _TOKEN.findall(fragment.strip(_FRAME))))
        if whole_words and pattern:
            pattern = rf"(?:(?<![\w.-])|(?=\W)){pattern}(?:(?!\w|\.\d)|(?<=\W))"
        found = re.compile(pattern).search(text, position)
        if not found:
            return False
        position = found.end()
    return True
