"""What a change takes out of the production code. Tests may leave with it."""

import re
from functools import cached_property

from prgate.analysis.file_kinds import is_documentation, is_lock_file, is_test_code, language_of
from prgate.analysis.testcode.syntax import Node
from prgate.model.change import Change

_WORD = re.compile(r"[A-Za-z_]\w{2,}")
_DEFINED = re.compile(r"\b(?:def|class|func|function|type|interface)\s+(?:\([^()]*\)\s*)?(\w+)")
_COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Za-z0-9]_[A-Za-z]")
_SHORTEST_PHRASE = 8


class Retired:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._files = [
            file
            for file in change.files
            if not (file.opaque or is_test_code(file.path) or is_documentation(file.path) or is_lock_file(file.path))
        ]

    @cached_property
    def _removed(self) -> str:
        return "\n".join(line.text for file in self._files for line in file.removed_lines())

    @cached_property
    def _remaining(self) -> str:
        return "\n".join(self._change.head_tree.text(file.path) or "" for file in self._files)

    @cached_property
    def _words(self) -> set[str]:
        """Everyday words such as `status` leave files all the time, so a word must be defined there or compound."""
        defined = set(_DEFINED.findall(self._removed))
        modules = {
            file.paths[0].rpartition("/")[2].partition(".")[0]
            for file in self._files
            if file.status == "deleted" and language_of(file.path)
        }
        telling = {word for word in _WORD.findall(self._removed) if _COMPOUND.search(word)}
        undefined = defined - set(_DEFINED.findall(self._remaining))
        gone = (telling | undefined | modules) - set(_WORD.findall(self._remaining))
        return gone | set(filter(_COMPOUND.search, undefined))

    def is_used_by(self, node: Node) -> bool:
        for one in node.walk():
            if one.kind in ("name", "member", "keyword", "import", "string") and self._names(one.value):
                return True
            is_phrase = one.kind == "string" and len(one.value) >= _SHORTEST_PHRASE
            if is_phrase and one.value in self._removed and one.value not in self._remaining:
                return True
        return False

    def _names(self, text: str) -> bool:
        return not self._words.isdisjoint(re.split(r"[./]", text))
