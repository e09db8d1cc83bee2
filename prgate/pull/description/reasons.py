"""Finds why a change was made, wherever its description says so."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum

from prgate.pull.description.names import ISSUE, code_names, specific_words
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_links, without_spans
from prgate.pull.description.patterns import prose_pattern

_OTHER_SECTIONS = frozenset(("evidence", "owner", "scope", "criteria"))
_FEWEST_WORDS = 2
_FEWEST_WORDS_BESIDE_PRAISE = 4
_FEWEST_WORDS_UNHEADED = 3
_FEWEST_WORDS_OF_A_SENTENCE = 4
_FEWEST_WORDS_OF_AN_ITEM = 6
# Chinese, Japanese and Korean say in about two characters what others say in a word.
_WIDE_WORD = re.compile(r"[\u2e80-\ud7ff]{2}")


class Says(Enum):
    WHY = "why"
    WHAT_IT_DOES = "what the change does, in enough words for a reader to guess why"
    WHAT_WAS_EDITED = "what was edited"
    NOTHING = "nothing that would not fit any change"


def account(paragraphs: Iterable[Paragraph]) -> list[Paragraph]:
    """The part of a description that tells of the change, and not of its trials, its owner or its checklist."""
    return [
        paragraph
        for paragraph in paragraphs
        if paragraph.ticked is not False and ("rationale" in paragraph.sections or not _is_aside(paragraph))
    ]


def _is_aside(paragraph: Paragraph) -> bool:
    return bool(paragraph.sections & _OTHER_SECTIONS) or paragraph.is_under("no_reason_titles")


def says(sentence: Paragraph) -> Says:
    text = ISSUE.sub("", without_links(sentence.text))
    prose = without_spans(text)
    words = len(specific_words(prose)) + len(_WIDE_WORD.findall(prose))
    names = len(code_names(text))
    is_headed = "rationale" in sentence.sections
    if prose_pattern("stock_phrases").search(prose) and words < _FEWEST_WORDS_BESIDE_PRAISE:
        return Says.WHY if names and is_headed and words else Says.NOTHING
    if words + min(names, 1) >= _FEWEST_WORDS and prose_pattern("reason_cues").search(prose):
        return Says.WHY
    if prose_pattern("edit_statements").match(text):
        if words >= _enough_for_an_account(sentence) or prose_pattern("version_bumps").search(text):
            return Says.WHAT_IT_DOES
        return Says.WHAT_WAS_EDITED if words or names else Says.NOTHING
    if prose_pattern("green_claims").search(prose) and not is_headed:
        return Says.NOTHING
    enough = _FEWEST_WORDS if is_headed else _FEWEST_WORDS_UNHEADED
    return Says.WHY if words + min(names, 1) >= enough else Says.NOTHING


def _enough_for_an_account(sentence: Paragraph) -> int:
    if sentence.depth:
        return _FEWEST_WORDS_OF_AN_ITEM
    return _FEWEST_WORDS if "rationale" in sentence.sections else _FEWEST_WORDS_OF_A_SENTENCE


def reason(paragraphs: Sequence[Paragraph]) -> str:
    """For a report: the section that gives it or, without one, the first paragraph that does."""
    told = account(paragraphs)
    headed = [paragraph.text for paragraph in told if "rationale" in paragraph.sections]
    found = (paragraph.text for paragraph in told if Says.WHY in map(says, paragraph.sentences))
    return "\n".join(headed) or next(found, "")
