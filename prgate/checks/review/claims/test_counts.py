"""Holds "added 12 tests" against the tests that the change adds."""

import re

from prgate.checks.review.claims.ruling import ClaimRuling, confirmed, contradicted, not_checked
from prgate.code.files import is_test_code, is_test_file
from prgate.model.change import FileChange
from prgate.model.facts.tests import TestEdits
from prgate.model.finding import Severity
from prgate.model.wording import count
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.submission import ReviewContext
from prgate.system.facts import facts_in

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SIGN_OF_A_TEST = re.compile(r"test|spec|assert|expect|e2e|>>> ", re.IGNORECASE)


def of_test_count(sentence: Paragraph, context: ReviewContext) -> ClaimRuling | None:
    """None if the sentence says nothing of new tests."""
    text = sentence.text
    counted = prose_pattern("test_counts").search(text) or prose_pattern("new_test_counts").search(text)
    if not counted and not prose_pattern("some_tests").match(text) and not _includes_tests(sentence):
        return None
    files = [file for file in context.submission.change.written if _may_add_tests(file)]
    if not files and context.submission.footprint.is_complete:
        return contradicted("The change adds no test.")
    edits = facts_in(context.results, TestEdits)
    if edits is None:
        return not_checked("The tests were not counted.")
    said = _number(counted["number"]) if counted else 1
    fact = f"The change adds {count(len(edits.added), 'test')}"
    if len(edits.added) >= said:
        return confirmed(f"{fact}.")
    tested = {test.path for test in (*edits.added, *edits.edited)}
    is_countable = tested and all(file.path in tested for file in files if is_test_code(file.path))
    repeats = any(prose_pattern("repeated_tests").search(line.text) for file in files for line in file.added_lines())
    # A case may be a row of a table, or one assertion.
    if not counted or counted["noun"].lower() != "tests" or repeats or not is_countable:
        return not_checked(f"{fact}, and may add cases that were not counted.")
    # Each line that an old test gains may be a new row of its table.
    edited = {test.path for test in edits.edited}
    at_most = len(edits.added) + sum(len(hunk.added) for file in files if file.path in edited for hunk in file.hunks)
    if said <= at_most:
        return not_checked(f"{fact}, and edits others.")
    return contradicted(f"{fact}.", Severity.BLOCK if said >= 2 * at_most else Severity.WARN)


def _includes_tests(sentence: Paragraph) -> bool:
    """After "Ran the suite", it is the suite that includes them."""
    said = prose_pattern("included_tests").match(sentence.text)
    return bool(said and (said["subject"] or not (sentence.continues or sentence.depth > 1)))


def _may_add_tests(file: FileChange) -> bool:
    """Generous, since tests also stand in product files, in documentation and in data."""
    added = [line.text for line in file.added_lines()]
    if is_test_file(file.path) or _SIGN_OF_A_TEST.search(file.path) or is_test_code(file.path):
        return bool(added or file.opaque or file.status == "renamed")
    return any(map(_SIGN_OF_A_TEST.search, added))


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.index(word.casefold())
