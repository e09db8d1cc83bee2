"""Looks for a reason that names something real."""

import re
from collections.abc import Sequence

from prgate.model.finding import Finding, Result, Severity
from prgate.model.wording import code
from prgate.pull.description.commands import is_command
from prgate.pull.description.footprint import stems
from prgate.pull.description.names import ISSUE, ProjectNames, specific_words
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import Passage
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.reasons import Says, account, says
from prgate.pull.submission import ReviewContext, Submission

_OUTPUT = re.compile(r"\d\D*+\d|\w: \S|Error|Exception")
_UNQUOTED_OUTPUT = re.compile(r"\b[A-Z]\w{1,60}(?:Error|Exception)\b|(?<![\d.])\d+[.,]\d{4,}")
_FEWEST_SHARED_WORDS = 2


def judge_rationale(context: ReviewContext) -> Result:
    submission = context.submission
    told = account(submission.paragraphs)
    kinds = {says(sentence) for paragraph in told for sentence in paragraph.sentences}
    if Says.WHY not in kinds and Says.WHAT_IT_DOES not in kinds:
        if Says.WHAT_WAS_EDITED in kinds:
            return _lacking(submission, "The description lists what was edited, and does not say why.")
        if told:
            return _lacking(submission, "The description gives no reason that would not fit any other change.")
        return _lacking(submission, "The description gives no reason for the change.")
    if not _is_grounded(told, submission.project):
        return _ungrounded(told, submission)
    if Says.WHY not in kinds:
        return _lacking(submission, "The description says what the change does, and not why.", Severity.WARN)
    return Result()


def _lacking(submission: Submission, message: str, severity: Severity = Severity.BLOCK) -> Result:
    finding = Finding(message, severity, "missing", fix=_to_complete(submission), identity=_identity(submission))
    return Result((finding,))


def _identity(submission: Submission) -> str:
    """Waivers hold ids that were made from these words."""
    section = submission.description.section("rationale")
    if section is None:
        return "The description has no Why section."
    if not section:
        return "The description has a Why section with nothing of the author's in it."
    return "The rationale is too short to give a reason."


def _to_complete(submission: Submission) -> str:
    entries = submission.outline.entries
    names = [*(entry.name for entry in entries if entry.name), *submission.change.paths]
    subject = code(names[0]) if names else "…"
    return (
        f"Complete this, anywhere in the description: “Without this change, {subject} …, which is a problem because ….”"
    )


def _ungrounded(told: Sequence[Paragraph], submission: Submission) -> Result:
    if _may_be_grounded(told, submission):
        message = "The rationale names nothing for certain: what could be code in it could also be ordinary words."
        return Result((Finding(message, Severity.WARN, "ungrounded", fix=_to_complete(submission)),))
    message = "The rationale names nothing real in this project: no issue, path, symbol, command, output or link."
    return Result((Finding(message, rule="ungrounded", fix=_to_complete(submission)),))


def _is_grounded(told: Sequence[Paragraph], project: ProjectNames) -> bool:
    # Each line of a block is judged as if it stood between backticks.
    blocks = (paragraph.text.replace("`", "") for paragraph in told if not paragraph.is_prose)
    lines = [Passage(f"`{line.strip()}`") for block in blocks for line in block.split("\n") if line.strip()]
    passages = [*(paragraph for paragraph in told if paragraph.is_prose), *lines]
    for passage in passages:
        quotes_a_run = any(is_command(span) or _OUTPUT.search(span) for span in passage.spans)
        if quotes_a_run or _UNQUOTED_OUTPUT.search(passage.text):
            return True
        if passage.all_links or ISSUE.search(passage.text):
            return True
    return project.is_named_in(passages)


def _may_be_grounded(told: Sequence[Paragraph], submission: Submission) -> bool:
    """A doubt goes the author's way, unless the text is of the kind that fits any change."""
    words = specific_words(" ".join(paragraph.text for paragraph in told))
    if len(stems(" ".join(words)) & submission.footprint.stems) >= _FEWEST_SHARED_WORDS:
        return True
    if any(prose_pattern("stock_phrases").search(paragraph.text) for paragraph in told):
        return False
    return not all(paragraph.is_prose for paragraph in told) or submission.project.may_be_named_in(told)
