"""The text that a change adds and removes, for holding a description's names and words against it."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from prgate.code.files import is_documentation, is_lock_file, language_of
from prgate.model.change import Change, FileChange
from prgate.pull.description.patterns import prose_words

_IDENTIFIER = re.compile(r"[A-Za-z_]\w{2,100}", re.ASCII)
_WORD_IN_A_NAME = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Z]?[a-z]{2,}")
_STEM_LETTERS = 5
_MOST_CHARACTERS = 4_000_000


def folded(text: str) -> str:
    """`--dry-run`, `dry_run` and `dryRun` are one name."""
    return text.lower().replace("_", "").replace("-", "")


def stems(text: str) -> set[str]:
    """Roughly: enough for "rounding" to meet `round_total`."""
    return set(map(_stem, set(_WORD_IN_A_NAME.findall(text))))


def phrases(text: str) -> set[str]:
    """Pairs of neighbouring stems: "the retry limit" meets `RETRY_LIMIT`, and seldom anything by chance."""
    common = prose_words("common_words")
    telling = (_stem(word) for word in _WORD_IN_A_NAME.findall(text) if word.lower() not in common)
    return {f"{first} {second}" for first, second in pairwise(telling) if first != second}


def _stem(word: str) -> str:
    return word.lower().rstrip("s")[:_STEM_LETTERS]


class Footprint:
    def __init__(self, change: Change) -> None:
        self._change = change
        # A lock file last, since its size could crowd out the rest.
        hunks = [hunk for file in sorted(change.files, key=lambda file: is_lock_file(file.path)) for hunk in file.hunks]
        self.added = _joined(line for hunk in hunks for line in hunk.added)
        self.removed = _joined(line for hunk in hunks for line in hunk.removed)
        self._folded_added, self._folded_removed = folded(self.added), folded(self.removed)

    @cached_property
    def is_complete(self) -> bool:
        """False if the change may hold text that is not here, so that a name's absence proves nothing."""
        has_submodule = any(file.new and file.new.is_submodule for file in self._change.files)
        return not has_submodule and max(len(self.added), len(self.removed)) < _MOST_CHARACTERS

    @cached_property
    def added_identifiers(self) -> set[str]:
        return set(_IDENTIFIER.findall(self.added))

    @cached_property
    def stems(self) -> set[str]:
        return stems("\n".join((*self._change.paths, self.added, self.removed)))

    @cached_property
    def phrases(self) -> set[str]:
        return phrases("\n".join((*self._change.paths, self.added, self.removed)))

    @cached_property
    def is_only_settings(self) -> bool:
        """Manifests, lock files, workflows and the like: no source and no documentation."""
        return not any(language_of(path) or is_documentation(path) for path in self._change.paths)

    @cached_property
    def _folded_paths(self) -> str:
        return folded("\n".join(self._change.paths))

    def adds(self, name: str) -> bool:
        return folded(name) in self._folded_added

    def removes(self, name: str) -> bool:
        return folded(name) in self._folded_removed

    def has(self, name: str) -> bool:
        """In a changed line or in a changed file's path, perhaps as part of a longer name."""
        return self.adds(name) or self.removes(name) or folded(name) in self._folded_paths

    def files_called(self, name: str) -> list[FileChange]:
        return [file for file in self._change.files if any(is_called(path, name) for path in file.paths)]


def is_called(path: str, name: str) -> bool:
    """People leave off a path's first folders, and the suffix of a README."""
    ending = "/" + name.lower()
    return any(f"/{form}".lower().endswith(ending) for form in (path, posixpath.splitext(path)[0]))


def _joined(lines: Iterable[str]) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append(line[:_MOST_CHARACTERS])
        size += len(line) + 1
        if size > _MOST_CHARACTERS:
            break
    return "\n".join(kept)
