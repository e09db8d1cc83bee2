"""Runs one check so that whatever goes wrong is that check's error alone."""

import contextvars
import os
import threading
import time
import traceback
from collections.abc import Callable

from prgate.engine.redaction import redacted_text
from prgate.model.errors import PrgateError
from prgate.model.finding import Result, Status
from prgate.system.process import CancelScope, stop_if_cancelled

_CANCELLATION_POLL = 0.1


def attempt(work: Callable[[], Result]) -> Result:
    try:
        return work()
    except PrgateError as error:
        return Result(status=Status.ERROR, reason=redacted_text(str(error)))
    except (KeyboardInterrupt, SystemExit):
        raise
    # Not Exception: a panic in a Rust extension is not one.
    except BaseException as error:
        if os.environ.get("PRGATE_DEBUG"):
            traceback.print_exc()
        said = redacted_text(str(error))[:300]
        return Result(status=Status.ERROR, reason=f"crashed with {type(error).__name__}: {said}")


class Attempt:
    """A check on a thread of its own, which is abandoned, and its programs killed, when time runs out."""

    def __init__(self, work: Callable[[], Result], seconds: float) -> None:
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._cancel_scope = CancelScope()
        self._result = Result(status=Status.ERROR, reason="stopped without a result")
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=(self._run, work), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        with self._cancel_scope.held():
            self._result = attempt(work)

    def result(self) -> Result:
        while self._thread.is_alive():
            stop_if_cancelled()
            if time.monotonic() > self._deadline:
                self._cancel_scope.cancel()
                return Result(status=Status.ERROR, reason=f"did not finish in {self._seconds:g} s")
            self._thread.join(_CANCELLATION_POLL)
        return self._result
