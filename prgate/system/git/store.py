"""A private, empty git directory that borrows the repository's objects.

Commands run there see no configuration, attributes, hooks, grafts or replacements, and what they
write is thrown away.
"""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from prgate.model import limits
from prgate.model.errors import LimitError, PrgateError
from prgate.system import process
from prgate.system.git.repository import Repository, complaint, user_environment
from prgate.system.text import in_units

_CONFIG = """\
[core]
repositoryformatversion = 1
bare = true
bigFileThreshold = {big}
attributesFile = /dev/null
excludesFile = /dev/null
[extensions]
objectformat = {object_format}
"""
# info/attributes outranks every .gitattributes.
_ATTRIBUTES = "* -text -ident -filter -working-tree-encoding !eol !diff\n"
_UNREADABLE = re.compile(
    r"(?:unable to (?:read|unpack)|could not read|bad (?:tree )?object|(?:loose|packed) object|object file)"
    r".*?\b([0-9a-f]{2})/?([0-9a-f]{38,62})\b",
    re.IGNORECASE,
)


class UnreadableObjectError(PrgateError):
    def __init__(self, oid: str, name: str = "this repository") -> None:
        super().__init__(
            f"git cannot read {name}: object {oid} is missing or damaged. "
            "`git fsck` shows the damage, and a fresh clone fixes it"
        )
        self.oid = oid


def failure(done: subprocess.CompletedProcess[bytes]) -> PrgateError:
    if unreadable := _UNREADABLE.search(done.stderr.decode(errors="replace")):
        return UnreadableObjectError(unreadable[1] + unreadable[2])
    if b"No space left on device" in done.stderr:
        return PrgateError(f"the temporary folder {tempfile.gettempdir()} is full: free some space, or set TMPDIR")
    if b"Out of memory" in done.stderr:
        return PrgateError("git ran out of memory")
    return PrgateError(f"git failed: {complaint(done.stderr)}")


class ObjectStore:
    def __init__(self, repository: Repository, folder: Path, reader: process.Process) -> None:
        self.repository = repository
        self.folder = folder
        self._reader = reader
        self._lock = threading.Lock()
        self._environment = process.cleared_environment(
            GIT_DIR=str(folder), GIT_CONFIG_NOSYSTEM="1", GIT_ATTR_NOSYSTEM="1"
        )

    def attempt(
        self, *arguments: str, stdin: bytes = b"", cwd: Path | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        return process.run(["git", *arguments], env=self._environment, cwd=cwd or self.folder, stdin=stdin)

    def git(self, *arguments: str, stdin: bytes = b"", cwd: Path | None = None) -> bytes:
        done = self.attempt(*arguments, stdin=stdin, cwd=cwd)
        if done.returncode:
            raise failure(done)
        return done.stdout

    def fetch_blobs(self, old: str, new: str) -> None:
        """Makes a partial clone fetch, in one go, the files that differ between two trees."""
        self.repository.ask("diff-tree", "-r", "--numstat", "--no-ext-diff", "--no-textconv", old, new)

    def sizes(self, oids: Iterable[str]) -> dict[str, int]:
        asked = "".join(f"{oid}\n" for oid in oids).encode()
        answer = self.git("cat-file", "--batch-check=%(objectname) %(objectsize)", stdin=asked)
        pairs = (line.split() for line in answer.decode().splitlines())
        return {oid: int(size) if size.isdigit() else 0 for oid, size in pairs}

    def read(self, oid: str, name: str) -> bytes:
        """An object's content. `name` is what an error calls it."""
        process.stop_if_cancelled()
        requests, answers = self._reader.stdin, self._reader.stdout
        assert requests
        assert answers
        with self._lock:
            with contextlib.suppress(BrokenPipeError):
                os.write(requests.fileno(), f"{oid}\n".encode())
            header = answers.readline().split()
            if len(header) != 3:
                raise UnreadableObjectError(oid, name)
            size = int(header[2])
            if size > limits.FILE_BYTES:
                for start in range(0, size + 1, limits.MEGABYTE):
                    answers.read(min(limits.MEGABYTE, size + 1 - start))
                raise LimitError(f"{name} is larger than the limit of {in_units(limits.FILE_BYTES)}")
            content = answers.read(size + 1)
        if len(content) != size + 1:
            raise UnreadableObjectError(oid, name)
        return content[:-1]


def _lay_out(repository: Repository, folder: Path) -> None:
    for name in ("objects/info", "refs", "info"):
        (folder / name).mkdir(parents=True)
    config = _CONFIG.format(big=limits.FILE_BYTES, object_format=repository.object_format)
    for name, text in {"HEAD": "ref: refs/heads/none\n", "config": config, "info/attributes": _ATTRIBUTES}.items():
        (folder / name).write_text(text, newline="\n")
    (folder / "objects/info/alternates").write_bytes(os.fsencode(repository.common_dir / "objects") + b"\n")
    for name in ("shallow", "info/exclude"):
        if (repository.common_dir / name).is_file():
            shutil.copyfile(repository.common_dir / name, folder / name)


@contextlib.contextmanager
def open_store(repository: Repository) -> Iterator[ObjectStore]:
    with tempfile.TemporaryDirectory(prefix="prgate-git-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        _lay_out(repository, folder)
        with attach_store(repository, folder) as store:
            yield store


@contextlib.contextmanager
def attach_store(repository: Repository, folder: Path) -> Iterator[ObjectStore]:
    """A store that `open_store` has laid out, perhaps in another process."""
    # Raw objects are the same under any configuration, and a partial clone needs its own to fetch them.
    command = ["git", f"--git-dir={repository.git_dir}", "cat-file", "--batch"]
    environment = {**user_environment(), "GIT_ALTERNATE_OBJECT_DIRECTORIES": str(folder / "objects")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with process.started(command, env=environment, cwd=folder, **pipes) as reader:
        yield ObjectStore(repository, folder, reader)
