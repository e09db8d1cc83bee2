"""Tells cheaply whether a repository may have changed. A hook starts on every edit, so this imports only `os`."""

# ruff: noqa: PTH113, PTH116, PTH118, PTH120, PTH123

import os
from collections.abc import Iterable


def find_checkout(folder: str) -> tuple[str, str] | None:
    """The top of the working tree that holds `folder`, and the git directory that holds its branches."""
    top = os.path.realpath(folder)
    while not os.path.lexists(git_dir := os.path.join(top, ".git")):
        if top == os.path.dirname(top):
            return None
        top = os.path.dirname(top)
    if os.path.isfile(git_dir):
        git_dir = os.path.join(top, _first_line(git_dir).removeprefix("gitdir: "))
    if os.path.isfile(pointer := os.path.join(git_dir, "commondir")):
        git_dir = os.path.join(git_dir, _first_line(pointer))
    return top, git_dir


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline()).rstrip("\r\n")


def branches_stamp(common_dir: str) -> str:
    """Git moves a branch by renaming a file into place, which changes the date of its folder."""
    folders = (folder for folder, _, _ in os.walk(os.path.join(common_dir, "refs")))
    return files_stamp([*folders, *(os.path.join(common_dir, name) for name in ("packed-refs", "reftable"))])


def files_stamp(paths: Iterable[str]) -> str:
    stamps = []
    for path in paths:
        try:
            stat = os.stat(path)
        except (OSError, ValueError):
            continue
        stamps.append((path, stat.st_ctime_ns, stat.st_size, stat.st_ino))
    return repr(stamps)
