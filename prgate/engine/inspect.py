"""Runs the static and dynamic checks. Knows nothing of GitHub, severities or waivers."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from prgate.checks import all_checks
from prgate.engine import result_cache
from prgate.engine.attempt import Attempt
from prgate.engine.redaction import redacted
from prgate.model.change import Change
from prgate.model.check import Check, CheckContext, Execution, Shared
from prgate.model.errors import PrgateError
from prgate.model.finding import Outcome, Result, Stage, Status, not_applicable, not_requested
from prgate.model.policy import Policy
from prgate.policy.document import nearest
from prgate.system.process import CancelScope

Progress = Callable[[int, int, str], None]
"""Told how many checks are done, out of how many, and which is awaited."""


@dataclass(frozen=True)
class Options:
    only: Collection[str] | None = None
    cache: bool = True
    execution: Execution | None = None
    progress: Progress | None = None
    map: bool = True
    """Whether to outline the change for its reviewer."""
    diff: bool = False
    """Whether the verdict carries the changed lines, for a page that shows them."""

    def with_description(self, description: str | None) -> "Options":
        return replace(self, execution=self.execution and replace(self.execution, description=description))


def reason_to_skip(check: Check[Any], policy: Policy, only: Collection[str] | None) -> Result | None:
    if only is not None and check.id not in only:
        return not_requested("left out by --only")
    if not policy.enforcements(check.id):
        return not_applicable("no requirement in force uses it")
    return None


def inspect(change: Change, policy: Policy, options: Options | None = None) -> tuple[Outcome, ...]:
    options = options or Options()
    refuse_unknown(options.only or ())
    checks = [check for check in all_checks() if check.stage is not Stage.REVIEW]
    results: dict[str, Result] = {}
    for check in checks:
        if skipped := reason_to_skip(check, policy, options.only):
            results[check.id] = skipped
        elif check.stage is Stage.DYNAMIC and not options.execution:
            results[check.id] = not_requested("needs --run-tests")
    results |= _run([check for check in checks if check.id not in results], change, policy, options)
    return tuple(Outcome(check.id, check.stage, results[check.id]) for check in checks)


def refuse_unknown(ids: Collection[str]) -> None:
    known = [check.id for check in all_checks()]
    for id in ids:
        if id not in known:
            raise PrgateError(f"unknown check {id!r}{nearest(id, known)}")


def _run(checks: Sequence[Check[CheckContext]], change: Change, policy: Policy, options: Options) -> dict[str, Result]:
    """Static checks run side by side. Dynamic ones take turns, so that they do not slow each other into time-outs."""
    shared, cancel_scope = Shared(), CancelScope()

    def start(check: Check[CheckContext]) -> Attempt:
        execution = options.execution if check.stage is Stage.DYNAMIC else None
        context = CheckContext(change, policy, policy.enforcements(check.id), shared, execution)
        return Attempt(partial(_observe, check, context, options.cache and check.cacheable(policy)), check.seconds)

    results: dict[str, Result] = {}
    try:
        with cancel_scope.held():
            running = {check.id: start(check) for check in checks if check.stage is Stage.STATIC}
            for check in checks:
                if options.progress:
                    options.progress(len(results), len(checks), check.id)
                results[check.id] = (running.get(check.id) or start(check)).result()
    finally:
        cancel_scope.cancel()
        shared.close()
    return results


def _observe(check: Check[CheckContext], context: CheckContext, use_cache: bool) -> Result:
    if use_cache and (recalled := result_cache.recall(check.id, context)):
        return recalled
    try:
        result = check.run(context)
    except PrgateError as error:
        result = Result(status=Status.ERROR, reason=str(error))
    result = redacted(result, context)
    if use_cache:
        result_cache.remember(check.id, context, result)
    return result
