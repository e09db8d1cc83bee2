"""Results kept between runs, outside any checkout. A cache that fails is only a slower cache."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

from prgate.system.cache_path import cache_path

_SHELVES = 16
_ENTRIES_PER_SHELF = 400


def cache_folder() -> Path:
    return Path(cache_path())


def _seal(key: str, value: bytes) -> bytes:
    return hashlib.sha256(key.encode() + value).hexdigest().encode()


class Cache:
    """Bytes by hexadecimal key. The least recently used entries make room for new ones."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name

    def _path(self, key: str) -> Path:
        return self._folder / f"{int(key, 16) % _SHELVES:x}" / key

    def get(self, key: str) -> bytes | None:
        try:
            seal, _, value = self._path(key).read_bytes().partition(b"\n")
            os.utime(self._path(key))
        except OSError:
            return None
        return value if seal == _seal(key, value) else None

    def put(self, key: str, value: bytes) -> None:
        path = self._path(key)
        with contextlib.suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
            self._make_room(path.parent)
            descriptor, draft = tempfile.mkstemp(dir=path.parent)
            try:
                with os.fdopen(descriptor, "wb") as file:
                    file.write(_seal(key, value) + b"\n" + value)
                Path(draft).replace(path)
            finally:
                Path(draft).unlink(missing_ok=True)

    @staticmethod
    def _make_room(shelf: Path) -> None:
        entries = list(shelf.iterdir())
        if len(entries) >= _ENTRIES_PER_SHELF:
            for entry in sorted(entries, key=lambda path: path.stat().st_mtime)[: len(entries) // 4]:
                entry.unlink()
