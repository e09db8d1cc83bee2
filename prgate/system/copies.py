"""Throw-away copies of a tree. Untrusted code writes in them, so no link found there is followed."""

import contextlib
import os
import shutil
import stat
from collections.abc import Collection, Iterable
from pathlib import Path

from prgate.model.change import Tree
from prgate.model.errors import LimitError
from prgate.model.limits import MEGABYTE
from prgate.system.text import in_units

_LARGEST_REPORT = 256 * MEGABYTE


def export(tree: Tree, paths: Iterable[str], folder: Path) -> list[str]:
    """Makes these paths in `folder` what they are in `tree`, or absent. Returns those too large to copy."""
    too_large = []
    # Deletions go first, so that a file can take the place of a folder, and the reverse.
    for path in sorted(filter(_is_safe, paths), key=lambda path: tree.entry(path) is not None):
        entry = tree.entry(path)
        if not entry:
            _delete(folder, path)
        elif entry.is_submodule:
            make_way(folder, path).mkdir()
        elif entry.is_symlink:
            make_way(folder, path).symlink_to(tree.link(path) or ".")
        else:
            try:
                write(folder, path, tree.read(path) or b"", executable=entry.mode.endswith("755"))
            except LimitError:
                too_large.append(path)
    return too_large


def write(folder: Path, path: str, content: bytes, executable: bool = False) -> None:
    target = make_way(folder, path)
    target.write_bytes(content)
    if executable:
        target.chmod(0o755)


def make_way(folder: Path, path: str) -> Path:
    """A free place at `path`, below real folders."""
    *parents, name = path.split("/")
    for parent in parents:
        folder /= parent
        if folder.is_symlink() or not folder.is_dir():
            folder.unlink(missing_ok=True)
            folder.mkdir()
    remove(folder / name)
    return folder / name


def duplicate(source: Path, target: Path, without: Collection[Path] = ()) -> None:
    def left_out(folder: str, names: list[str]) -> list[str]:
        paths = (Path(folder, name) for name in names)
        return [path.name for path in paths if path in without or path.name == "__pycache__" or _is_special(path)]

    shutil.copytree(source, target, symlinks=True, ignore=left_out)


def remove(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    shutil.rmtree(path, ignore_errors=True)
    if path.exists():
        # Go's module cache, for one, is left read-only.
        with contextlib.suppress(OSError):
            path.chmod(0o700)
            for folder, names, _ in os.walk(path):
                for child in (Path(folder, name) for name in names):
                    if not child.is_symlink():
                        child.chmod(0o700)
        shutil.rmtree(path, ignore_errors=True)


def is_inside(folder: Path, path: Path) -> bool:
    """Whether `path` is below `folder` once its links are followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def read_report(folder: Path, path: Path) -> bytes | None:
    """A regular file that a finished run left in `folder`."""
    if not is_inside(folder, path) or not path.is_file():
        return None
    if path.stat().st_size > _LARGEST_REPORT:
        raise LimitError(f"the report {path.name} is larger than the limit of {in_units(_LARGEST_REPORT)}")
    return path.read_bytes()


def _delete(folder: Path, path: str) -> None:
    target = folder / path
    if not is_inside(folder, target.parent) or not target.parent.is_dir():
        return
    remove(target)
    # Python would import a folder left empty as a package.
    with contextlib.suppress(OSError):
        for parent in target.parents[: path.count("/")]:
            parent.rmdir()


def _is_safe(path: str) -> bool:
    """Git's own checkout refuses these names, but a tree can be made to hold them."""
    return not {"", ".", "..", ".git"} & set(path.lower().split("/"))


def _is_special(path: Path) -> bool:
    mode = path.lstat().st_mode
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or stat.S_ISLNK(mode))
