"""A Python process that answers requests, and that its host can measure and kill whatever it is doing."""

import contextlib
import importlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, NoReturn

import psutil

from prgate.model.errors import PrgateError
from prgate.system.copies import remove
from prgate.system.process import CancelScope, ending, kill_tree

Handler = Callable[[Any], Iterable[object]]
"""A module's function that gives the answers to one request. Both must pickle."""

_STDIN, _STDOUT, _STDERR = range(3)
_OUT_OF_MEMORY = 71
_CLEAN_UP_SECONDS = 2.0
_START = "import sys; sys.path[:] = sys.argv[4:]; from prgate.system.worker import main; main(*sys.argv[1:4])"


class WorkerError(PrgateError):
    """The worker can answer no more. The message follows a subject: "was killed"."""


class WorkerProcess:
    def __init__(self, handler: Handler) -> None:
        # The worker's temporary files go here, so that none is left when it is killed.
        self._folder = Path(tempfile.mkdtemp(prefix="prgate-"))
        self._process, self._requests, answers = _start(handler, self._folder)
        self._answers: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, args=(answers,), daemon=True)
        self._listener.start()

    @property
    def is_alive(self) -> bool:
        return self._listener.is_alive()

    def send(self, request: object) -> None:
        # If the worker has died, `receive` says how.
        with contextlib.suppress(OSError):
            _write(request, self._requests)

    def receive(self, seconds: float) -> Any:
        """The next answer, or None if there is none yet."""
        try:
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            return None
        if answer is EOFError:
            status = self._process.wait() or 0
            raise WorkerError("ran out of memory" if status == _OUT_OF_MEMORY else ending(status))
        return answer

    def memory(self, *, with_programs: bool) -> int:
        """Resident bytes."""
        total = 0
        for process in [self._process, *(self._programs() if with_programs else [])]:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def stop(self) -> None:
        """Gives the worker a moment to end its programs, and then kills whatever is left."""
        with contextlib.suppress(OSError):
            self._requests.close()
        self._listener.join(_CLEAN_UP_SECONDS)
        if self.is_alive:
            self.kill()
        self._process.wait()
        self._listener.join(_CLEAN_UP_SECONDS)
        remove(self._folder)

    def kill(self) -> None:
        kill_tree(self._process)

    def _programs(self) -> list[psutil.Process]:
        try:
            return self._process.children(recursive=True)
        except psutil.Error:
            return []

    def _listen(self, answers: IO[bytes]) -> None:
        try:
            with answers, contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._answers.put(pickle.load(answers))
        finally:
            self._answers.put(EOFError)


def _write(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _start(handler: Handler, folder: Path) -> tuple[psutil.Process, IO[bytes], IO[bytes]]:
    """A fork spares a short run from importing everything twice, but is safe only where no other thread runs."""
    try:
        if sys.platform == "linux" and threading.active_count() == 1:
            return _fork(handler, folder)
        # Either flag keeps the current folder, which may hold the code under review, off the import path.
        flag = "-I" if sys.flags.isolated else "-P"
        command = [sys.executable, flag, "-c", _START, handler.__module__, handler.__name__, str(folder), *sys.path]
        process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    except OSError as error:
        remove(folder)
        raise PrgateError(f"cannot start a process for the checks: {error.strerror}") from error
    assert process.stdin
    assert process.stdout
    return process, process.stdin, process.stdout


if sys.platform == "linux":

    def _fork(handler: Handler, folder: Path) -> tuple[psutil.Process, IO[bytes], IO[bytes]]:
        (requests_out, requests_in), (answers_out, answers_in) = os.pipe(), os.pipe()
        if pid := os.fork():
            os.close(requests_out)
            os.close(answers_in)
            return psutil.Process(pid), os.fdopen(requests_in, "wb"), os.fdopen(answers_out, "rb")
        try:
            os.setsid()
            os.close(requests_in)
            os.close(answers_out)
            _serve(handler, folder, requests_out, answers_in)
        finally:
            os._exit(1)


def main(module: str, function: str, folder: str) -> NoReturn:
    # Its host decides when it stops. Windows sends Ctrl-C to both.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _serve(getattr(importlib.import_module(module), function), Path(folder), os.dup(_STDIN), os.dup(_STDOUT))


def _serve(handler: Handler, folder: Path, requests_descriptor: int, answers_descriptor: int) -> NoReturn:
    """Until the host closes the pipe, or dies."""
    _detach(folder)
    requests, answers = os.fdopen(requests_descriptor, "rb"), os.fdopen(answers_descriptor, "wb")
    cancel_scope, working, status = CancelScope(), None, 0
    try:
        while requests.peek(1):
            arguments = (handler, pickle.load(requests), answers, cancel_scope)
            working = threading.Thread(target=_answer, args=arguments)
            working.start()
    except BaseException as error:
        status = _status_after(error)
    cancel_scope.cancel()
    if working and working.is_alive():
        working.join(_CLEAN_UP_SECONDS / 2)
    remove(folder)
    os._exit(status)


def _detach(folder: Path) -> None:
    tempfile.tempdir = str(folder)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, _STDIN)
    os.dup2(nowhere, _STDOUT)
    if not os.environ.get("PRGATE_DEBUG"):
        os.dup2(nowhere, _STDERR)
    # When the machine or the container runs out of memory first, Linux then kills the worker and spares its host.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _answer(handler: Handler, request: object, answers: IO[bytes], cancel_scope: CancelScope) -> None:
    try:
        with cancel_scope.held():
            for answer in handler(request):
                _write(answer, answers)
    except BaseException as error:
        if not cancel_scope.cancelled:
            cancel_scope.cancel()
            os._exit(_status_after(error))


def _status_after(error: BaseException) -> int:
    if isinstance(error, MemoryError):
        return _OUT_OF_MEMORY
    traceback.print_exception(error)
    return 1
