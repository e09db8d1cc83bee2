"""Records the working tree in the private store, leaving the repository as it is."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from prgate.model import limits
from prgate.model.errors import LimitError
from prgate.system.git.store import ObjectStore

# These describe the file system rather than a preference: without them, every file on some disks looks changed.
_FILE_SYSTEM_SETTINGS = r"^core\.(filemode|symlinks|ignorecase|precomposeunicode)$"


@dataclass(frozen=True)
class Recorded:
    tree: str
    unreadable: tuple[str, ...]
    """Files that this user may not read. The tree has them as the index does, if at all."""


def record(store: ObjectStore, checkout: Path) -> Recorded:
    """The tree that committing everything, untracked files included, would make."""
    git_dir = store.repository.git_dir
    for index in (*git_dir.glob("index"), *git_dir.glob("sharedindex.*")):
        # With its date, by which git knows which entries it cannot trust.
        shutil.copy2(index, store.folder)
    settings = (store.repository.ask("config", "--local", "--get-regexp", _FILE_SYSTEM_SETTINGS) or "").splitlines()
    options = [
        f"--work-tree={checkout}",
        *(part for line in settings for part in ("-c", line.replace(" ", "="))),
    ]

    def git(*arguments: str, paths: list[bytes] | None = None) -> list[bytes]:
        return store.git(*options, *arguments, stdin=b"\0".join([*(paths or []), b""]), cwd=checkout).split(b"\0")[:-1]

    # A lower-case tag marks a file that the user told git to assume unchanged.
    if assumed := [line[2:] for line in git("ls-files", "-z", "-v") if line[:1].islower()]:
        git("update-index", "--no-assume-unchanged", "-z", "--stdin", paths=assumed)
    listed = git("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--deduplicate")
    # A trailing slash marks another repository nested inside this one.
    paths = [path for path in listed if not path.endswith(b"/")]
    if len(paths) > 2 * limits.CHANGED_FILES:
        raise LimitError(
            f"the working tree has {len(paths):,} changed or untracked files, over the limit of "
            f"{limits.CHANGED_FILES:,}: add build output and installed packages to .gitignore"
        )
    unreadable = {path for path in paths if _is_unreadable(checkout / os.fsdecode(path))}
    if paths := [path for path in paths if path not in unreadable]:
        # Deletions go first, so that a file can take the place of a folder, and the reverse.
        paths.sort(key=lambda path: (checkout / os.fsdecode(path)).is_file())
        git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", paths=paths)
    tree = store.git("write-tree", "--missing-ok").decode().strip()
    return Recorded(tree, tuple(sorted(map(os.fsdecode, unreadable))))


def _is_unreadable(file: Path) -> bool:
    return file.is_file() and not file.is_symlink() and not os.access(file, os.R_OK)
