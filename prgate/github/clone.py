"""A bare clone into which commits are fetched as data. Nothing in it is ever checked out."""

import base64
import contextlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import filelock

from prgate.github.client import DeniedError, UnavailableError
from prgate.github.remote import Remote
from prgate.model.errors import PrgateError
from prgate.system import process
from prgate.system.git.repository import complaint, object_format_of, user_environment

FETCH_SECONDS = 900.0

_FETCH_OPTIONS = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc", "--stdin")
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_GONE = re.compile(r"not our ref|unadvertised object|couldn't find remote ref")
_DENIED = re.compile(r"error: 40[134]|not found|Authentication failed|could not read Username")


class Clone:
    """Several threads or processes may share the folder."""

    def __init__(self, remote: Remote, folder: Path, files_since: str | None = None) -> None:
        """With `files_since`, a base branch's tip, files are fetched only where a change to that branch has them."""
        self._remote = remote
        self.folder = folder
        self._files_since = files_since

    def fetch(self, *commits: str) -> None:
        """With all their history: a shallow clone misplaces the merge base."""
        with self._locked():
            if missing := self._missing(commits):
                self._fetch([f"+{commit}:refs/prgate/{commit}" for commit in missing])
            if self._files_since and (files := self._missing_files(commits, self._files_since)):
                # Otherwise the server takes a file for present, since its commit is.
                self._fetch(files, "-c", "fetch.negotiationAlgorithm=noop")

    def fetch_surviving(self, commits: Iterable[str]) -> None:
        """Commits that a force-push orphaned, of which GitHub may have discarded some."""
        for commit in dict.fromkeys(commits):
            with contextlib.suppress(_GoneError):
                self.fetch(commit)

    def is_ancestor(self, earlier: str, later: str) -> bool:
        command = ["git", "--git-dir=.", "merge-base", "--is-ancestor", "--end-of-options", earlier, later]
        return process.run(command, env=self._environment(), cwd=self.folder).returncode == 0

    def merge_base(self, tip: str, head: str) -> str:
        """Empty if they have no commit in common."""
        command = ["git", "--git-dir=.", "merge-base", "--end-of-options", tip, head]
        return process.run(command, env=self._environment(), cwd=self.folder).stdout.decode().strip()

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(filelock.FileLock(self.folder / "prgate.lock"))
            except OSError as error:
                raise PrgateError(f"cannot keep a clone in {self.folder}: {error.strerror}") from error
            yield

    def _missing(self, commits: Iterable[str]) -> list[str]:
        """A ref is written only once its fetch is complete, so refs tell what is here, and objects do not."""
        wanted = list(dict.fromkeys(commits))
        if wrong := [commit for commit in wanted if not _COMMIT.fullmatch(commit)]:
            raise PrgateError(f"{wrong[0]!r} is not a commit's hash")
        if not (self.folder / "objects").is_dir():
            self._git("init", "--quiet", "--bare", "--template=", f"--object-format={object_format_of(wanted[0])}")
        held = self._git("for-each-ref", "--format=%(objectname)", "refs/prgate").split()
        return [commit for commit in wanted if commit not in held]

    def _missing_files(self, commits: Collection[str], tip: str) -> list[str]:
        """Of the commits, of their ancestors that the branch lacks, and of those where these left it."""
        walked = self._git("rev-list", "--boundary", *commits, f"^{tip}", "--").replace("-", "").split()
        wanted = "\n".join((*commits, *walked))
        objects = self._git("rev-list", "--objects", "--quiet", "--no-walk", "--missing=print", "--stdin", stdin=wanted)
        return objects.replace("?", "").split()

    def _fetch(self, wanted: Collection[str], *settings: str) -> None:
        self._remote.client.retrying(lambda: self._fetch_once(wanted, settings))

    def _fetch_once(self, wanted: Collection[str], settings: Collection[str]) -> None:
        # A fetch that was killed leaves locks behind, and none of ours can be running now.
        for stale in self.folder.glob("refs/prgate/*.lock"):
            stale.unlink()
        options = [*_FETCH_OPTIONS, *(["--filter=blob:none"] if self._files_since else [])]
        command = ["git", "--git-dir=.", *settings, "fetch", *options, "--", f"{self._remote.url}.git"]
        environment, listed = self._environment(signed=True), "\n".join(wanted).encode()
        done = process.run(command, env=environment, cwd=self.folder, stdin=listed, seconds=FETCH_SECONDS)
        if done.returncode:
            said = done.stderr.decode(errors="replace")
            message = f"cannot fetch from {self._remote.url}: {complaint(done.stderr)}"
            if _GONE.search(said):
                raise _GoneError(message)
            if _DENIED.search(said):
                raise DeniedError(f"{message}; the token needs `contents: read`")
            raise UnavailableError(message)

    def _git(self, *arguments: str, stdin: str = "") -> str:
        command = ["git", "--git-dir=.", *arguments]
        done = process.run(command, env=self._environment(), cwd=self.folder, stdin=stdin.encode())
        if done.returncode:
            raise PrgateError(f"cannot use the clone in {self.folder}: {complaint(done.stderr)}")
        return os.fsdecode(done.stdout)

    def _environment(self, *, signed: bool = False) -> dict[str, str]:
        """The token travels in the environment, never on a command line or in a file. Tracing would print it."""
        inherited = user_environment()
        environment = {
            name: value
            for name, value in inherited.items()
            if not name.startswith(("GIT_TRACE", "GIT_CURL_VERBOSE", "GIT_CONFIG_PARAMETERS", "GIT_ASKPASS"))
        }
        settings = {"credential.helper": "", "core.hooksPath": os.devnull, "protocol.version": "2"}
        if signed:
            secret = base64.b64encode(f"x-access-token:{self._remote.client.auth.token}".encode()).decode()
            settings[f"http.{self._remote.server_url}.extraHeader"] = f"Authorization: Basic {secret}"
        for index, (key, value) in enumerate(settings.items()):
            environment |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return environment | {"GIT_CONFIG_COUNT": str(len(settings))}


class _GoneError(PrgateError):
    """GitHub does not have the commit."""
