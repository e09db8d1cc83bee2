"""Notices a description of some other change: little that it names, and few of its phrases, are in this one."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from prgate.code.files import language_of
from prgate.model.finding import Finding, Severity
from prgate.model.wording import code, listing
from prgate.pull.description.footprint import phrases, stems
from prgate.pull.description.names import code_names, is_english, specific_words
from prgate.pull.description.passages import without_links
from prgate.pull.description.reasons import account
from prgate.pull.submission import Submission

_IDENTIFIER = re.compile(r"[A-Za-z_][\w-]{2,}", re.ASCII)
_FILE = re.compile(r"[\w./@-]+\.[a-z]{2,4}")
# `main` or `true` is in many a change, and `retry_limit` is not.
_OF_SEVERAL_WORDS = re.compile(r"[a-z][A-Z]|\w[_./-]\w")
_MOST_NAMES = 200
_FEWEST_NAMES = 2
_FEWEST_NAMES_BESIDE_A_RIGHT_ONE = 5
_FEWEST_PHRASES = 8

_MUCH_OF_THE_CHANGE = 0.5
_FEW_TELLING_NAMES = 0.3
_FEW_NAMES = 0.5
_FEW_WORDS = 0.2
_FEW_PHRASES = 0.15
_HARDLY_ANY_PHRASES = 0.02


@dataclass(frozen=True)
class Mismatch:
    finding: Finding
    is_total: bool
    """Whether nothing at all that the description names is in the change."""


def another_change(submission: Submission) -> Mismatch | None:
    named = _share_named(submission)
    if named >= _MUCH_OF_THE_CHANGE or not submission.footprint.is_complete:
        return None
    overlap = _Overlap(submission)
    if named and len(overlap.absent) < _FEWEST_NAMES_BESIDE_A_RIGHT_ONE:
        return None
    # The reason for a new version or a new setting lies in another project, and is told in that project's names.
    if submission.footprint.is_only_settings and overlap.has_a_telling_name:
        return None
    if overlap.has_other_names:
        fact = f"it names {listing(code(name, 60) for name in overlap.absent)}, which this one does not touch"
    elif not submission.exemption and overlap.has_other_words:
        fact = "hardly any of its words are in this one"
    else:
        return None
    fix = "Say what this change does, naming the functions or files that it edits."
    finding = Finding(f"The description may be of another change: {fact}.", Severity.REVIEW, "other-change", fix=fix)
    return Mismatch(finding, is_total=not named and overlap.absent == overlap.names)


def _share_named(submission: Submission) -> float:
    """Of the changed files. A description may dwell on a cause that lies elsewhere, and name the edit only once."""
    mentions, entries = submission.mentions, submission.outline.entries
    paths = {entry.path for entry in entries} or set(submission.change.paths)
    named = {entry.path for entry in entries if mentions.has_symbol(entry.name)} | set(filter(mentions.has_file, paths))
    return len(named) / len(paths) if paths else 1


class _Overlap:
    def __init__(self, submission: Submission) -> None:
        self._footprint = submission.footprint
        self._changed_symbols = " ".join(entry.name for entry in submission.outline.entries)
        own = (paragraph for paragraph in account(submission.paragraphs) if not paragraph.is_quotation)
        self._text = without_links(" ".join(paragraph.text for paragraph in own if paragraph.is_prose))
        self.names = list(filter(_IDENTIFIER.search, dict.fromkeys(code_names(self._text))))[:_MOST_NAMES]
        self._telling = list(filter(_OF_SEVERAL_WORDS.search, self.names))
        self.absent = [name for name in self.names if not self._is_in_the_change(name)]

    @property
    def has_a_telling_name(self) -> bool:
        return any(name not in self.absent for name in self._telling)

    @property
    def has_other_names(self) -> bool:
        if self._lacks(self._telling, _FEW_TELLING_NAMES) and self._share_of_phrases < _FEW_PHRASES:
            return True
        return self._lacks(self.names, _FEW_NAMES) and self._share_of_phrases < _HARDLY_ANY_PHRASES

    @property
    def has_other_words(self) -> bool:
        if self.has_a_telling_name or not is_english(self._text) or len(phrases(self._text)) < _FEWEST_PHRASES:
            return False
        words = stems(" ".join(specific_words(self._text)))
        return (
            self._share_of_phrases == 0
            and _share(words, self._footprint.stems | stems(self._changed_symbols)) < _FEW_WORDS
        )

    def _lacks(self, names: Sequence[str], share: float) -> bool:
        present = sum(name not in self.absent for name in names)
        return len(names) >= _FEWEST_NAMES and present < share * len(names)

    @cached_property
    def _share_of_phrases(self) -> float:
        return _share(phrases(self._text), self._footprint.phrases | phrases(self._changed_symbols))

    def _is_in_the_change(self, name: str) -> bool:
        if self._footprint.files_called(name.partition(":")[0]):
            return True
        if _FILE.fullmatch(name) and ("/" in name or language_of(name)):
            return self._footprint.has(posixpath.basename(name))
        longest = max(_IDENTIFIER.findall(name), key=len)
        return self._footprint.has(longest) or longest in self._changed_symbols


def _share(described: set[str], changed: set[str]) -> float:
    """Of the smaller of the two, since a long description may be of one line."""
    return len(described & changed) / max(1, min(len(described), len(changed)))
