"""Files of another repository at one commit. A commit never changes, so each is fetched once."""

import hashlib
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from prgate.model import limits
from prgate.model.errors import LimitError, PrgateError
from prgate.system import process
from prgate.system.cache import cache_folder
from prgate.system.git.repository import Repository, complaint, object_format_of, user_environment
from prgate.system.git.store import UnreadableObjectError, open_store
from prgate.system.git.tree import GitTree
from prgate.system.text import in_units

_FETCH_SECONDS = 120
# Not git's remote helpers, one of which runs whatever command the address names.
_PROTOCOLS = "https:http:ssh:git:file"


class NotFetchedError(PrgateError):
    """A policy that nobody has approved yet may not send prgate to an address of its choice."""


def without_credentials(address: str) -> str:
    return address.replace(urlsplit(address).netloc.rpartition("@")[0] + "@", "", 1) if "://" in address else address


def read_pinned(address: str, commit: str, path: str, *, may_fetch: bool) -> str | None:
    folder = cache_folder() / "rulebooks" / hashlib.sha256(f"{address} {commit}".encode()).hexdigest()[:32]
    if folder.is_dir():
        try:
            return _read(folder, commit, path)
        except UnreadableObjectError:
            shutil.rmtree(folder, ignore_errors=True)
    if not may_fetch:
        raise NotFetchedError(f"it extends {without_credentials(address)} at a commit that has not been fetched")
    try:
        _fetch(address, commit, folder)
    except OSError as error:
        problem = f"cannot keep a rulebook in {folder.parent}: {error.strerror}"
        raise PrgateError(f"{problem}; PRGATE_CACHE_DIR names another place") from error
    return _read(folder, commit, path)


def _read(folder: Path, commit: str, path: str) -> str | None:
    with open_store(Repository(folder, folder, None, object_format_of(commit))) as store:
        text = GitTree(store, store.read(commit, f"commit {commit}").split(maxsplit=2)[1].decode()).text(path)
    if text and len(text) > limits.POLICY_BYTES:
        raise LimitError(f"{path} is larger than the limit of {in_units(limits.POLICY_BYTES)}")
    return text


def _fetch(address: str, commit: str, folder: Path) -> None:
    environment = {**user_environment(), "GIT_ALLOW_PROTOCOL": _PROTOCOLS}
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    steps = (
        ("init", "--quiet", "--bare", "--template=", f"--object-format={object_format_of(commit)}"),
        ("fetch", "--quiet", "--depth=1", "--no-tags", "--end-of-options", address, f"{commit}:refs/heads/pinned"),
    )
    try:
        for step in steps:
            done = process.run(["git", f"--git-dir={draft}", *step], env=environment, cwd=draft, seconds=_FETCH_SECONDS)
            if done.returncode:
                why = complaint(done.stderr).replace(address, without_credentials(address))
                raise PrgateError(f"cannot fetch commit {commit[:12]} from {without_credentials(address)}: {why}")
        try:
            draft.rename(folder)
        except OSError:
            # Another run may have finished the same fetch first.
            if not folder.is_dir():
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
