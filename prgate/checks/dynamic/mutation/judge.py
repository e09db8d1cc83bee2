"""Words what the mutants showed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from prgate.checks.dynamic.mutation.campaign import Tally, try_mutants
from prgate.checks.dynamic.mutation.mutants import Mutant, mutants_of
from prgate.checks.dynamic.mutation.statements import ChangedSource, changed_sources
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.behaviour import Mutants
from prgate.model.finding import Comparison, Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, count, listing, shortened
from prgate.run.workspace import workspace_of
from prgate.system.facts import stored

_MOST_LINES = 15
_LONGEST_EDIT = 160


def judge_mutants(context: CheckContext) -> Result:
    sources, unexamined = changed_sources(context.change)
    if not sources and not any(file.path.endswith(".py") for file in unexamined):
        return not_applicable("the change adds no Python statement outside its tests")
    workspace = workspace_of(context)
    if workspace.settings.runner != "pytest":
        return not_applicable("it needs tests that pytest runs")
    unexamined += [
        Unexamined(source.path, "outside the tests' directory")
        for source in sources
        if not workspace.settings.can_run(source.path)
    ]
    sources = [source for source in sources if workspace.settings.can_run(source.path)]
    tally = try_mutants(workspace, sources, mutants_of(sources)) if sources else Tally()
    survivors = list(_survivors(tally.survived, sources))
    findings = (*survivors[:_MOST_LINES], *_never_run(tally, sources), *_below_minimum(context, tally))
    notes = [*workspace.notes, *_shortfalls(tally, workspace.settings.mutation_seconds)]
    if len(survivors) > _MOST_LINES:
        notes.append(f"Of {len(survivors):,} lines whose breaks no test notices, {_MOST_LINES} are shown.")
    facts = stored(Mutants(len(tally.caught), len(tally.survived), len(tally.unreached), len(tally.left_out)))
    return Result(findings, tuple(unexamined), tuple(_sentences(tally)), tuple(notes), facts)


def _judged(tally: Tally) -> int:
    return len(tally.caught) + len(tally.survived) + len(tally.unreached)


def _sentences(tally: Tally) -> Iterator[str]:
    if tally.caught:
        verb = "was" if _judged(tally) == 1 else "were"
        yield f"{len(tally.caught):,} of {count(_judged(tally), 'deliberate break')} {verb} caught."


def _shortfalls(tally: Tally, seconds: float) -> Iterator[str]:
    gaps = [
        *([f"{count(len(tally.left_out), 'more break')} went untried"] if tally.left_out else []),
        *([f"{count(tally.unconfirmed, 'uncaught break')} met only some of the tests"] if tally.unconfirmed else []),
        *([f"no test reached {count(tally.perhaps_never_run, 'changed line')}"] if tally.perhaps_never_run else []),
    ]
    if gaps:
        yield f"Within mutation's budget of {seconds:g} s, {listing(gaps)}."


def _survivors(survived: Sequence[Mutant], sources: Sequence[ChangedSource]) -> Iterator[Finding]:
    lines = {source.path: source.text.split("\n") for source in sources}
    in_order = sorted(survived, key=lambda mutant: (mutant.path, mutant.line))
    for (path, line), group in groupby(in_order, key=lambda mutant: (mutant.path, mutant.line)):
        first, *others = group
        yield Finding(
            f"No test notices if this line becomes {code(first.now, _LONGEST_EDIT)}.",
            Severity.WARN,
            "survivor",
            path,
            line,
            lines[path][line - 1],
            fix="Add an assertion that this edit would break, or remove the code if nothing needs it.",
            comparisons=tuple(
                Comparison("also unnoticed", shortened(one.was, _LONGEST_EDIT), shortened(one.now, _LONGEST_EDIT))
                for one in others[:4]
            ),
        )


def _never_run(tally: Tally, sources: Sequence[ChangedSource]) -> Iterator[Finding]:
    for source in sources:
        lines = sorted({statement.lines[0] for statement in tally.never_run if statement.path == source.path})
        if lines:
            text = source.text.split("\n")
            which = "this changed line" if len(lines) == 1 else f"the changed lines {listing(_spans(lines), most=8)}"
            yield Finding(
                f"No test runs {which}.",
                Severity.WARN,
                "not-run",
                source.path,
                lines[0],
                text[lines[0] - 1],
                fix="Add a test that gets there.",
                identity=" ".join(text[line - 1].strip() for line in lines),
            )


def _spans(lines: Sequence[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        first, *more = (line for _, line in run)
        yield f"{first}–{more[-1]}" if more else str(first)


def _below_minimum(context: CheckContext, tally: Tally) -> Iterator[Finding]:
    caught, judged = len(tally.caught), _judged(tally)
    for enforcement in context.enforcements:
        minimum = enforcement.options.get("minimum", 0)
        if minimum and not judged and tally.left_out:
            raise PrgateError(
                "there was no time to try any break, so the minimum is not shown: raise `mutation_seconds`"
            )
        if 100 * caught < minimum * judged:
            share = f"{caught:,} of {count(judged, 'deliberate break')} ({100 * caught // judged}%)"
            message = f"The tests catch {share}, under the minimum of {minimum:g}%."
            yield Finding(message, rule="minimum", requirement=enforcement.requirement)
