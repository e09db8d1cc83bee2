"""Runs static and dynamic checks in this process."""

import contextlib
import contextvars
import gc
import queue
import threading
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

from prgate.checks import all_checks
from prgate.engine import result_cache
from prgate.engine.attempt import attempt
from prgate.engine.map.outline import OUTLINE
from prgate.engine.redaction import redacted
from prgate.model.change import Change
from prgate.model.check import Check, CheckContext, Execution, Shared
from prgate.model.errors import PrgateError
from prgate.model.finding import Outcome, Result, Stage, Status
from prgate.model.policy import Policy
from prgate.system.process import CancelScope, stop_if_cancelled

_CANCELLATION_POLL_SECONDS = 0.1
_NEW_OBJECTS_PER_COLLECTION = 2_000_000


@dataclass(frozen=True)
class Inspection:
    """What checks are run on."""

    change: Change
    policy: Policy
    cache: bool
    execution: Execution | None


def inspecting_checks() -> list[Check[CheckContext]]:
    """The outline judges nothing, but it reads the code, and so is run, cached and bounded like a check."""
    return [*(check for check in all_checks() if check.stage is not Stage.REVIEW), OUTLINE]


def next_to_run(waiting: Sequence[Check[CheckContext]]) -> Sequence[Check[CheckContext]]:
    """Static checks run side by side. Dynamic ones take turns, so that they do not slow each other into time-outs."""
    static = [check for check in waiting if check.stage is Stage.STATIC]
    return static or sorted(waiting, key=lambda check: not check.runs_first)[:1]


def run_checks(checks: Sequence[Check[CheckContext]], inspection: Inspection) -> Generator[Outcome, None, None]:
    """Each outcome as soon as it is known."""
    shared, cancel_scope = Shared(), CancelScope()
    finished: queue.SimpleQueue[Outcome] = queue.SimpleQueue()

    def run(check: Check[CheckContext]) -> None:
        with cancel_scope.held():
            finished.put(Outcome(check.id, check.stage, attempt(partial(_observe, check, inspection, shared))))

    # Before Python 3.11.8, a collection inside `ast.parse` can let another thread in, and the parse then crashes.
    # So only this thread collects, and seldom, since syntax trees are large and last.
    gc.disable()
    try:
        while running := next_to_run(checks):
            for check in running:
                threading.Thread(target=contextvars.copy_context().run, args=(run, check), daemon=True).start()
            for _ in running:
                yield _next(finished)
            checks = [check for check in checks if check not in running]
    finally:
        gc.enable()
        cancel_scope.cancel()
        shared.close()


def _next(finished: queue.SimpleQueue[Outcome]) -> Outcome:
    while True:
        stop_if_cancelled()
        if gc.get_count()[0] > _NEW_OBJECTS_PER_COLLECTION:
            gc.collect()
        with contextlib.suppress(queue.Empty):
            return finished.get(timeout=_CANCELLATION_POLL_SECONDS)


def _observe(check: Check[CheckContext], inspection: Inspection, shared: Shared) -> Result:
    policy = inspection.policy
    execution = inspection.execution if check.stage is Stage.DYNAMIC else None
    context = CheckContext(inspection.change, policy, policy.enforcements(check.id), shared, execution)
    use_cache = inspection.cache and check.cacheable(policy)
    if use_cache and (recalled := result_cache.recall(check.id, context)):
        return recalled
    try:
        result = _run_dynamic(check, context) if execution else check.run(context)
    except PrgateError as error:
        result = Result(status=Status.ERROR, reason=str(error))
    result = redacted(result, context)
    if use_cache:
        result_cache.remember(check.id, context, result)
    return result


def _run_dynamic(check: Check[CheckContext], context: CheckContext) -> Result:
    # Imported here so that a static run does not pay for it.
    from prgate.run.projects import run_for_each_project

    return run_for_each_project(check, context)
