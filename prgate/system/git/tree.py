"""The files of one commit, read on demand."""

import os
import re
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property, partial

from prgate.model.change import Entry
from prgate.system.git.store import ObjectStore, failure
from prgate.system.language_data import source_suffixes
from prgate.system.text import decode, with_line_feeds

_FOLDER_MODE = "40000"
_UNREAD = re.compile(rb"^error: '(.*)': unable to read", re.MULTILINE)
_MOST_SEARCHES_KEPT = 2000
_MOST_LEFT_OUT = 20

# By tree id, so that a warm process searches a base only once.
_SEARCHES: dict[Hashable, list[str]] = {}


def _is_source(path: str) -> bool:
    """A clone that left out a large picture or database can still be searched."""
    return path.lower().endswith(source_suffixes())


class GitTree:
    def __init__(self, store: ObjectStore, oid: str) -> None:
        self._store = store
        self._folders: dict[str, dict[str, Entry]] = {}
        self._has_fetched = False
        self.oid = oid

    def __reduce__(self) -> tuple[object, ...]:
        return GitTree, (self._store, self.oid)

    @cached_property
    def paths(self) -> Collection[str]:
        listed = self._store.git("ls-tree", "-r", "-z", "--name-only", self.oid)
        return dict.fromkeys(os.fsdecode(listed).split("\0")[:-1]).keys()

    @cached_property
    def left_out(self) -> tuple[str, ...]:
        """The few source files, such as bundles, that a partial clone lacks and cannot fetch. Searches skip them."""
        if not (self._store.repository.is_partial and 0 < len(self._missing_sources()) <= _MOST_LEFT_OUT):
            return ()
        self._fetch_once()
        return self._missing_sources()

    def _missing_sources(self) -> tuple[str, ...]:
        listed = self._store.git("rev-list", "--objects", "--quiet", "--missing=print", self.oid).decode()
        missing = {line.removeprefix("?") for line in listed.split()}
        if not missing:
            return ()
        records = os.fsdecode(self._store.git("ls-tree", "-r", "-z", self.oid)).split("\0")[:-1]
        files = (record.partition("\t") for record in records)
        return tuple(path for about, _, path in files if about.split()[2] in missing and _is_source(path))

    def entry(self, path: str) -> Entry | None:
        found = self._folder(path.rpartition("/")[0]).get(path)
        return found if found and found.mode != _FOLDER_MODE else None

    def children(self, folder: str) -> Collection[str]:
        return self._folder(folder).keys()

    def read(self, path: str) -> bytes | None:
        found = self.entry(path)
        return self._store.read(found.oid, path) if found and found.is_regular else None

    def text(self, path: str) -> str | None:
        raw = self.read(path)
        return None if raw is None else with_line_feeds(decode(raw))

    def link(self, path: str) -> str | None:
        found = self.entry(path)
        return os.fsdecode(self._store.read(found.oid, path)) if found and found.is_symlink else None

    def grep(self, words: Iterable[str], globs: Iterable[str] = ()) -> Collection[str]:
        wanted = frozenset(filter(None, words))
        if not wanted:
            return ()
        if len(_SEARCHES) > _MOST_SEARCHES_KEPT:
            _SEARCHES.clear()
        query = wanted, tuple(globs)
        if (found := _SEARCHES.get((self.oid, query))) is None:
            found = _SEARCHES[self.oid, query] = self._search(*query)
        return found

    def _search(self, words: frozenset[str], globs: tuple[str, ...]) -> list[str]:
        wanted = os.fsencode("\n".join(words))
        flags = ["-l", "-z", "-I", "--fixed-strings", "--word-regexp", "-f", "-"]
        search = partial(self._store.attempt, "grep", *flags, self.oid, "--", *globs, stdin=wanted)
        done = search()
        # Git passes over a file that it cannot read, and only says so.
        if _UNREAD.search(done.stderr) and self._store.repository.is_partial:
            self._fetch_once()
            done = search()
        unread = (os.fsdecode(name).partition(":")[2] for name in _UNREAD.findall(done.stderr))
        if done.returncode not in (0, 1) or any(_is_source(path) and path not in self.left_out for path in unread):
            raise failure(done)
        return [name.partition(":")[2] for name in os.fsdecode(done.stdout).split("\0")[:-1]]

    def _fetch_once(self) -> None:
        if not self._has_fetched:
            self._store.fetch_blobs(self._store.git("mktree").decode().strip(), self.oid)
            self._has_fetched = True

    def _folder(self, folder: str) -> dict[str, Entry]:
        if folder in self._folders:
            return self._folders[folder]
        entries = self._read_folder("", self.oid)
        if not folder:
            return entries
        path = ""
        for name in folder.split("/"):
            path = f"{path}/{name}" if path else name
            found = entries.get(path)
            if not found or found.mode != _FOLDER_MODE:
                return {}
            entries = self._read_folder(path, found.oid)
        return entries

    def _read_folder(self, folder: str, oid: str) -> dict[str, Entry]:
        if folder not in self._folders:
            raw = self._store.read(oid, folder or "the top folder")
            prefix, width = f"{folder}/" if folder else "", len(oid) // 2
            entries, start = {}, 0
            while start < len(raw):
                end = raw.index(b"\0", start)
                mode, _, name = os.fsdecode(raw[start:end]).partition(" ")
                start = end + 1 + width
                entries[prefix + name] = Entry(prefix + name, mode.lstrip("0"), raw[end + 1 : start].hex())
            self._folders[folder] = entries
        return self._folders[folder]
