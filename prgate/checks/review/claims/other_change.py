"""Notices a description of some other change: little that it names, and few of its words, are in this one."""

import posixpath
import re
from dataclasses import dataclass

from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, listing
from prgate.pull.description.footprint import stems
from prgate.pull.description.names import code_names, is_english, specific_words
from prgate.pull.description.reasons import account
from prgate.pull.submission import Submission

_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]{2,}", re.ASCII)
_MOST_NAMES = 200
_FEWEST_NAMES = 2
_FEW_OF_THE_NAMES = 0.3
_FEW_OF_THE_WORDS = 0.35
# With no names to go by, it takes a long text that has next to nothing in common with the change.
_FEWEST_WORDS_ALONE = 15
_HARDLY_ANY_WORDS = 0.06
_MUCH_OF_THE_CHANGE = 1 / 3


@dataclass(frozen=True)
class Overlap:
    """What a description and a change have in common."""

    names: list[str]
    absent: list[str]
    words: int
    share_of_words: float
    """Of the description's words or of the change's, whichever are fewer."""
    share_of_change: float
    """Of the changed files, those that it names, or in which it names a changed symbol."""


def another_change(submission: Submission) -> Finding | None:
    found = overlap(submission)
    if found.share_of_change >= _MUCH_OF_THE_CHANGE or not submission.footprint.is_complete:
        return None
    if len(found.names) >= _FEWEST_NAMES:
        has_few_names = len(found.names) - len(found.absent) < _FEW_OF_THE_NAMES * len(found.names)
        if not has_few_names or (found.share_of_words >= _FEW_OF_THE_WORDS):
            return None
        fact = f"it names {listing(code(name, 60) for name in found.absent)}, which this one does not touch"
    elif (
        found.names == found.absent and found.words >= _FEWEST_WORDS_ALONE and found.share_of_words < _HARDLY_ANY_WORDS
    ):
        fact = "hardly any of its words are in this one"
    else:
        return None
    fix = "Say what this change does, naming the functions or files that it edits."
    return Finding(f"The description may be of another change: {fact}.", Severity.REVIEW, "other-change", fix=fix)


def overlap(submission: Submission) -> Overlap:
    own = (paragraph for paragraph in account(submission.paragraphs) if not paragraph.is_quotation)
    text = " ".join(paragraph.text for paragraph in own if paragraph.is_prose)
    names = [name for name in dict.fromkeys(code_names(text)) if _IDENTIFIER.search(name)][:_MOST_NAMES]
    absent = [name for name in names if not _is_in_the_change(name, submission)]
    words = stems(" ".join(specific_words(text))) if is_english(text) else set()
    changed = submission.footprint.stems
    share_of_words = len(words & changed) / max(1, min(len(words), len(changed)))
    return Overlap(names, absent, len(words), share_of_words, _share_of_change(submission))


def _share_of_change(submission: Submission) -> float:
    """A description may dwell on the cause, which lies elsewhere, and name the edit only once."""
    mentions, entries = submission.mentions, submission.outline.entries
    paths = {entry.path for entry in entries} or set(submission.change.paths)
    named = {entry.path for entry in entries if mentions.has_symbol(entry.name)} | set(filter(mentions.has_file, paths))
    return len(named) / len(paths) if paths else 1


def _is_in_the_change(name: str, submission: Submission) -> bool:
    if submission.footprint.files_called(name.partition(":")[0]):
        return True
    if re.search(r"[./]", name) and submission.project.is_path(name):
        return submission.footprint.has(posixpath.basename(name.rstrip("/")))
    longest = max(_IDENTIFIER.findall(name), key=len)
    return submission.footprint.has(longest) or any(longest in entry.name for entry in submission.outline.entries)
