"""The head of a change. A search of it is one of the base, corrected for the files that differ.

So the two sides share each search of the repository, and an edit needs no new one.
"""

import os
import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from prgate.model.change import FileChange
from prgate.model.errors import LimitError
from prgate.system.git.store import ObjectStore
from prgate.system.git.tree import GitTree

# Their contents stay in memory, so a larger change is left to git.
_MOST_FILES = 300
_BYTES_THAT_TELL_BINARY = 8000


class HeadTree(GitTree):
    def __init__(self, store: ObjectStore, oid: str, base: GitTree, files: Sequence[FileChange]) -> None:
        super().__init__(store, oid)
        self._base = base
        self._files = files
        self._contents: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return HeadTree, (self._store, self.oid, self._base, self._files)

    def _search(self, words: frozenset[str], globs: tuple[str, ...]) -> list[str]:
        has_magic = any(glob.startswith(":") for glob in globs)
        if has_magic or len(self._files) > _MOST_FILES:
            return super()._search(words, globs)
        changed = {path for file in self._files for path in file.paths}
        unchanged = [path for path in self._base.grep(words, globs) if path not in changed]
        written = (file.path for file in self._files if file.new and _is_selected(file.path, globs))
        return sorted((*unchanged, *(path for path in written if self._holds(path, words))), key=os.fsencode)

    def _holds(self, path: str, words: Collection[str]) -> bool:
        if path not in self._contents:
            self._contents[path] = self._searchable(path)
        content = self._contents[path]
        present = (word for word in map(os.fsencode, words) if word in content)
        return any(re.search(rb"%s(?<!\w%s)(?!\w)" % (re.escape(word), re.escape(word)), content) for word in present)

    def _searchable(self, path: str) -> bytes:
        """Nothing of a file that git takes for binary."""
        try:
            content = self.read(path) or b""
        except LimitError:
            return b""
        return b"" if b"\0" in content[:_BYTES_THAT_TELL_BINARY] else content


def _is_selected(path: str, globs: Sequence[str]) -> bool:
    """As by git's pathspecs, where a folder stands for all below it."""
    return not globs or any(fnmatchcase(path, glob) or f"{path}/".startswith(f"{glob.rstrip('/')}/") for glob in globs)
