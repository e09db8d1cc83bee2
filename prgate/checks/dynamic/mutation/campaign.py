"""Has the mutants tried, and reads what became of them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from prgate.checks.dynamic.mutation.edits import only_logs
from prgate.checks.dynamic.mutation.mutants import Mutant
from prgate.checks.dynamic.mutation.statements import ChangedSource, Statement
from prgate.model.errors import PrgateError
from prgate.run.faults import ending
from prgate.run.report import Selection
from prgate.run.runners.pytest import events, refuse_strays, write_plan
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


@dataclass
class Tally:
    caught: list[Mutant] = field(default_factory=list)
    survived: list[Mutant] = field(default_factory=list)
    unconfirmed: int = 0
    """How many of the survivors met only some of the tests."""
    unreached: list[Mutant] = field(default_factory=list)
    left_out: list[Mutant] = field(default_factory=list)
    never_run: list[Statement] = field(default_factory=list)
    perhaps_never_run: int = 0
    """The statements not reached when time ran out."""


def try_mutants(workspace: Workspace, sources: Sequence[ChangedSource], mutants: Sequence[Mutant]) -> Tally:
    settings = workspace.settings
    statements = [statement for source in sources for statement in source.statements if not only_logs(statement.node)]
    with workspace.copy("head") as copy:
        wanted = {
            str(copy.seen / source.path): [
                n for one in source.statements for n in range(one.lines[0], one.lines[1] + 1)
            ]
            for source in sources
        }
        (copy.out / "wanted").write_text(json.dumps(wanted))
        copy.env["PRGATE_TRACE"] = str(copy.out)
        arguments = write_plan(
            workspace,
            copy,
            Selection(),
            sources={source.path: source.text for source in sources},
            statements=[{"path": one.path, "lines": one.lines} for one in statements],
            mutants=msgspec.to_builtins(mutants),
            first=workspace.change.paths,
            seconds=settings.mutation_seconds,
        )
        command = ["python", "-m", "pytest", *arguments, "-p", "prgate_guest.mutation"]
        done = copy.run(command, settings.directory, settings.seconds + settings.mutation_seconds)
        heard = list(events(copy, _Event))
    last = {event.event: event for event in heard}
    coverage = last.get("coverage")
    if not coverage or not coverage.passed:
        output = last["unloadable"].detail if coverage and "unloadable" in last else done.output
        why = done.exceeded or workspace.environment_fault(output) or f"\n{ending(output)}"
        if coverage and not coverage.is_whole:
            why = f"none finished within half of `mutation_seconds`, which is {settings.mutation_seconds:g}"
        raise PrgateError(f"no test passes, so none can notice a break: {why}")
    refuse_strays(last["finish"].detail if "finish" in last else "")
    if "spoilt" in last:
        raise PrgateError("the tests no longer pass on the unbroken code, so their failures prove nothing")
    return _tally(statements, mutants, {event.index: event for event in heard if event.event == "mutant"}, coverage)


def _tally(statements: list[Statement], mutants: Sequence[Mutant], fates: dict[int, _Event], coverage: _Event) -> Tally:
    reached = set(coverage.reached)

    def is_unreached(place: Statement | Mutant) -> bool:
        return reached.isdisjoint((place.path, line) for line in range(place.lines[0], place.lines[1] + 1))

    unreached = list(filter(is_unreached, statements))
    tally = Tally(never_run=unreached) if coverage.is_whole else Tally(perhaps_never_run=len(unreached))
    for index, mutant in enumerate(mutants):
        fate = fates.get(index)
        if fate is None:
            (tally.unreached if coverage.is_whole and is_unreached(mutant) else tally.left_out).append(mutant)
        elif fate.state == "caught":
            tally.caught.append(mutant)
        elif fate.state == "survived":
            tally.survived.append(mutant)
            tally.unconfirmed += not fate.is_final
    return tally
