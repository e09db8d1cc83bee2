"""A bounded cache of clones, which the processes on one machine may share."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

# Each judged commit leaves a ref, and git slows down as they pile up.
_MOST_REFS = 5000


class Clones:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes

    @contextlib.contextmanager
    def use(self, repository_id: int) -> Iterator[Path]:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock_file = self._folder / f"{repository_id}.lock"
        with _lock(lock_file) as lock, lock.read_lock():
            os.utime(lock_file)
            yield self._folder / str(repository_id)

    def trim(self) -> None:
        """Removes the least recently used clones until the rest fit. One in use stays."""
        locks = sorted(self._folder.glob("*.lock"), key=lambda lock: lock.stat().st_mtime)
        sizes = {lock: _size(lock.with_suffix("")) for lock in locks}
        total = sum(sizes.values())
        for lock, size in sizes.items():
            is_cluttered = sum(1 for _ in lock.with_suffix("").glob("refs/prgate/*")) > _MOST_REFS
            if size and (total > self._most_bytes or is_cluttered) and _remove(lock):
                total -= size
        for leftover in self._folder.glob("*.removed"):
            shutil.rmtree(leftover, ignore_errors=True)


def _lock(file: Path) -> contextlib.closing[filelock.ReadWriteLock]:
    return contextlib.closing(filelock.ReadWriteLock(file, is_singleton=False))


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(FileNotFoundError):
                total += Path(parent, name).lstat().st_size
    return total


def _remove(lock_file: Path) -> bool:
    """By renaming, since half a clone would keep refs to commits that are gone."""
    try:
        with _lock(lock_file) as lock, lock.write_lock(blocking=False):
            lock_file.with_suffix("").rename(lock_file.with_suffix(".removed"))
    except OSError:
        return False
    return True
