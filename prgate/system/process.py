"""Runs programs so that none outlives the work that started it."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import psutil

from prgate.model.errors import PrgateError

Process = subprocess.Popen[bytes]

_KILLED = -9
# Programs on Windows fail in odd ways without these.
_WINDOWS_VARIABLES = ("SYSTEMROOT", "PATHEXT", "TEMP", "TMP")


class CancelledError(PrgateError):
    def __init__(self) -> None:
        super().__init__("cancelled")


class CancelScope:
    """The programs started for one piece of work. Cancelling it kills them and refuses more."""

    def __init__(self) -> None:
        self._parent = _current.get()
        self._processes: set[Process] = set()
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set() or (self._parent is not None and self._parent.cancelled)

    def cancel(self) -> None:
        self._cancelled.set()
        for process in list(self._processes):
            _kill_group(process)

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Programs started in this block belong to this scope. A new thread needs `copy_context().run`."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    @contextlib.contextmanager
    def _holding(self, process: Process) -> Iterator[None]:
        self._processes.add(process)
        try:
            with self._parent._holding(process) if self._parent else contextlib.nullcontext():
                yield
        finally:
            self._processes.discard(process)


_current: ContextVar[CancelScope | None] = ContextVar("cancel_scope", default=None)


def stop_if_cancelled() -> None:
    cancel_scope = _current.get()
    if cancel_scope and cancel_scope.cancelled:
        raise CancelledError


def _kill_group(process: Process) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        with contextlib.suppress(psutil.Error):
            kill_tree(psutil.Process(process.pid))


def kill_tree(root: psutil.Process) -> None:
    descendants = []
    with contextlib.suppress(psutil.Error):
        # Or it could start a program between the listing and the signal.
        root.suspend()
        descendants = root.children(recursive=True)
    for process in (*descendants, root):
        with contextlib.suppress(psutil.Error):
            process.kill()


def ending(status: int) -> str:
    """How a process ended, worded to follow its name."""
    if status >= 0:
        return f"crashed with exit status {status}"
    name = signal.strsignal(-status) or f"signal {-status}"
    return "was killed, perhaps for lack of memory" if status == _KILLED else f"was ended by a signal ({name})"


def find_program(name: str) -> str:
    """A dependency's command, which an isolated install leaves off PATH."""
    found = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    if not found:
        raise PrgateError(f"{name} is not installed")
    return found


def cleared_environment(home: Path | str = os.devnull, **more: str) -> dict[str, str]:
    environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(home), "LC_ALL": "C.UTF-8"}
    if sys.platform == "win32":
        environment |= {name: os.environ[name] for name in _WINDOWS_VARIABLES if name in os.environ}
        environment["USERPROFILE"] = str(home)
    return environment | more


@contextlib.contextmanager
def started(command: Sequence[str], **popen: Any) -> Iterator[Process]:
    """A running program. Leaving the block kills it, with its children."""
    try:
        process: Process = subprocess.Popen(command, start_new_session=True, **popen)
    except OSError as error:
        raise PrgateError(f"cannot run {Path(command[0]).name}: {error.strerror}") from error
    cancel_scope = _current.get()
    with process, cancel_scope._holding(process) if cancel_scope else contextlib.nullcontext():
        try:
            stop_if_cancelled()
            yield process
        finally:
            _kill_group(process)


def run(
    command: Sequence[str],
    *,
    env: Mapping[str, str],
    cwd: Path | str | None = None,
    stdin: bytes = b"",
    seconds: float | None = None,
) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with started(command, env=env, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            stdout, stderr = process.communicate(stdin, seconds)
        except subprocess.TimeoutExpired:
            raise PrgateError(f"{Path(command[0]).name} did not finish in {seconds:g} s") from None
    stop_if_cancelled()
    # Or a caller could take the silence of a killed program for its answer.
    if process.returncode < 0:
        raise PrgateError(f"{Path(command[0]).name} {ending(process.returncode)}")
    return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)
