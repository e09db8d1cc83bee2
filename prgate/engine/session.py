"""Runs checks in worker processes, which are watched from outside and stay warm from one inspection to the next."""

import atexit
import contextlib
import faulthandler
import os
import re
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import cache

from prgate.engine.attempt import OUT_OF_MEMORY
from prgate.engine.running import Inspection, inspecting_checks, next_to_run, run_checks
from prgate.model import limits
from prgate.model.check import Check, CheckContext
from prgate.model.errors import PrgateError
from prgate.model.finding import Outcome, Result, Stage, Status
from prgate.system.git.handover import packed, unpacked
from prgate.system.process import stop_if_cancelled
from prgate.system.text import in_units
from prgate.system.worker import WorkerError, WorkerProcess

Checks = Sequence[Check[CheckContext]]

_MEMORY_VARIABLE = "PRGATE_INSPECTION_MEGABYTES"
_WATCH_SECONDS = 0.25
_DONE = "done"


class Session:
    """Several threads may inspect at once, each in a worker of its own."""

    def __init__(self, memory: int) -> None:
        self.memory = memory
        self._idle: deque[WorkerProcess] = deque()

    def run_checks(self, checks: Checks, inspection: Inspection) -> Generator[Outcome, None, None]:
        """One outcome for each check, whatever becomes of the worker.

        When a worker is lost, each unfinished check is tried alone in what is left of its time. So only the check
        that is to blame ends as an error.
        """
        # Without what the change has cached, which the worker can work out for itself.
        request = packed(replace(inspection, change=replace(inspection.change)))
        deadlines: dict[str, float] = {}
        batches = deque([checks])
        while batches:
            batch = batches.popleft()
            progress = _Progress(batch, deadlines)
            try:
                if progress.waiting and not progress.overdue():
                    yield from self._run(progress, request)
                    continue
                problem = ""
            except WorkerError as error:
                problem = str(error)
            for check in progress.waiting:
                if check in progress.overdue():
                    yield _error(check, f"did not finish in {check.seconds:g} s")
                elif len(batch) == 1:
                    yield _error(check, problem)
                else:
                    batches.append([check])

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def _run(self, progress: "_Progress", request: bytes) -> Iterator[Outcome]:
        with self._worker() as worker:
            worker.send(([check.id for check in progress.waiting], request))
            watched_at = time.monotonic()
            while (answer := worker.receive(_WATCH_SECONDS)) != _DONE:
                if answer:
                    progress.finish(answer.check)
                    yield answer
                if time.monotonic() - watched_at >= _WATCH_SECONDS:
                    self._watch(worker, progress)
                    watched_at = time.monotonic()

    def _watch(self, worker: WorkerProcess, progress: "_Progress") -> None:
        stop_if_cancelled()
        if progress.overdue():
            raise WorkerError("ran out of time")
        # The programs of a dynamic check are the change's own, and have their own limits.
        is_static = any(check.stage is Stage.STATIC for check in progress.waiting)
        if worker.memory(with_programs=is_static) > self.memory:
            worker.kill()
            raise WorkerError(f"needed more than {in_units(self.memory)} of memory, which {_MEMORY_VARIABLE} sets")

    @contextlib.contextmanager
    def _worker(self) -> Iterator[WorkerProcess]:
        worker = self._idle_worker() or WorkerProcess(_answer)
        try:
            yield worker
        except BaseException:
            worker.stop()
            raise
        # What a worker keeps warm must leave room for the next inspection.
        if worker.memory(with_programs=False) > self.memory // 2:
            worker.stop()
        else:
            self._idle.append(worker)

    def _idle_worker(self) -> WorkerProcess | None:
        """The one used last, which is the warmest."""
        with contextlib.suppress(IndexError):
            while not (worker := self._idle.pop()).is_alive:
                worker.stop()
            return worker
        return None


class _Progress:
    """Which checks a worker has yet to finish. A check's time runs from its first start."""

    def __init__(self, checks: Checks, deadlines: dict[str, float]) -> None:
        self.waiting = checks
        self._deadlines = deadlines
        self._start_clocks()

    def finish(self, id: str) -> None:
        self.waiting = [check for check in self.waiting if check.id != id]
        self._start_clocks()

    def overdue(self) -> Checks:
        return [check for check in next_to_run(self.waiting) if time.monotonic() > self._deadlines[check.id]]

    def _start_clocks(self) -> None:
        for check in next_to_run(self.waiting):
            self._deadlines.setdefault(check.id, time.monotonic() + check.seconds)


@cache
def current_session() -> Session:
    """The one session of this process."""
    given = os.environ.get(_MEMORY_VARIABLE, "").strip()
    if given and not re.fullmatch(r"[1-9][0-9]{0,8}", given):
        raise PrgateError(f"{_MEMORY_VARIABLE} must be a whole number above 0, not {given[:30]!r}")
    session = Session(int(given) * limits.MEGABYTE if given else limits.INSPECTION_BYTES)
    atexit.register(session.close)
    return session


def _error(check: Check[CheckContext], reason: str) -> Outcome:
    return Outcome(check.id, check.stage, Result(status=Status.ERROR, reason=reason))


def _answer(request: tuple[list[str], bytes]) -> Iterator[Outcome | str]:
    """The worker's side."""
    ids, data = request
    known = {check.id: check for check in inspecting_checks()}
    checks = [known[id] for id in ids]
    # If the host dies while a check holds the interpreter's lock, only this watchdog can still end the worker.
    faulthandler.dump_traceback_later(limits.CHECK_SECONDS + sum(check.seconds for check in checks), exit=True, file=2)
    with unpacked(data) as inspection, contextlib.closing(run_checks(checks, inspection)) as outcomes:
        for outcome in outcomes:
            # Whichever check asks for memory next is refused, so this one may not be to blame.
            if outcome.result == OUT_OF_MEMORY:
                raise MemoryError
            yield outcome
    faulthandler.cancel_dump_traceback_later()
    yield _DONE
