import json
from dataclasses import dataclass, replace

from prgate.code.files import is_test_code
from prgate.model.errors import PrgateError
from prgate.model.wording import code
from prgate.run.copy import Copy
from prgate.run.coverage import Coverage, ask_for, read_coverage
from prgate.run.faults import RAISE_THE_LIMIT, OverrunError, ending, is_late
from prgate.run.report import CaseResult, CaseState, Report, Selection
from prgate.run.workspace import Workspace
from prgate.system.confinement import Finished

# All passed, some failed, and none was selected.
_ORDERLY_ENDINGS = (0, 1, 5)
# One test may take a tenth of the run's limit, or this if it is more.
_HANG_SECONDS = 60
# If the tests that finished took less than this share of a budget, the one that did not is taken to hang.
_STUCK_SHARE = 0.02


@dataclass(frozen=True)
class _Event:
    event: str
    id: str = ""
    path: str = ""
    state: CaseState = CaseState.RAISED
    detail: str = ""
    line: int | None = None
    seconds: float = 0
    status: int = 0


def write_plan(workspace: Workspace, copy: Copy, selection: Selection, **more: object) -> list[str]:
    """Tells the plugin what to run, and returns pytest's arguments."""
    arguments = ["-p", "prgate_guest.reporting", "-q", *workspace.settings.arguments]
    arguments += [f"--ignore={copy.seen / path}" for path in (*workspace.settings.nested, *selection.without)]
    plan = {
        "arguments": arguments,
        "copy": str(copy.seen),
        "report": str(copy.out / "report"),
        "files": selection.files,
        "ids": selection.ids,
        "only_lists": selection.only_lists,
        "test_seconds": selection.test_seconds,
        "hang_seconds": max(_HANG_SECONDS, workspace.settings.seconds / 10),
        "stand_in_for": selection.borrowed,
        "changed": [path for path in workspace.change.paths if path.endswith(".py") and not is_test_code(path)],
        **more,
    }
    (copy.out / "plan").write_text(json.dumps(plan))
    copy.env["PRGATE_PLAN"] = str(copy.out / "plan")
    return arguments


def refuse_strays(strays: str) -> None:
    if strays:
        raise PrgateError(f"the tests did not run the code under review: they imported {strays[:300]}")


def _start(workspace: Workspace, copy: Copy, selection: Selection) -> Finished:
    arguments = write_plan(workspace, copy, selection)
    if selection.only_lists:
        arguments += ["--collect-only", "-qq", "--assert=plain"]
    if selection.covered:
        ask_for(copy, selection.covered)
        arguments += ["-p", "prgate_guest.covering"]
    return copy.run(["python", "-m", "pytest", *arguments], workspace.settings.directory)


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    done = _start(workspace, copy, selection)
    cases: dict[str, CaseResult] = {}
    unloadable: dict[str, str] = {}
    events = list(copy.events(_Event))
    running, finish = None, next((event for event in events if event.event == "finish"), None)
    for event in events:
        detail = copy.relative(event.detail)
        path, _, name = event.id.partition("::")
        if event.event == "listed":
            cases[event.id] = CaseResult(path, name, CaseState.SKIPPED)
        elif event.event == "start":
            running = CaseResult(path, name, CaseState.RAISED, line=event.line)
        elif event.event == "outcome" and running and not (running.id in cases and cases[running.id].failed):
            cases[running.id] = replace(running, state=event.state, detail=detail, seconds=event.seconds)
        elif event.event == "end":
            running = None
        elif event.event == "unloadable":
            unloadable[event.path] = ending(detail)
        elif event.event == "hang":
            raise PrgateError(f"{code(event.id)} did not finish in {event.seconds:g} s ({RAISE_THE_LIMIT})")
    if done.exceeded:
        overrun = f"pytest {done.exceeded}" + (f", while running {code(running.id)}" if running else "")
        if not selection.seconds or not is_late(overrun):
            raise OverrunError(overrun)
        is_stuck = bool(running) and sum(case.seconds for case in cases.values()) < _STUCK_SHARE * selection.seconds
        return Report(cases, unloadable, None, overrun, running.path if running else None, is_stuck)
    refuse_strays(finish.detail if finish else "")
    if running:
        cases[running.id] = replace(running, detail=f"pytest stopped here, with status {done.status}")
    if not finish or finish.status not in _ORDERLY_ENDINGS:
        return Report(cases, unloadable, ending(done.output) or f"pytest exits with {done.status}")
    passed = {id for id, case in cases.items() if case.passed}
    return Report(cases, unloadable, coverage=read_coverage(copy, passed) if selection.covered else Coverage())
