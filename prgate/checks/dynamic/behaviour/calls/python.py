"""Has calls recorded and made inside pytest."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from prgate.checks.dynamic.behaviour.calls.records import CallEvent, PlannedCall, Rounds
from prgate.checks.dynamic.behaviour.calls.targets import Callee, watched
from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.faults import ending
from prgate.run.installation import Side
from prgate.run.report import Selection
from prgate.run.runners.pytest import refuse_strays, write_plan
from prgate.run.workspace import Workspace

# With no files, pytest would collect them all.
_NO_FILES = ("no tests",)
_SURVEY = Rounds((), cpu_seconds=1)


class PythonCaller:
    def __init__(self, workspace: Workspace, targets: Sequence[Callee]) -> None:
        self._workspace = workspace
        self._numbers = {target: number for number, target in enumerate(targets)}

    def survey(self, copy: Copy, files: Sequence[str], first: Sequence[str], seconds: float) -> list[CallEvent]:
        groups: dict[object, list[int]] = defaultdict(list)
        for target, number in self._numbers.items():
            for cause in filter(lambda cause: cause.old and cause.new, target.causes):
                groups[cause].append(number)
        plan = {"is_survey": True, "first": first, "groups": list(groups.values())}
        events, output = self._run(copy, "base", Selection(tuple(files) or _NO_FILES), _SURVEY, seconds, **plan)
        if not any(event.event == "tests" for event in events):
            fault = self._workspace.environment_fault(output) or ending(output, lines=1)
            raise PrgateError(f"the base's tests cannot run: {fault}")
        return events

    def make(
        self, copy: Copy, side: Side, calls: Sequence[PlannedCall], rounds: Rounds, seconds: float
    ) -> list[CallEvent]:
        sites: dict[str, dict[str, Any]] = {}
        alone: dict[int, dict[str, object]] = defaultdict(dict)
        for call in calls:
            number = self._numbers[call.target]
            if not call.site or not call.needs_test:
                alone[number][call.id] = call.as_json()
                continue
            site = sites.setdefault(call.site.id, {"test": call.site.test, "function": number, "calls": {}})
            if call.is_recorded:
                site["with_own"] = True
            else:
                site["calls"][call.id] = call.as_json()
        tests = sorted({site["test"] for site in sites.values()})
        files = tuple({test.partition("::")[0]: None for test in tests})
        selection = Selection(files or _NO_FILES, tuple(tests))
        return self._run(copy, side, selection, rounds, seconds, is_survey=False, sites=sites, alone=alone)[0]

    def _run(
        self, copy: Copy, side: Side, selection: Selection, rounds: Rounds, seconds: float, **plan: object
    ) -> tuple[list[CallEvent], str]:
        plan |= {"watched": watched(self._numbers, side), "seconds": seconds, "may_call": self._workspace.is_sandboxed}
        plan |= {"seeds": rounds.seeds, "cpu_seconds": rounds.cpu_seconds, "one_by_one": rounds.is_one_by_one}
        arguments = write_plan(self._workspace, copy, selection, **plan)
        # Nobody reads these tests' failures, and rewriting their assertions takes longer than running them.
        command = ["python", "-m", "pytest", *arguments, "--assert=plain", "-p", "prgate_guest.calls.plugin"]
        done = copy.run(command, self._workspace.settings.directory, 2 * seconds + 60)
        events = list(copy.events(CallEvent))
        refuse_strays("".join(event.detail for event in events if event.event == "finish"))
        return events, done.exceeded or done.output
