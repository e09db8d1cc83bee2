"""Picks out assurances about the whole change, such as "no new dependencies"."""

import re
from collections.abc import Iterator
from functools import cached_property

from prgate.checks.review.claims.assured_facts import JUDGES
from prgate.checks.review.claims.ruling import ClaimRuling
from prgate.pull.description.names import code_names
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_spans
from prgate.pull.description.patterns import neighbours, prose_pattern
from prgate.pull.submission import ReviewContext

_ABOUT_ANY_PART = ("same_behaviour", "documentation_only", "tests_only")
_ABOUT_THE_WHOLE = re.compile(r"\b(?:this|the) (?:PR|pull request|change|patch)\b", re.IGNORECASE)
_ANSWER_OF_NONE = re.compile(r"\W{0,4}(?:none|no)\W{0,4}", re.IGNORECASE)
_LABEL = re.compile(r"\W*(\w[\w /-]{0,30}?)(?::| [|—–-] ) *")
_SOME_TESTS = re.compile(r"[/_:.]| -[km]\b|^Test")
_FEWEST_WORDS_OF_ITS_OWN = 4
_LONGEST_TITLE = 200


class Assurances:
    def __init__(self, context: ReviewContext) -> None:
        self._context = context
        self._account = [part for part in context.submission.paragraphs if "evidence" not in part.sections]

    def rulings(self, sentence: Paragraph, paragraph: Paragraph) -> Iterator[ClaimRuling]:
        if sentence.ticked is False or sentence.is_quotation or sentence.is_under("other_work_titles"):
            return
        text = without_spans(sentence.text).replace("*", "")
        if sentence.titles and _ANSWER_OF_NONE.fullmatch(text):
            text = f"{sentence.titles[-1][:_LONGEST_TITLE]}: none"
        for kind, judge in JUDGES.items():
            found = prose_pattern(kind).finditer(text)
            said = next((match for match in found if not prose_pattern("qualifiers").search(neighbours(match))), None)
            if said and not self._is_about_one_part(kind, said, sentence, paragraph):
                yield judge(said[0].lower(), self._context)

    def _is_about_one_part(self, kind: str, said: re.Match[str], sentence: Paragraph, paragraph: Paragraph) -> bool:
        """In "Also tidied `line` (no behaviour change)", beside a fix, the assurance is for the tidying alone."""
        if kind == "all_tests_pass":
            return any(_SOME_TESTS.search(name) for name in code_names(sentence.text))
        if kind not in _ABOUT_ANY_PART or _ABOUT_THE_WHOLE.search(said.string):
            return False
        if paragraph.depth > 1 or _answers_another_question(kind, said, sentence):
            return True
        part = sentence if _has_a_subject(sentence, said) else paragraph
        if not _has_a_subject(part, said):
            return False
        has_neighbours = part is sentence and len(paragraph.sentences) > 1
        if kind != "same_behaviour" and paragraph.depth:
            return has_neighbours or any(item is not paragraph for item in self._items)
        return any(part is not told and part is not place for told, place in self._changes_of_behaviour)

    @cached_property
    def _items(self) -> list[Paragraph]:
        return [paragraph for paragraph in self._account if paragraph.depth]

    @cached_property
    def _changes_of_behaviour(self) -> list[tuple[Paragraph, Paragraph]]:
        """The sentences that own up to one, each with its paragraph."""
        return [
            (sentence, paragraph)
            for paragraph in self._account
            for sentence in paragraph.sentences
            if prose_pattern("changes_of_behaviour").search(sentence.text)
            and not prose_pattern("trials").search(sentence.text)
        ]


def of_ticked_boxes(context: ReviewContext) -> Iterator[tuple[str, ClaimRuling]]:
    """The template's words are the author's once ticked. Its list of kinds of change allows several, so not those."""
    description = context.submission.description
    for box in description.passages:
        if box.ticked and not description.without_template(box):
            for kind in ("no_new_dependencies", "no_breaking_change", "all_tests_pass"):
                said = prose_pattern(kind).search(box.text)
                if said and not prose_pattern("qualifiers").search(neighbours(said)) and " or " not in box.text:
                    yield box.text, JUDGES[kind](said[0].lower(), context)


def _answers_another_question(kind: str, said: re.Match[str], sentence: Paragraph) -> bool:
    """In "Testing: tests only" and "Parser: no behaviour change", the label is what it is said of."""
    if prose_pattern("of_the_change").search(f"{said[0]}§{said.string[said.end() :]}"):
        return False
    if label := _LABEL.fullmatch(said.string[: said.start()]):
        return not prose_pattern("labels_of_the_change").fullmatch(label[1])
    if kind == "tests_only":
        return "evidence" in sentence.sections or any(map(prose_pattern("test_titles").search, sentence.titles[-1:]))
    return kind == "documentation_only" and any(map(prose_pattern("docs_titles").fullmatch, sentence.titles[-1:]))


def _has_a_subject(part: Paragraph, said: re.Match[str]) -> bool:
    enough = len(said[0].split()) + _FEWEST_WORDS_OF_ITS_OWN
    return len(part.text.split(maxsplit=enough)) >= enough or any(map(code_names, (part.text, *part.titles)))
