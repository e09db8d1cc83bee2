"""Picks out assurances about the whole change, such as "no new dependencies"."""

import re
from collections.abc import Iterator, Sequence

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
_LABEL = re.compile(r"\W*(\w[\w /-]{0,30}): *")
_SOME_TESTS = re.compile(r"[/_:.]| -[km]\b|^Test")
_FEWEST_WORDS_OF_ITS_OWN = 4


def of_assurances(sentence: Paragraph, paragraph: Paragraph, context: ReviewContext) -> Iterator[ClaimRuling]:
    titles = " ".join(sentence.titles)
    if sentence.ticked is False or sentence.is_quotation or prose_pattern("other_work_titles").search(titles):
        return
    text = without_spans(sentence.text).replace("*", "")
    if sentence.titles and _ANSWER_OF_NONE.fullmatch(text):
        text = f"{sentence.titles[-1]}: none"
    for kind, judge in JUDGES.items():
        found = prose_pattern(kind).finditer(text)
        said = next((match for match in found if not prose_pattern("qualifiers").search(neighbours(match))), None)
        if said and not _is_about_one_part(kind, said, sentence, paragraph, context.submission.paragraphs):
            yield judge(said[0].lower(), context)


def of_ticked_boxes(context: ReviewContext) -> Iterator[tuple[str, ClaimRuling]]:
    """The template's words are the author's once ticked. Its list of kinds of change allows several, so not those."""
    description = context.submission.description
    for box in description.passages:
        if box.ticked and not description.without_template(box):
            for kind in ("no_new_dependencies", "no_breaking_change", "all_tests_pass"):
                said = prose_pattern(kind).search(box.text)
                if said and not prose_pattern("qualifiers").search(neighbours(said)) and " or " not in box.text:
                    yield box.text, JUDGES[kind](said[0].lower(), context)


def _is_about_one_part(
    kind: str, said: re.Match[str], sentence: Paragraph, paragraph: Paragraph, paragraphs: Sequence[Paragraph]
) -> bool:
    """In "Also tidied `line` (no behaviour change)", beside a fix, the assurance is for the tidying alone."""
    if kind == "all_tests_pass":
        return any(_SOME_TESTS.search(name) for name in code_names(sentence.text))
    if kind not in _ABOUT_ANY_PART or _ABOUT_THE_WHOLE.search(said.string):
        return False
    if paragraph.depth > 1 or _answers_another_question(kind, said, sentence):
        return True
    others = [other for other in paragraphs if other is not paragraph and "evidence" not in other.sections]
    if _has_a_subject(sentence, said):
        others += (other for other in paragraph.sentences if other is not sentence)
    elif not _has_a_subject(paragraph, said):
        return False
    if kind != "same_behaviour" and paragraph.depth:
        return any(other.depth for other in others)
    told = (part.text for other in others for part in other.sentences if not prose_pattern("trials").search(part.text))
    return any(map(prose_pattern("changes_of_behaviour").search, told))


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
    other_words = len(part.text.split()) - len(said[0].split())
    return other_words >= _FEWEST_WORDS_OF_ITS_OWN or bool(code_names(" ".join((part.text, *part.titles))))
