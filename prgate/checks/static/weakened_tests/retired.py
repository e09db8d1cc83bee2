"""What a change takes out of the production code. Tests may leave with it."""

import re
from collections.abc import Container
from functools import cached_property

from prgate.code.files import is_documentation, is_lock_file, is_test_code, language_of
from prgate.code.tree import Node
from prgate.model.change import Change

_WORD = re.compile(r"[A-Za-z_]\w{2,}")
_DEFINED = re.compile(r"\b(?:def|class|func|function|type|interface)\s+(?:\([^()]*\)\s*)?(\w+)")
_FIELD = re.compile(r"""^[ \t]*["']?(\w+)["']?\??:|\b(?:self|this)\.(\w+) *=|json:"(\w+)""", re.MULTILINE)
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]")
_SHORTEST_PHRASE = 8
_FEWEST_SPACES = 3
_TAIL = 20


class Retired:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._nowhere: dict[str, bool] = {}
        self._files = [
            file
            for file in change.files
            if not (file.opaque or is_test_code(file.path) or is_documentation(file.path) or is_lock_file(file.path))
        ]

    @cached_property
    def removed(self) -> str:
        return "\n".join(line.text for file in self._files for line in file.removed_lines())

    @cached_property
    def _remaining(self) -> str:
        return "\n".join(self._change.head_tree.text(file.path) or "" for file in self._files)

    @cached_property
    def _undefined(self) -> set[str]:
        return set(_DEFINED.findall(self.removed)) - set(_DEFINED.findall(self._remaining))

    @cached_property
    def _dropped(self) -> set[str]:
        """The words that the changed files no longer have, and the names of deleted modules."""
        deleted = (file.path for file in self._files if file.status == "deleted" and language_of(file.path))
        modules = {path.rpartition("/")[2].partition(".")[0] for path in deleted}
        return (set(_WORD.findall(self.removed)) | modules) - set(_WORD.findall(self._remaining))

    @cached_property
    def _fields(self) -> set[str]:
        return {"".join(groups) for groups in _FIELD.findall(self.removed)} & self._dropped

    def is_used_by(self, node: Node, local: Container[str] = ()) -> bool:
        """`local` names belong to the test, whatever the production code calls its own."""
        words = set()
        for one in node.walk():
            is_phrase = one.kind == "string" and len(one.value) >= _SHORTEST_PHRASE
            if is_phrase and one.value in self.removed and one.value not in self._remaining:
                return True
            if one.kind in ("member", "keyword", "string") and one.value in self._fields:
                return True
            if one.kind in ("member", "keyword", "import", "string") or (one.kind == "name" and one.value not in local):
                words.update(re.split(r"[./]", one.value))
        if any(word in self._dropped or _COMPOUND.search(word) for word in words & self._undefined):
            return True
        return any(map(self._is_nowhere, sorted(words & self._dropped, key=lambda word: word not in self._nowhere)))

    def rewords(self, was: str, now: str) -> bool:
        """Whether both are sentences, and differ only by words that the production code gains or loses."""
        old, new = _plain_words(was), _plain_words(now)
        is_prose = all(text.count(" ") >= _FEWEST_SPACES for text in (was, now))
        gone, come = set(old) - set(new), set(new) - set(old)
        if not is_prose or any(word.isdigit() for word in gone):
            return False
        if not gone and not come:
            return now.rstrip("\"',")[-_TAIL:] in self._added
        is_related = len(gone) < len(set(old)) / 2 or was.strip("\"'`") in self.removed
        return is_related and gone <= self._vocabulary[0] and come <= self._vocabulary[1]

    @cached_property
    def _added(self) -> str:
        return "\n".join(line.text for file in self._files for line in file.added_lines())

    @cached_property
    def _vocabulary(self) -> list[set[str]]:
        return [set(_plain_words(text)) for text in (self.removed, self._added)]

    def _is_nowhere(self, word: str) -> bool:
        """A word also leaves a file when only a use of it does."""
        if word not in self._nowhere:
            holders = self._change.head_tree.grep([word])
            self._nowhere[word] = not any(language_of(path) and not is_test_code(path) for path in holders)
        return self._nowhere[word]


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.replace("\\n", " "))
