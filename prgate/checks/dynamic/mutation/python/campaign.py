"""Has the mutants tried, and reads what became of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import msgspec

from prgate.checks.dynamic.mutation.python.edits import only_logs
from prgate.checks.dynamic.mutation.python.mutants import PythonMutant, mutants_of
from prgate.checks.dynamic.mutation.python.statements import WrittenStatement, written_statements
from prgate.checks.dynamic.mutation.sources import WrittenSource
from prgate.checks.dynamic.mutation.tally import MutantTally
from prgate.model.errors import PrgateError
from prgate.run.coverage import Coverage, Line, ask_for, file_of
from prgate.run.faults import ending
from prgate.run.report import Selection
from prgate.run.runners.pytest import refuse_strays, write_plan
from prgate.run.trials import Trials

_SHARE_OF_THE_SUITE = 0.03
_LEAST_SECONDS_A_MUTANT = 2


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


def try_mutants(trials: Trials, sources: Sequence[WrittenSource], excused: Collection[tuple[str, str]]) -> MutantTally:
    workspace = trials.workspace
    settings, mutants = workspace.settings, mutants_of(sources)
    statements = [found for source in sources for found in written_statements(source) if not only_logs(found.node)]
    if not statements:
        return MutantTally()
    known = trials.coverage()
    if not known.marked.issuperset(source.path for source in sources):
        known = Coverage()
    idle = _idle_files(known, statements, mutants)
    with workspace.copy("head") as copy:
        ask_for(copy, (line for statement in statements for line in _lines(statement)))
        copy.env["PRGATE_TRACE"] = str(copy.out)
        arguments = write_plan(
            workspace,
            copy,
            Selection(without=idle),
            visits=msgspec.to_builtins(known.without(idle).tests),
            at_import=sorted(known.at_import),
            sources={written.path: written.source.text for written in sources},
            statements=[{"path": statement.path, "lines": statement.lines} for statement in statements],
            mutants=msgspec.to_builtins(mutants),
            excused=[f"{path}::{function}" for path, function in excused],
            first=workspace.change.paths,
            seconds_a_mutant=None if settings.mutation_seconds else _seconds_a_mutant(known),
            seconds=settings.mutation_budget,
        )
        command = ["python", "-m", "pytest", *arguments, "-p", "prgate_guest.mutation"]
        done = copy.run(command, settings.directory, settings.seconds + settings.mutation_budget)
        events = list(copy.events(_Event))
    last = {event.event: event for event in events}
    coverage = last.get("coverage")
    if not coverage or not (coverage.passed or any(visit.has_passed for visit in known.tests.values())):
        output = last["unloadable"].detail if coverage and "unloadable" in last else done.output
        why = done.exceeded or workspace.environment_fault(output) or f"\n{ending(output)}"
        if coverage and not coverage.is_whole:
            why = f"none finished within half of `mutation_seconds`, which is {settings.mutation_budget:g}"
        raise PrgateError(f"no test passes, so none can notice a break: {why}")
    refuse_strays(last["finish"].detail if "finish" in last else "")
    if "corrupted" in last:
        raise PrgateError("the tests no longer pass on the unbroken code, so their failures prove nothing")
    return _tally(statements, mutants, {event.index: event for event in events if event.event == "mutant"}, coverage)


def _seconds_a_mutant(known: Coverage) -> float:
    """On the tests of files that the change leaves alone. A survivor on a busy line would cost a whole suite."""
    return max(_LEAST_SECONDS_A_MUTANT, _SHARE_OF_THE_SUITE * sum(visit.seconds for visit in known.tests.values()))


def _lines(place: WrittenStatement | PythonMutant) -> list[Line]:
    return [(place.path, line) for line in range(place.lines[0], place.lines[1] + 1)]


def _idle_files(
    known: Coverage, statements: Sequence[WrittenStatement], mutants: Sequence[PythonMutant]
) -> tuple[str, ...]:
    """The test files that need not even be collected. Any test may feel what runs at import, or only once."""
    if any(mutant.is_cached or not known.at_import.isdisjoint(_lines(mutant)) for mutant in mutants):
        return ()
    lines = {line for statement in statements for line in _lines(statement)}
    busy = {file_of(test) for test, visit in known.tests.items() if not lines.isdisjoint(visit.lines)}
    return tuple(sorted(set(map(file_of, known.tests)) - busy))


def _tally(
    statements: list[WrittenStatement], mutants: Sequence[PythonMutant], outcomes: dict[int, _Event], coverage: _Event
) -> MutantTally:
    reached = set(coverage.reached)

    def is_unreached(place: WrittenStatement | PythonMutant) -> bool:
        return reached.isdisjoint(_lines(place))

    unreached = [(statement.path, statement.lines[0]) for statement in statements if is_unreached(statement)]
    tally = MutantTally(never_run=unreached) if coverage.is_whole else MutantTally(perhaps_never_run=len(unreached))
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
