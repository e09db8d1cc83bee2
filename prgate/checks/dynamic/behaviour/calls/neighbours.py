"""The values near a given one, within its type: first what the diff suggests, then the ordinary edge cases."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from string import punctuation
from typing import TypeVar

from prgate.checks.dynamic.behaviour.calls.clues import Clues
from prgate.checks.dynamic.behaviour.calls.values import FALSE, NULL, TRUE, PlainValue, number, pair, string

Item = TypeVar("Item")

_LONGEST_AFFIX = 12
_LONGEST_REPETITION = 300
_MOST_PLACES = 4
_MOST_ITEMS_VARIED = 6
_INSERTIONS = ("'", '"', " ", "é", "-", "_", "/", ".", "%", "\\", "\n", "1")


def interleaved(sources: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """One from each in turn, so that a small budget tries every kind."""
    for turn in zip_longest(*sources):
        yield from (item for item in turn if item is not None)


def neighbours(value: PlainValue, clues: Clues) -> Iterator[PlainValue]:
    match value.kind:
        case "constant" if value in (TRUE, FALSE):
            yield FALSE if value == TRUE else TRUE
        case "int" | "float":
            yield from _numbers(value, clues)
        case "str" | "bytes":
            texts = interleaved([_suggested_texts(value.text, clues), _ordinary_texts(value.text)])
            yield from (PlainValue(value.kind, text) for text in texts if value.kind == "str" or text.isascii())
        case "list" | "tuple" | "set":
            yield from interleaved([_reshaped(value, clues), _with_a_part_varied(value, clues)])
        case "dict":
            yield from interleaved([_reshaped_dictionary(value, clues), _with_a_part_varied(value, clues)])
        case "pair":
            key, item = value.parts
            items = (pair(key, other) for other in neighbours(item, clues))
            keys = (pair(other, item) for other in islice(neighbours(key, clues), 2 * _MOST_ITEMS_VARIED))
            yield from interleaved([items, keys])
        case "history":
            shorter = (value.without_part(index) for index in range(1, len(value.parts)))
            yield from interleaved([value.parts[:1], shorter, _with_a_part_varied(value, clues)])
        case "new" | "step":
            yield from _with_a_part_varied(value, clues)
        case "live":
            yield from (similar for recipe in value.parts for similar in neighbours(recipe, clues))
        case "named":
            yield from value.parts


def _numbers(value: PlainValue, clues: Clues) -> Iterator[PlainValue]:
    own = int(value.text) if value.kind == "int" else float(value.text)
    boundaries = [near for bound in clues.numbers for near in (bound, bound - 1, bound + 1)]
    ordinary: list[float] = [0, -1, 1, own + 1, own - 1, -own, 2, 2 * own, 10, 100, 1000, 256, 1024]
    if value.kind == "float":
        ordinary += [own + 0.5, 0.5, 2.5, 2.675, own / 3]
    for other in interleaved([boundaries, ordinary]):
        if value.kind == "float":
            yield number(float(other))
        elif other == int(other):
            yield number(int(other))


def _suggested_texts(text: str, clues: Clues) -> Iterator[str]:
    def uses(clue: str) -> Iterator[str]:
        yield clue
        if len(clue) <= _LONGEST_AFFIX:
            yield from (clue + text, text + clue, _inserted(text, clue), text.replace(clue, "", 1))
            yield from (text.replace(clue, clue * 2, 1), text + clue + "a", clue.swapcase(), clue + "a")
            yield from (text[: word.start()] + clue + text[word.end() :] for word in _words(text))
            yield from (text[: word.end()] + clue + text[word.end() :] for word in _words(text))

    yield from interleaved(map(uses, clues.texts[: clues.telling]))
    for size in _sizes(clues):
        yield ((text or "a") * size)[:size]
    yield from interleaved(map(uses, clues.texts[clues.telling :]))


def _ordinary_texts(text: str) -> Iterator[str]:
    yield from (
        "",
        _inserted(text, "'"),
        f"'{text}'",
        _inserted(text, '"'),
        text.upper(),
        text.lower(),
        f" {text}",
        f"{text} ",
    )
    yield from (text[:-1], text[1:], text + "a", text * 2, " ", text.title(), f'"{text}"')
    yield from (f"{text}\n", f"\t{text}", f"a{text}", text + punctuation)
    yield from (_inserted(text, insertion) for insertion in _INSERTIONS)
    for word in _words(text):
        before, after = text[: word.start()], text[word.end() :]
        others = ["0", f"0{word[0]}", str(int(word[0]) + 1)] if word[0].isdecimal() else [word[0].upper()]
        yield from (before + other + after for other in ("", word[0] + "a", *others))
        yield from (before + word[0], word[0] + after)
    for mark in punctuation:
        yield from (text + mark, mark + text)


def _inserted(text: str, insertion: str) -> str:
    return text[: len(text) // 2] + insertion + text[len(text) // 2 :]


def _words(text: str) -> list[re.Match[str]]:
    """The first few and the last."""
    words = list(re.finditer(r"\d{1,18}|[^\W\d]+", text))
    return words if len(words) <= _MOST_PLACES else [*words[: _MOST_PLACES - 1], words[-1]]


def _sizes(clues: Clues) -> list[int]:
    sizes = (int(bound) + step for bound in clues.numbers for step in (0, 1, -1))
    return [size for size in sizes if 0 < size <= _LONGEST_REPETITION]


def _reshaped(value: PlainValue, clues: Clues) -> Iterator[PlainValue]:
    parts = value.parts
    shapes = [(), parts[::-1], parts[:1], parts[1:], parts[:-1], (*parts, *parts[:1]), (*parts[:-1], NULL), parts * 2]
    shapes += [(parts * size)[:size] for size in _sizes(clues)]
    if not parts:
        shapes += [(number(1),), (string("a"),)]
    return map(value.with_parts, shapes)


def _reshaped_dictionary(value: PlainValue, clues: Clues) -> Iterator[PlainValue]:
    yield value.with_parts(())
    for index, entry in enumerate(value.parts[:_MOST_ITEMS_VARIED]):
        yield value.without_part(index)
        yield value.with_part(index, pair(entry.parts[0], NULL))
    yield value.with_parts(value.parts[::-1])
    keys = {entry.parts[0] for entry in value.parts}
    item = value.parts[0].parts[1] if value.parts else string("a")
    for key in map(string, clues.texts[: clues.telling]):
        if key not in keys:
            yield value.with_parts((*value.parts, pair(key, item)))


def _with_a_part_varied(value: PlainValue, clues: Clues) -> Iterator[PlainValue]:
    def varied(index: int) -> Iterator[PlainValue]:
        return (value.with_part(index, other) for other in neighbours(value.parts[index], clues))

    count = len(value.parts)
    return interleaved(varied(index) for index in range(count) if index < _MOST_ITEMS_VARIED or index == count - 1)
