"""Holds each acceptance criterion against the test that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.model.facts.tests import TestStates
from prgate.model.finding import Finding, Result, Severity, not_applicable
from prgate.model.wording import code, count, listing, shortened
from prgate.pull.description.cited_tests import Citation, citations, exists, state_of
from prgate.pull.description.passages import Passage
from prgate.pull.submission import ReviewContext

_MOST_CRITERIA = 50
_LONGEST_QUOTE = 80


def judge_criteria(context: ReviewContext) -> Result:
    submission = context.submission
    criteria = list(_criteria(submission.description.section("criteria") or ()))
    if not criteria:
        return not_applicable("the description lists no acceptance criteria")
    results = context.test_states
    findings, proven, not_run, untested = [], [], [], []
    for criterion in criteria[:_MOST_CRITERIA]:
        quoted = f"“{shortened(criterion.text, _LONGEST_QUOTE)}”"
        states = {citation: state_of(citation, results) for citation in _cited(criterion, results)}
        unknown = [test for test, state in states.items() if not state]
        if missing := [test for test in unknown if not exists(test, submission.change.head_tree)]:
            message = f"The criterion {quoted} names {_names(missing)}, which does not exist."
            findings.append(Finding(message, rule="invented-test", fix="Name a test that is in the repository."))
        elif failed := [test for test, state in states.items() if state in ("failed", "skipped")]:
            message = f"The criterion {quoted} is not shown: {_names(failed)} did not pass."
            findings.append(Finding(message, Severity.REVIEW, "not-passed", fix="Make it pass, or drop the claim."))
        elif not states:
            untested.append(quoted)
        elif all(states.values()):
            proven.append(f"The test of the criterion {quoted} passed.")
        else:
            not_run += unknown
    if untested:
        share = f"{len(untested)} of {count(len(criteria), 'criterion', 'criteria')}"
        message = f"No test is named for {share}: {listing(untested)}."
        findings.append(Finding(message, Severity.WARN, "no-test"))
    notes = [f"Named by the acceptance criteria, and not run: {_names(not_run)}."] if not_run else []
    if len(criteria) > _MOST_CRITERIA:
        notes.append(f"Only the first {_MOST_CRITERIA} acceptance criteria were read.")
    return Result(tuple(findings), proven=tuple(proven), notes=tuple(notes))


def _criteria(section: Sequence[Passage]) -> Iterator[Passage]:
    """Each item or paragraph. One that is only a test's name belongs to the one above it."""
    items: list[Passage] = []
    for passage in (passage for passage in section if passage.kind == "prose" and passage.text):
        is_reference = len(passage.text.split()) <= 3 and citations([passage]) and items and not citations(items[-1:])
        if items and (passage.continues or is_reference):
            items[-1] = replace(items[-1], text=f"{items[-1].text} {passage.text}")
        else:
            items.append(passage)
    return (item for item in items if not item.text.endswith(":"))


def _cited(criterion: Passage, results: TestStates) -> list[Citation]:
    """A JavaScript test has a title for a name, which only a run can tell from other quoted words."""
    titles = (Citation(None, (span,)) for span in criterion.spans if " " in span)
    return [*citations([criterion]), *(title for title in titles if state_of(title, results))]


def _names(cited: Sequence[Citation]) -> str:
    return listing(code(str(citation)) for citation in cited)
