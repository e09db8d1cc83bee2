"""Makes calls in a fork that can change nothing outside itself, so that the test around them goes on unharmed."""

from __future__ import annotations

import contextlib
import fcntl
import io
import json
import os
import resource
import select
import signal
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

assert sys.platform != "win32"

Answer = dict[str, Any]
Job = Callable[[], tuple[Any, bool]]
"""Gives an answer, and whether the process is still fit for another job."""

NEVER_ENDS: Answer = {"fields": {"result": "(does not finish)"}, "failure": "endless"}
EXITS: Answer = {"fields": {"result": "(ends the process)"}, "failure": "exit"}

_MOST_STALLS = 3
_WAITING_SECONDS = 5
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_EFFECTS = (
    *("os.chmod", "os.chown", "os.exec", "os.fork", "os.kill", "os.link", "os.mkdir", "os.posix_spawn", "os.remove"),
    *("os.rename", "os.rmdir", "os.symlink", "os.system", "os.truncate", "os.utime", "shutil.", "subprocess."),
    *("socket.bind", "socket.connect", "socket.getaddrinfo", "socket.gethostby", "socket.sendto"),
)
_refused: list[str] = []


class RefusedError(BaseException):
    """Not an Exception, which the function might swallow."""


def isolated(jobs: Sequence[Job], cpu_seconds: float, deadline: float) -> Iterator[tuple[int, Answer]]:
    """Each job's position and answer. One that waits, or reaches for a file, a program or a socket, has none."""
    position = stalls = 0
    while position < len(jobs) and stalls < _MOST_STALLS and time.monotonic() < deadline:
        reading, writing = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                _work(jobs[position:], writing, cpu_seconds, deadline)
            finally:
                os._exit(0)
        os.close(writing)
        ending = None
        for line in _lines(reading, _WAITING_SECONDS * (1 + cpu_seconds)):
            if line in (b"done", b"waits"):
                ending = line
                break
            if answer := json.loads(line):
                yield position, answer
            position += 1
        os.close(reading)
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        if ending != b"done":
            is_endless = os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF
            if not ending:
                yield position, NEVER_ENDS if is_endless else EXITS
            stalls += bool(ending or is_endless)
            position += 1


def _lines(pipe: int, patience: float) -> Iterator[bytes]:
    unread = b""
    while select.select([pipe], [], [], patience)[0]:
        more = os.read(pipe, 65536)
        if not more:
            return
        *lines, unread = (unread + more).split(b"\n")
        yield from lines
    yield b"waits"


def _work(jobs: Sequence[Job], pipe: int, cpu_seconds: float, deadline: float) -> None:
    with os.fdopen(pipe, "wb", closefd=False) as out:
        _quarantine(pipe)
        for job in jobs:
            # Processor time, which a busy machine does not use up.
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
            try:
                answer, is_fit = job()
            except BaseException:
                answer, is_fit = None, True
            out.write(json.dumps(None if _refused else answer).encode() + b"\n")
            out.flush()
            _refused.clear()
            if not is_fit or time.monotonic() > deadline:
                break
        out.write(b"done\n")


def _quarantine(pipe: int) -> None:
    sys.settrace(None)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    for descriptor in map(int, os.listdir("/dev/fd")):  # noqa: PTH208
        if descriptor != pipe:
            with contextlib.suppress(OSError):
                _detach(descriptor)
    sys.stdout, sys.stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", "replace") for _ in range(2))
    sys.dont_write_bytecode = True
    time.sleep = lambda seconds: None
    # Extensions such as SQLite write without asking Python.
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    signal.signal(signal.SIGXFSZ, lambda number, frame: _refused.append("write"))
    sys.addaudithook(_refuse_effects)


def _detach(descriptor: int) -> None:
    """A fork shares its parent's sockets, and its position in each file."""
    is_readable = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_WRONLY
    if descriptor > 2 and is_readable and stat.S_ISREG(os.fstat(descriptor).st_mode):
        own = os.open(f"/dev/fd/{descriptor}", os.O_RDONLY)
        os.lseek(own, os.lseek(descriptor, 0, os.SEEK_CUR), os.SEEK_SET)
    else:
        own = os.open(os.devnull, os.O_RDWR)
    os.dup2(own, descriptor)
    os.close(own)


def _refuse_effects(event: str, arguments: tuple[Any, ...]) -> None:
    if event.startswith(_EFFECTS) or (event == "open" and arguments[2] & _WRITING):
        _refused.append(event)
        raise RefusedError(event)
