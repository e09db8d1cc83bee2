"""Holds what is said of a function, a class, an option or a test against the change."""

import re
from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import cached_property

from prgate.checks.review.claims.dependents import dependent_files
from prgate.checks.review.claims.ruling import ClaimRuling, confirmed, contradicted, not_checked
from prgate.checks.review.claims.statements import StatedEdit, Verb
from prgate.code.files import is_test_code, language_of
from prgate.model.finding import Severity
from prgate.model.map import EditKind, LineKind
from prgate.model.wording import code
from prgate.pull.description.footprint import folded
from prgate.pull.submission import Submission

_SYMBOL = re.compile(r"(?:@|--)?(?:[\w./-]+(?:\.|::|#))?(?P<name>[A-Za-z_][\w-]{2,100})(?:\(.*\))?", re.ASCII)
_PART_OF_A_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CLOSE_ENOUGH = 0.8
_MOST_FILES = 200


def symbol_meant(name: str) -> str | None:
    """The last name of `Cart.total()`. None for an expression."""
    match = _SYMBOL.fullmatch(name)
    return match["name"] if match else None


class SymbolJudge:
    """Most of it goes by the text, so that it holds for any language and for names that are no definitions."""

    def __init__(self, submission: Submission, is_of_another_change: bool) -> None:
        self._change = submission.change
        self._outline = submission.outline
        self._footprint = submission.footprint
        self._is_of_another_change = is_of_another_change

    def ruling(self, statement: StatedEdit, name: str) -> ClaimRuling | None:
        """None where the statement turns out to be no claim about the change."""
        if statement.is_listed and self._footprint.is_only_settings:
            # The list is the changelog of a dependency.
            return None
        if statement.verb is Verb.ADDED:
            ruling = self._of_added(name)
        elif statement.verb is Verb.REMOVED:
            ruling = self._of_removed(name)
        elif statement.verb is Verb.RENAMED:
            ruling = self._of_renamed(name, symbol_meant(statement.new_name) or name)
        elif not statement.is_plain and not self._edits(name) and self._change.head_tree.grep([name]):
            return None
        elif statement.verb is Verb.CHANGED or self._is_of_another_change or self._edits(name):
            ruling = self._of_changed(name)
        else:
            return None
        return ruling or not_checked(f"The changed lines do not settle what became of {code(name)}.")

    def _edits(self, name: str) -> set[EditKind]:
        return {entry.edit for entry in self._outline.entries if name in entry.name.split(".")}

    def _of_added(self, name: str) -> ClaimRuling | None:
        if EditKind.ADDED in self._edits(name) or (self._adds_word(name) and not self._footprint.removes(name)):
            return confirmed(f"The change adds {code(name)}.")
        if self._may_be_in_the_change(name):
            return None
        if self._change.head_tree.grep([name]):
            return self._untouched(name)
        return self._missing(name)

    def _of_removed(self, name: str) -> ClaimRuling | None:
        if self._footprint.removes(name):
            is_gone = EditKind.REMOVED in self._edits(name) or not self._footprint.adds(name)
            return confirmed(f"The change removes {code(name)}.") if is_gone else None
        if self._may_be_in_the_change(name):
            return None
        if holders := self._sources_with(name):
            return contradicted(f"No line with {code(name)} is removed, and {code(holders[0])} still has it.")
        return None

    def _of_renamed(self, old: str, new: str) -> ClaimRuling | None:
        if self._footprint.removes(old) and self._footprint.adds(new):
            return confirmed(f"The change removes {code(old)} and adds {code(new)}.")
        if self._may_be_in_the_change(new) or self._change.head_tree.grep([new]):
            return None
        return self._missing(new)

    def _of_changed(self, name: str) -> ClaimRuling | None:
        if self._edits(name):
            return confirmed(f"The change edits {code(name)}.")
        if self._may_be_in_the_change(name):
            return None
        if self._change.head_tree.grep([name]):
            return self._untouched(name)
        # An ordinary word may be the name of a feature or of another project.
        return self._missing(name) if len(_PART_OF_A_NAME.findall(name)) > 1 and "-" not in name else None

    def _adds_word(self, name: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self._footprint.added))

    def _may_be_in_the_change(self, name: str) -> bool:
        """`SHOP_TAX_RATE` can be made from a prefix and `tax_rate`, and `--no-cache` from `cache`."""
        parts = _PART_OF_A_NAME.findall(name)
        is_prefixed = name.isupper() or parts[:1] == ["no"]
        forms = [name, *("".join(parts[start:]) for start in range(1, len(parts)) if is_prefixed)]
        return not self._footprint.is_complete or any(map(self._footprint.has, forms))

    def _missing(self, name: str) -> ClaimRuling | None:
        if any(folded(name) in folded(text) for text in self._changed_texts.values()):
            return None
        fact = f"There is no {code(name)} in the change, or anywhere in the project"
        initial = (other for other in self._footprint.added_identifiers if other[0] == name[0])
        if near := get_close_matches(name, sorted(initial), 1, _CLOSE_ENOUGH):
            return contradicted(f"{fact}, though the change has {code(near[0])}.", Severity.WARN)
        # A new version of a dependency brings names that no file here holds.
        return None if self._footprint.is_only_settings else contradicted(f"{fact}.")

    def _untouched(self, name: str) -> ClaimRuling | None:
        """People say that they changed a function when they changed something that it uses."""
        holders = self._sources_with(name)
        changed = [path for path in holders if path in self._change.paths]
        if not holders or not all(self._stands_apart(name, path) for path in changed):
            return None
        others = (path for path in holders if path not in changed)
        if not self._is_of_another_change and any(path in self._dependent_files for path in others):
            return None
        return contradicted(
            f"The change does not touch {code(name)}, which {code((changed or holders)[0])} already had."
        )

    def _stands_apart(self, name: str, path: str) -> bool:
        """Whether a changed file defines the name, and uses nothing whose logic changed."""
        file = next((file for file in self._outline.files if file.path == path), None)
        if not file or file.unread or file.lines.get(LineKind.INERT):
            return False
        if not any(defined.rpartition(".")[2] == name for defined in self._outline.defined.get(path, ())):
            return False
        words = Counter(re.findall(r"\w+", self._changed_texts.get(path, "")))
        for entry in self._outline.entries:
            if entry.path == path and entry.kind != "function":
                return False
            definitions = 1 if entry.path == path else 0
            if entry.name and words[entry.name.rpartition(".")[2]] > definitions:
                return False
        return True

    def _sources_with(self, name: str) -> list[str]:
        found = sorted(filter(language_of, self._change.head_tree.grep([name])))
        return [path for path in found if not is_test_code(path)] or found

    @cached_property
    def _changed_texts(self) -> dict[str, str]:
        readable = [file.path for file in self._change.written if not file.opaque][:_MOST_FILES]
        return {path: self._change.head_tree.text(path) or "" for path in readable}

    @cached_property
    def _dependent_files(self) -> Collection[str]:
        return dependent_files(self._change, self._outline)
