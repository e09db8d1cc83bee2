import json
from dataclasses import dataclass, replace

from prgate.code.files import is_test_code
from prgate.model.errors import PrgateError
from prgate.model.wording import code
from prgate.run.copy import Copy
from prgate.run.faults import ending
from prgate.run.report import Case, Report, Selection, State
from prgate.run.workspace import Workspace

# All passed, some failed, and none was selected.
_ORDERLY_ENDINGS = (0, 1, 5)
# One test may take a tenth of the run's limit, or this if it is more.
_HANG_SECONDS = 60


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
            remedy = "if it is only slow, raise `seconds` under the policy's `tests`"
            raise PrgateError(f"{code(event.id)} did not finish in {event.seconds:g} s ({remedy})")
        elif event.event == "finish":
            finish = event
    if done.exceeded:
        raise PrgateError(f"pytest {done.exceeded}" + (f", while running {code(running.id)}" if running else ""))
    refuse_strays(finish.detail if finish else "")
    if running:
        cases[running.id] = replace(running, detail=f"pytest stopped here, with status {done.status}")
    is_whole = finish and finish.status in _ORDERLY_ENDINGS
    return Report(cases, unloadable, None if is_whole else ending(done.output) or f"pytest exits with {done.status}")
