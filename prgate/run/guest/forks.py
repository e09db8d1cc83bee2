"""Runs collected tests in a fork of pytest, which has already imported everything."""

from __future__ import annotations

import contextlib
import json
import os
import select
import signal
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import pytest

assert sys.platform != "win32"

_PATIENCE = 10


class OutOfTimeError(Exception):
    pass


class Forks:
    """A pytest plugin, whose hooks act only in a fork."""

    def __init__(self) -> None:
        self._pipe = -1
        self._has_failed = False
        self._stops_at_failure = False

    def timed(self, items: list[Any], deadline: float, before: Callable[[Any], object]) -> dict[int, float | None]:
        """How long each test took, by position; None if it did not pass. Lacks those that there was no time for."""
        times: dict[int, float | None] = {}
        with contextlib.suppress(OutOfTimeError):
            for index, seconds in self._run(items, deadline, before, None):
                times[index] = seconds
        return times

    def first_failure(self, items: list[Any], deadline: float, slowest: float, before: Callable[[], object]) -> Any:
        """The test that fails, crashes or hangs; None if all pass."""
        passed = list(self._run(items, deadline, lambda item: item is items[0] and before(), slowest))
        return items[len(passed)] if len(passed) < len(items) else None

    def _run(
        self, items: list[Any], deadline: float, before: Callable[[Any], object], slowest: float | None
    ) -> Iterator[tuple[int, float | None]]:
        reading, self._pipe = os.pipe()
        child = os.fork()
        if child == 0:
            try:
                os.setpgid(0, 0)
                self._test(items, before, slowest)
            finally:
                os._exit(0)
        os.close(self._pipe)
        try:
            yield from self._listen(reading, len(items), deadline, slowest)
        finally:
            # With the servers and such that its fixtures had no chance to stop.
            for kill in (os.killpg, os.kill):
                with contextlib.suppress(OSError):
                    kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            os.close(reading)

    @staticmethod
    def _listen(pipe: int, count: int, deadline: float, slowest: float | None) -> Iterator[tuple[int, float | None]]:
        unread = b""
        while count:
            left = deadline - time.monotonic()
            patience = left if slowest is None else _PATIENCE * (1 + slowest)
            if left <= 0 or not select.select([pipe], [], [], min(left, patience))[0]:
                if left <= patience:
                    raise OutOfTimeError
                return
            more = os.read(pipe, 65536)
            *lines, unread = (unread + more).split(b"\n")
            for line in lines:
                if not line:
                    return
                count -= 1
                yield json.loads(line)
            if not more:
                return

    def _test(self, items: list[Any], before: Callable[[Any], object], slowest: float | None) -> None:
        self._stops_at_failure = slowest is not None
        for index, item in enumerate(items):
            before(item)
            if slowest is not None:
                # Processor time, which ends an endless loop early and is not used up by a busy machine.
                signal.setitimer(signal.ITIMER_PROF, 1 + _PATIENCE * slowest)
            self._has_failed, started = False, time.monotonic()
            following = items[index + 1] if index + 1 < len(items) else None
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            seconds = None if self._has_failed else time.monotonic() - started
            os.write(self._pipe, json.dumps([index, seconds]).encode() + b"\n")

    def _fail(self) -> None:
        self._has_failed = True
        if self._stops_at_failure:
            os.write(self._pipe, b"\n")
            os._exit(0)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> None:
        """Before pytest formats the failure, which can take longer than the test."""
        if call.excinfo:
            self._fail()

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed or report.skipped:
            self._fail()
