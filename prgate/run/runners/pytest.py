import json
from dataclasses import dataclass, replace

from prgate.code.files import is_test_code
from prgate.model.errors import PrgateError
from prgate.model.wording import code
from prgate.run.copy import Copy
from prgate.run.faults import RAISE_THE_LIMIT, OverrunError, ending, is_late
from prgate.run.report import Case, Report, Selection, State
from prgate.run.workspace import Workspace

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
    state: State = State.RAISED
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


def run(workspace: Workspace, copy: Copy, selection: Selection) -> Report:
    done = copy.run(["python", "-m", "pytest", *write_plan(workspace, copy, selection)], workspace.settings.directory)
    cases: dict[str, Case] = {}
    unloadable: dict[str, str] = {}
    running = finish = None
    for event in copy.events(_Event):
        detail = copy.relative(event.detail)
        if event.event == "start":
            path, _, name = event.id.partition("::")
            running = Case(path, name, State.RAISED, line=event.line)
        elif event.event == "outcome" and running and not (running.id in cases and cases[running.id].failed):
            cases[running.id] = replace(running, state=event.state, detail=detail, seconds=event.seconds)
        elif event.event == "end":
            running = None
        elif event.event == "unloadable":
            unloadable[event.path] = ending(detail)
        elif event.event == "hang":
            raise PrgateError(f"{code(event.id)} did not finish in {event.seconds:g} s ({RAISE_THE_LIMIT})")
        elif event.event == "finish":
            finish = event
    if done.exceeded:
        overrun = f"pytest {done.exceeded}" + (f", while running {code(running.id)}" if running else "")
        if not selection.seconds or not is_late(overrun):
            raise OverrunError(overrun)
        is_stuck = bool(running) and sum(case.seconds for case in cases.values()) < _STUCK_SHARE * selection.seconds
        return Report(cases, unloadable, None, overrun, running.path if running else None, is_stuck)
    refuse_strays(finish.detail if finish else "")
    if running:
        cases[running.id] = replace(running, detail=f"pytest stopped here, with status {done.status}")
    is_whole = finish and finish.status in _ORDERLY_ENDINGS
    return Report(cases, unloadable, None if is_whole else ending(done.output) or f"pytest exits with {done.status}")
