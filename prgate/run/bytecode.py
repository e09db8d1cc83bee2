"""Carries compiled Python from one copy of a side to the next, since compiling can take longer than a few tests."""

import os
import posixpath
import tempfile
import zlib
from pathlib import Path

from prgate.model.change import Tree
from prgate.system import copies

# Times between 2001 and 2017, which archives accept and no fresh file has.
_EARLIEST_STAMP, _STAMPS = 10**9, 5 * 10**8


class Bytecode:
    def __init__(self, tree: Tree, root: Path) -> None:
        folders = {posixpath.dirname(path) for path in tree.paths if path.endswith(".py")}
        self._places = sorted(posixpath.join(folder, "__pycache__") for folder in folders)
        self._store = Path(tempfile.mkdtemp(dir=root))

    def take_from(self, copy: Path) -> None:
        for number, place in enumerate(self._places):
            compiled = copy / place
            if copies.is_inside(copy, compiled.parent) and not compiled.is_symlink() and compiled.is_dir():
                compiled.rename(copies.make_way(self._store, str(number)))

    def put_in(self, copy: Path) -> None:
        for number, place in enumerate(self._places):
            if (self._store / str(number)).is_dir() and (copy / place).parent.is_dir():
                copies.duplicate(self._store / str(number), copies.make_way(copy, place))


def date_by_content(copy: Path, path: str) -> None:
    """For a file that was replaced. Python trusts compiled code whose source has the same size and second."""
    if path.endswith(".py") and (content := copies.read_report(copy, copy / path)) is not None:
        stamp = _EARLIEST_STAMP + zlib.crc32(content) % _STAMPS
        os.utime(copy / path, (stamp, stamp))
