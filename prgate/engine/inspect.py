"""Runs the static and dynamic checks. Knows nothing of GitHub, severities or waivers."""

import contextlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prgate import engine
from prgate.checks import all_checks
from prgate.engine.map.outline import OUTLINE
from prgate.engine.running import Inspection, inspecting_checks, next_to_run, run_checks
from prgate.engine.session import current_session
from prgate.model.change import Change
from prgate.model.check import Check, CheckContext, Execution
from prgate.model.errors import PrgateError
from prgate.model.finding import Outcome, Result, Stage, not_applicable, not_requested
from prgate.model.policy import Policy
from prgate.policy.document import nearest

Progress = Callable[[int, int, str], None]
"""Told how many checks are done, out of how many, and which is awaited."""

_NEED_OUTLINE = frozenset((OUTLINE.id, "claims", "rationale", "evidence"))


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
    checks = [check for check in inspecting_checks() if check is not OUTLINE]
    results: dict[str, Result] = {}
    for check in checks:
        if skipped := reason_to_skip(check, policy, options.only):
            results[check.id] = skipped
        elif check.stage is Stage.DYNAMIC and not options.execution:
            results[check.id] = not_requested("needs --run-tests")
    if options.map and (options.only is None or not _NEED_OUTLINE.isdisjoint(options.only)):
        checks.append(OUTLINE)
    inspection = Inspection(change, policy, options.cache, options.execution)
    results |= _run([check for check in checks if check.id not in results], inspection, options.progress)
    return tuple(Outcome(check.id, check.stage, results[check.id]) for check in checks)


def refuse_unknown(ids: Collection[str]) -> None:
    known = [check.id for check in (*all_checks(), OUTLINE)]
    for id in ids:
        if id not in known:
            raise PrgateError(f"unknown check {id!r}{nearest(id, known)}")


def _run(checks: Sequence[Check[CheckContext]], inspection: Inspection, progress: Progress | None) -> dict[str, Result]:
    results: dict[str, Result] = {}

    def report_progress() -> None:
        if progress and (waiting := [check for check in checks if check.id not in results]):
            progress(len(results), len(checks), next_to_run(waiting)[0].id)

    run = current_session().run_checks if engine.uses_workers else run_checks
    report_progress()
    with contextlib.closing(run(checks, inspection)) as outcomes:
        for outcome in outcomes:
            results[outcome.check] = outcome.result
            report_progress()
    return results
