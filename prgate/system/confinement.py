"""Runs untrusted code within limits on time, memory, processes and output, in a sandbox if given one."""

import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

from prgate.model.limits import MEGABYTE
from prgate.system import process
from prgate.system.sandbox import Sandbox
from prgate.system.text import in_units

if sys.platform == "linux":
    import resource

_WATCH_SECONDS = 0.25
_KEPT_OUTPUT = MEGABYTE
_SWEEPS = 50


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int = 4096 * MEGABYTE
    """For one process. All of them together may have twice as much."""
    processes: int = 512
    output: int = 64 * MEGABYTE
    file: int = 2048 * MEGABYTE


@dataclass(frozen=True)
class Finished:
    status: int
    output: str
    """Both streams. Of a long output, the start and the end."""
    exceeded: str | None = None
    """The limit that stopped it, worded to follow a subject: "did not finish in 5 s"."""


def run_confined(
    command: Sequence[str], *, folder: Path, env: Mapping[str, str], limits: Limits, sandbox: Sandbox | None
) -> Finished:
    """`folder` is the working directory as the command sees it."""
    family = _Family()
    command = [*family.launcher(limits, is_sandboxed=sandbox is not None), *command]
    if sandbox:
        command, folder = sandbox.wrapped(command, folder), Path("/")
    # A file rather than a pipe, which a stray child could hold open for ever.
    with tempfile.TemporaryFile("a+b") as log:
        try:
            with process.started(command, env=env, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as run:
                exceeded = _watch(run, family, log, limits)
        finally:
            family.kill()
        process.stop_if_cancelled()
        return Finished(run.returncode, _ends(log), exceeded)


def _watch(run: process.Process, family: "_Family", log: IO[bytes], limits: Limits) -> str | None:
    deadline = time.monotonic() + limits.seconds
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            run.wait(_WATCH_SECONDS)
        if os.fstat(log.fileno()).st_size > limits.output:
            return f"printed more than {in_units(limits.output)}"
        if run.returncode is not None:
            return None
        if time.monotonic() > deadline:
            return f"did not finish in {limits.seconds:g} s"
        members = family.members()
        if len(members) > limits.processes:
            return f"started more than {limits.processes} processes"
        if sum(map(_own_memory, members)) > 2 * limits.memory:
            return f"used more than {in_units(2 * limits.memory)} of memory"


class _Family:
    """A command's descendants, even those that leave its session and clear their environment.

    All inherit a random value of a limit that only real-time processes feel, and are known by it.
    """

    def __init__(self) -> None:
        self._mark = (1 << 50) + secrets.randbits(50)
        self._prlimit = shutil.which("prlimit", path=os.defpath)

    def launcher(self, limits: Limits, is_sandboxed: bool) -> list[str]:
        if not self._prlimit:
            return []
        wanted = {"data": limits.memory, "fsize": limits.file, "core": 0}
        if is_sandboxed:
            # The kernel counts threads too, and outside a sandbox all of the user's.
            wanted["nproc"] = 8 * limits.processes
        options = [f"--{name}={_within_own_limit(name, value)}" for name, value in wanted.items()]
        return [self._prlimit, *options, f"--rttime={self._mark}:", "--"]

    def members(self) -> list[psutil.Process]:
        found: list[psutil.Process] = []
        if sys.platform == "linux" and self._prlimit:
            for pid in psutil.pids():
                with contextlib.suppress(OSError, psutil.Error):
                    if resource.prlimit(pid, resource.RLIMIT_RTTIME)[0] == self._mark:
                        found.append(psutil.Process(pid))
        return found

    def kill(self) -> None:
        killed: set[psutil.Process] = set()
        # Again and again, since one may fork between the listing and the signal.
        for _ in range(_SWEEPS):
            alive = set(self.members()) - killed
            if not alive:
                return
            for member in alive:
                with contextlib.suppress(psutil.Error):
                    member.kill()
            killed |= alive


def _within_own_limit(name: str, value: int) -> int:
    if sys.platform == "linux":
        _, hard = resource.getrlimit(getattr(resource, f"RLIMIT_{name.upper()}"))
        if hard != resource.RLIM_INFINITY:
            return min(value, hard)
    return value


def _own_memory(member: psutil.Process) -> int:
    try:
        memory = member.memory_info()
    except psutil.Error:
        return 0
    return memory.rss - getattr(memory, "shared", 0)


def _ends(log: IO[bytes]) -> str:
    log.seek(0)
    if os.fstat(log.fileno()).st_size <= _KEPT_OUTPUT:
        return log.read(_KEPT_OUTPUT).decode(errors="replace")
    half = _KEPT_OUTPUT // 2
    start = log.read(half)
    log.seek(-half, os.SEEK_END)
    return (start + b"\n[...]\n" + log.read(half)).decode(errors="replace")
