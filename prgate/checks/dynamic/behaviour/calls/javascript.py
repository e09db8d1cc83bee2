"""Has calls recorded under Jest or Vitest, and made from a test file that stands in for the project's own."""

import contextlib
import json
import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from prgate.checks.dynamic.behaviour.calls.records import CallEvent, PlannedCall, Rounds
from prgate.checks.dynamic.behaviour.calls.targets import Callee, is_instance_method, watched
from prgate.code.changes import changed_code
from prgate.code.parsing import parse
from prgate.code.spans import function_expression, with_insertions
from prgate.code.symbols import Symbol, SymbolKind
from prgate.model.errors import PrgateError
from prgate.run.copy import Copy
from prgate.run.faults import beginning
from prgate.run.installation import Side
from prgate.run.report import Report, Selection
from prgate.run.runners import javascript
from prgate.run.workspace import Workspace
from prgate.system import copies

# What must stay at the top of a file.
_PROLOGUE = re.compile(r"""(?:#!.*\n)?(?:(?:\s|//.*|/\*(?s:.*?)\*/)*+["']use \w+["'];?)*""")


class JavaScriptCaller:
    def __init__(self, workspace: Workspace, targets: Sequence[Callee]) -> None:
        self._workspace = workspace
        self._numbers = {target: number for number, target in enumerate(targets)}
        self._runtime = f"require({json.dumps(str(workspace.guest / 'prgate_guest/calls/runtime.cjs'))})"
        self._test_file = ""
        """One that the runner is known to pick up."""

    def survey(self, copy: Copy, files: Sequence[str], first: Sequence[str], seconds: float) -> list[CallEvent]:
        if not files:
            raise PrgateError("the base has no tests")
        report, left_out = Report(), []
        try:
            report = self._run(copy, "base", files, seconds, {"isSurvey": True})
        except javascript.OverrunError:
            left_out = [CallEvent("tests", left_out=len(files))]
        self._test_file = self._test_file or next((case.path for case in report.cases.values()), "")
        if not self._test_file and not left_out:
            why = report.failure or next(iter(report.unloadable.values()), "the runner finds none")
            raise PrgateError(
                f"the base's tests cannot run: {self._workspace.environment_fault(why) or beginning(why, 1)}"
            )
        self._test_file = self._test_file or files[0]
        modules = [CallEvent("module", target.base.path) for target in self._numbers]
        return [*copy.events(CallEvent, "calls"), *modules, *left_out]

    def make(
        self, copy: Copy, side: Side, calls: Sequence[PlannedCall], rounds: Rounds, seconds: float
    ) -> list[CallEvent]:
        paths = sorted({call.target.place(side).path for call in calls})
        javascript.write_unchecked(copy, self._test_file, self._driver(paths, seconds))
        planned = [{"id": call.id, "function": self._numbers[call.target], "call": call.as_json()} for call in calls]
        plan = {"calls": planned, "seeds": rounds.seeds, "cpuSeconds": rounds.cpu_seconds, "seconds": seconds}
        with contextlib.suppress(javascript.OverrunError):
            self._run(copy, side, [self._test_file], 2 * seconds, plan)
        return list(copy.events(CallEvent, "calls"))

    def _driver(self, paths: Sequence[str], seconds: float) -> str:
        """A test that loads the modules, as the project's own would, and then makes the calls."""
        is_jest = self._workspace.settings.runner == "jest"
        lines = ["" if is_jest else 'import { test } from "vitest"', "const loaders = {"]
        for path in paths:
            relative = "./" + posixpath.relpath(path, posixpath.dirname(self._test_file) or ".")
            lines.append(f"{json.dumps(path)}: () => {'require' if is_jest else 'import'}({json.dumps(relative)}),")
        lines += ["}", f'test("calls", () => {self._runtime}.makeCalls(loaders), {2000 * seconds:.0f})']
        return "\n".join(lines)

    def _run(self, copy: Copy, side: Side, files: Sequence[str], seconds: float, plan: dict[str, object]) -> Report:
        for path, numbers in watched(self._numbers, side).items():
            self._instrument(copy, path, numbers)
        (copy.out / "plan").write_text(json.dumps({**plan, "report": str(copy.out / "calls")}))
        copy.env["PRGATE_CALLS"] = str(copy.out / "plan")
        return javascript.run(self._workspace, replace(copy, seconds=seconds + 15), Selection(tuple(files)))

    def _instrument(self, copy: Copy, path: str, numbers: dict[str, int]) -> None:
        """The copy's own text, which may have an edit undone."""
        changed = changed_code(self._workspace.change)
        language = changed.head.language(path) or changed.base.language(path)
        raw = copies.read_report(copy.folder, copy.folder / path)
        if not language or raw is None:
            return
        source = parse(raw.decode("utf-8-sig", "replace"), language.name, path)
        symbols = [Symbol(path, definition) for definition in source.definitions]
        functions = [one for one in symbols if one.qualified_name in numbers and one.kind is SymbolKind.FUNCTION]
        insertions = []
        for owner in (symbol for symbol in symbols if symbol.kind is SymbolKind.CLASS):
            methods = [one for one in functions if one.owner == owner.name and is_instance_method(one)]
            if methods:
                insertions.append(self._class_watch(owner, {one.name: numbers[one.qualified_name] for one in methods}))
        for function in (one for one in functions if not is_instance_method(one)):
            insertions += self._insertions(function, numbers[function.qualified_name])
        javascript.write_unchecked(copy, path, with_insertions(source.text, insertions))

    def _class_watch(self, owner: Symbol, numbers: dict[str, int]) -> tuple[int, str]:
        watched = f"{self._runtime}.watchClass({json.dumps(owner.name)}, {owner.name}, {json.dumps(numbers)})"
        return owner.definition.declaring.range().end.index, f"\n;{owner.name} = {watched};"

    def _insertions(self, symbol: Symbol, number: int) -> list[tuple[int, str]]:
        text = symbol.source.text
        if symbol.owner:
            member = f"{self._runtime}.watchMember({number}, () => {symbol.owner}, {json.dumps(symbol.name)})"
            return [(len(text), f"\n;{member};")] if re.fullmatch(r"[\w$.]+", symbol.owner) else []
        if span := function_expression(symbol):
            return [(span[0], f"{self._runtime}.watch({number}, "), (span[1], ")")]
        # A declaration is hoisted, so it can be replaced before anything has used or exported it.
        prologue = _PROLOGUE.match(text)
        assignment = f"\n;{symbol.name} = {self._runtime}.watch({number}, {symbol.name});\n"
        return [(prologue.end() if prologue else 0, assignment)]
