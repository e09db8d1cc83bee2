"""Learns from several runs of the base what varies by itself, such as clocks and ids, and masks just that."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Fields = Mapping[str, str]

ABSENT = "(absent)"

_MASK = "…"
# A whole time or id is one word: its slower parts may not have moved between two runs.
_WORD = re.compile(r"(?:\w{3}, \d\d \w{3} )?\d[\d/-]*[ T]\d\d:[\w:.,+-]+|[\w+-]+(?:[.:/][\w+-]+)*|\s+|.", re.DOTALL)
_NUMBER = re.compile(r"-?\d[\d.e+-]*")
_TIMING = re.compile(r"took|elapsed|duration|latency|time|\d ?(?:[mµu]?s|seconds)\b", re.IGNORECASE)

_Line = tuple[str, ...]


@dataclass(frozen=True)
class Baseline:
    """One field, as every run of the base agrees on it."""

    value: str
    masks: tuple[tuple[int, _Line], ...] = ()
    """The lines that vary, by number, with a mask for each word that does."""
    is_unordered: bool = False
    is_shapeless: bool = False
    """It varies so much that only its presence and its type can be compared."""

    @property
    def is_noisy(self) -> bool:
        return bool(self.masks) or self.is_unordered or self.is_shapeless

    def masked(self, text: str) -> str:
        if self.is_shapeless:
            kind = "number" if _NUMBER.fullmatch(text) else "text"
            return text if text in (ABSENT, "null", "") else f"(some {kind})"
        masks = dict(self.masks)
        lines = [_under(masks.get(number), line) for number, line in enumerate(text.split("\n"))]
        return "\n".join(sorted(lines) if self.is_unordered else lines)


def _under(mask: _Line | None, line: str) -> str:
    if not mask:
        return line
    words = _WORD.findall(line)
    fits = len(mask) == len(words) and all(want in (_MASK, word) for want, word in zip(mask, words, strict=True))
    return "".join(mask) if fits else line


def baseline(values: Sequence[str]) -> Baseline | None:
    """None for a field on which the runs agree in nothing."""
    first = values[0]
    if len(set(values)) == 1:
        return Baseline(first)
    is_scalar = _NUMBER.fullmatch(first) or re.fullmatch(r'"\S*"|null', first)
    candidates = [] if is_scalar else [Baseline("", is_unordered=True), Baseline("", _masks(values))]
    for candidate in (*candidates, Baseline("", is_shapeless=True)):
        if len(masked := set(map(candidate.masked, values))) == 1:
            return Baseline(masked.pop(), candidate.masks, candidate.is_unordered, candidate.is_shapeless)
    return None


def _masks(values: Sequence[str]) -> tuple[tuple[int, _Line], ...]:
    masks = []
    for number, versions in enumerate(zip(*(value.split("\n") for value in values), strict=False)):
        if len(set(versions)) > 1:
            columns = zip(*map(_WORD.findall, versions), strict=False)
            masks.append((number, tuple(words[0] if len(set(words)) == 1 else _MASK for words in columns)))
    return tuple(masks)


@dataclass(frozen=True)
class Shift:
    """A field that every run of the head answers otherwise than the base."""

    field: str
    expected: Baseline
    now: str
    is_doubtful: bool
    """Noise with few values, such as a duration, can agree with itself a few times by chance."""

    def is_undone_in(self, answer: Fields) -> bool:
        return self.expected.masked(answer.get(self.field, ABSENT)) == self.expected.value


def compare(base: Sequence[Fields], head: Sequence[Fields]) -> tuple[list[Shift], list[str]]:
    """What shifted, and the fields that vary by themselves."""
    shifts, noisy = [], []
    for field in dict.fromkeys(field for answer in (*base, *head) for field in answer):
        expected = baseline([answer.get(field, ABSENT) for answer in base])
        if expected is None or expected.is_noisy:
            noisy.append(field)
        if expected:
            seen = [expected.masked(answer.get(field, ABSENT)) for answer in head]
            if expected.value not in seen:
                is_doubtful = len(set(seen)) > 1 or bool(_TIMING.search(f"{field} {seen[0][:200]}"))
                shifts.append(Shift(field, expected, seen[0], is_doubtful and not expected.is_noisy))
            elif len(set(seen)) > 1:
                noisy.append(field)
    return shifts, list(dict.fromkeys(noisy))


def alike_for(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines, or characters, two texts start with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (was, now) in pairs if was != now), min(len(old), len(new)))
