"""Has the mutants tried, and reads what became of them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import msgspec

from prgate.checks.dynamic.mutation.python.edits import only_logs
from prgate.checks.dynamic.mutation.python.mutants import PythonMutant, mutants_of
from prgate.checks.dynamic.mutation.python.statements import Statement, written_statements
from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.checks.dynamic.mutation.tally import Tally
from prgate.model.errors import PrgateError
from prgate.run.faults import ending
from prgate.run.report import Selection
from prgate.run.runners.pytest import refuse_strays, write_plan
from prgate.run.workspace import Workspace


@dataclass(frozen=True)
class _Event:
    event: str
    index: int = 0
    state: str = ""
    is_final: bool = False
    reached: tuple[tuple[str, int], ...] = ()
    is_whole: bool = False
    passed: int = 0
    detail: str = ""


def try_mutants(workspace: Workspace, sources: Sequence[WrittenSource], excused: Collection[tuple[str, str]]) -> Tally:
    settings, mutants = workspace.settings, mutants_of(sources)
    statements = [found for source in sources for found in written_statements(source) if not only_logs(found.node)]
    if not statements:
        return Tally()
    with workspace.copy("head") as copy:
        wanted: dict[str, list[int]] = {}
        for statement in statements:
            first_line, last_line = statement.lines
            wanted.setdefault(str(copy.seen / statement.path), []).extend(range(first_line, last_line + 1))
        (copy.out / "wanted").write_text(json.dumps(wanted))
        copy.env["PRGATE_TRACE"] = str(copy.out)
        arguments = write_plan(
            workspace,
            copy,
            Selection(),
            sources={written.path: written.source.text for written in sources},
            statements=[{"path": statement.path, "lines": statement.lines} for statement in statements],
            mutants=msgspec.to_builtins(mutants),
            excused=[f"{path}::{function}" for path, function in excused],
            first=workspace.change.paths,
            seconds=settings.mutation_seconds,
        )
        command = ["python", "-m", "pytest", *arguments, "-p", "prgate_guest.mutation"]
        done = copy.run(command, settings.directory, settings.seconds + settings.mutation_seconds)
        events = list(copy.events(_Event))
    last = {event.event: event for event in events}
    coverage = last.get("coverage")
    if not coverage or not coverage.passed:
        output = last["unloadable"].detail if coverage and "unloadable" in last else done.output
        why = done.exceeded or workspace.environment_fault(output) or f"\n{ending(output)}"
        if coverage and not coverage.is_whole:
            why = f"none finished within half of `mutation_seconds`, which is {settings.mutation_seconds:g}"
        raise PrgateError(f"no test passes, so none can notice a break: {why}")
    refuse_strays(last["finish"].detail if "finish" in last else "")
    if "corrupted" in last:
        raise PrgateError("the tests no longer pass on the unbroken code, so their failures prove nothing")
    return _tally(statements, mutants, {event.index: event for event in events if event.event == "mutant"}, coverage)


def _tally(
    statements: list[Statement], mutants: Sequence[PythonMutant], outcomes: dict[int, _Event], coverage: _Event
) -> Tally:
    reached = set(coverage.reached)

    def is_unreached(place: Statement | PythonMutant) -> bool:
        return reached.isdisjoint((place.path, line) for line in range(place.lines[0], place.lines[1] + 1))

    unreached = [(statement.path, statement.lines[0]) for statement in statements if is_unreached(statement)]
    tally = Tally(never_run=unreached) if coverage.is_whole else Tally(perhaps_never_run=len(unreached))
    for index, mutant in enumerate(mutants):
        outcome = outcomes.get(index)
        if outcome is None:
            (tally.unreached if coverage.is_whole and is_unreached(mutant) else tally.left_out).append(mutant)
        elif outcome.state == "caught":
            tally.caught.append(mutant)
        elif outcome.state == "survived":
            tally.survived.append(mutant)
            tally.unconfirmed += not outcome.is_final
    return tally
