"""Learns in one run which test files reach each mutant, and then tries each on those."""

import json
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from prgate.checks.dynamic.mutation.javascript.mutants import JavaScriptMutant, mutants_of
from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.checks.dynamic.mutation.tally import MutantTally
from prgate.code.spans import with_insertions
from prgate.model.errors import PrgateError
from prgate.run.faults import beginning
from prgate.run.report import CaseResult, Selection
from prgate.run.runners import javascript
from prgate.run.trials import Trials
from prgate.run.workspace import Workspace

_PATIENCE = 5


@dataclass(frozen=True)
class _Hit:
    mutant: int
    file: str = ""


def try_mutants(trials: Trials, sources: Sequence[WrittenSource], excused: Collection[tuple[str, str]]) -> MutantTally:
    workspace, mutants, tally = trials.workspace, mutants_of(sources), MutantTally()
    if not mutants:
        return tally
    texts, started = {written.path: written.source.text for written in sources}, time.monotonic()
    passing, reaching = _coverage(workspace, texts, mutants)
    witnesses = [case for case in passing if (case.path, case.function) not in excused]
    limit = _PATIENCE * (2 + time.monotonic() - started)
    deadline = time.monotonic() + workspace.settings.mutation_budget
    for number, mutant in enumerate(mutants):
        if number not in reaching:
            tally.unreached.append(mutant)
        elif time.monotonic() > deadline:
            tally.left_out.append(mutant)
        else:
            tests = [case for case in witnesses if not reaching[number].isdisjoint((case.path, ""))]
            is_caught = _is_caught(workspace, texts[mutant.path], mutant, tests, limit) if tests else False
            (tally.caught if is_caught else tally.survived).append(mutant)
    run = {(mutants[number].path, mutants[number].line) for number in reaching}
    tally.never_run = sorted({(mutant.path, mutant.line) for mutant in tally.unreached} - run)
    return tally


def _coverage(
    workspace: Workspace, texts: dict[str, str], mutants: Sequence[JavaScriptMutant]
) -> tuple[list[CaseResult], dict[int, set[str]]]:
    """The tests that pass, and the test files that reach each mutant. "" stands for one that cannot be told."""
    reach = f"require({json.dumps(str(workspace.guest / 'prgate_guest/reach.cjs'))})"
    outermost_first = sorted(enumerate(mutants), key=lambda pair: -pair[1].expression[1])
    with workspace.copy("head") as copy:
        for path, text in texts.items():
            own = [(number, mutant.expression) for number, mutant in outermost_first if mutant.path == path]
            closings = [(end, ")") for _, (_, end) in own]
            openings = [(start, f"{reach}({number})(") for number, (start, _) in own]
            javascript.write_unchecked(copy, path, with_insertions(text, [*closings, *openings]))
        copy.env["PRGATE_HITS"] = str(copy.out / "hits")
        report = javascript.run(workspace, copy, Selection())
        reaching: dict[int, set[str]] = {}
        for hit in copy.events(_Hit, "hits"):
            if 0 <= hit.mutant < len(mutants):
                reaching.setdefault(hit.mutant, set()).add(hit.file and copy.path_of(hit.file))
    passing = [case for case in report.cases.values() if case.passed]
    if not passing:
        why = report.failure or next(iter(report.unloadable.values()), "")
        raise PrgateError(
            f"no test passes, so none can notice a break: {workspace.environment_fault(why) or beginning(why)}"
        )
    return passing, reaching


def _is_caught(
    workspace: Workspace, text: str, mutant: JavaScriptMutant, tests: Sequence[CaseResult], limit: float
) -> bool:
    with workspace.copy("head") as copy:
        javascript.write_unchecked(copy, mutant.path, text[: mutant.start] + mutant.text + text[mutant.end :])
        files = tuple(sorted({case.path for case in tests}))
        try:
            report = javascript.run(workspace, replace(copy, seconds=limit), Selection(files))
        except javascript.OverrunError:
            return True
    return any(map(report.failing, tests))
