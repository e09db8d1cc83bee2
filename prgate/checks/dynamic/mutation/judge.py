"""Words what the mutants showed."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from prgate.checks.dynamic.mutation.javascript import campaign as javascript
from prgate.checks.dynamic.mutation.python import campaign as python
from prgate.checks.dynamic.mutation.sources import WrittenSource, product_files, written_sources
from prgate.checks.dynamic.mutation.tally import Mutant, MutantTally
from prgate.code.changes import ChangedFile
from prgate.code.languages.python.source import python_tree
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.behaviour import Mutants, MutatedLine
from prgate.model.finding import Comparison, Finding, Result, Severity, Unexamined, not_applicable
from prgate.model.wording import code, count, listing, shortened
from prgate.run.settings import ProjectSettings
from prgate.run.trials import trials_of
from prgate.run.undoing import undoing_of
from prgate.run.workspace import workspace_of
from prgate.system.facts import stored

_CAMPAIGNS = {"pytest": python.try_mutants, "jest": javascript.try_mutants, "vitest": javascript.try_mutants}
_LANGUAGES = ("python", "javascript", "typescript")
_LEAST_SHARE_CAUGHT = 0.75
_MOST_LINES = 15
_MOST_FACTS = 500
_LONGEST_EDIT = 160
_FIX = "If the line is meant, add an assertion that this edit would break. If nothing needs it, undo it."


def judge_mutants(context: CheckContext) -> Result:
    files = product_files(context.change)
    if not any(file.language in _LANGUAGES for file in files):
        return not_applicable("the change adds no Python, JavaScript or TypeScript logic outside its tests")
    workspace = workspace_of(context)
    settings = workspace.settings
    if settings.runner not in _CAMPAIGNS:
        return not_applicable("it needs tests that pytest, Jest or Vitest runs")
    obstacles = {file.path: why for file in files if (why := _obstacle(file, settings))}
    sources = written_sources(context.change, [file for file in files if file.path not in obstacles])
    tally = (
        _CAMPAIGNS[settings.runner](trials_of(context), sources, undoing_of(context).rigged)
        if sources
        else MutantTally()
    )
    if not sources and not obstacles:
        return not_applicable("the change only moves or indents logic")
    survivors = list(_survivors(tally.survived, sources))
    shortfall = list(_below_minimum(context, tally)) or list(_few_caught(tally))
    notes = [*workspace.notes, *_shortfalls(tally, settings.mutation_seconds)]
    if len(survivors) > _MOST_LINES:
        notes.append(f"Of {len(survivors):,} lines whose mutants no test notices, {_MOST_LINES} are shown.")
    sentence = f"{_share(tally)} {'was' if tally.judged == 1 else 'were'} caught."
    return Result(
        (*survivors[:_MOST_LINES], *_never_run(tally, sources), *shortfall),
        tuple(Unexamined(path, why) for path, why in obstacles.items()),
        (sentence,) if tally.caught and not _are_few_caught(tally) and not shortfall else (),
        tuple(notes),
        stored(_facts(tally)),
    )


def _obstacle(file: ChangedFile, settings: ProjectSettings) -> str | None:
    if file.language not in _LANGUAGES:
        return "only Python, JavaScript and TypeScript are mutated"
    if not settings.can_run(file.path):
        return f"not run by {settings.runner}"
    if why := file.diff.opaque or file.unread:
        return why
    source, raw = file.code.head.source(file.path), file.code.head.tree.read(file.path) or b""
    if raw.decode("utf-8-sig", "replace").split() != source.text.split():
        return "not in UTF-8"
    return python_tree(source).problem if file.language == "python" else None


def _facts(tally: MutantTally) -> Mutants:
    survivors = (
        MutatedLine(mutant.path, mutant.line, shortened(mutant.now, _LONGEST_EDIT)) for mutant in tally.survived
    )
    return Mutants(
        caught=len(tally.caught),
        survived=len(tally.survived),
        unreached=len(tally.unreached),
        left_out=len(tally.left_out),
        survivors=tuple(survivors)[:_MOST_FACTS],
        uncovered=tuple(MutatedLine(path, line) for path, line in tally.never_run[:_MOST_FACTS]),
    )


def _share(tally: MutantTally) -> str:
    return f"{len(tally.caught):,} of {count(tally.judged, 'mutant')}"


def _are_few_caught(tally: MutantTally) -> bool:
    return len(tally.caught) < _LEAST_SHARE_CAUGHT * tally.judged


def _few_caught(tally: MutantTally) -> Iterator[Finding]:
    """Where none is caught, the findings at the lines say it all."""
    if tally.caught and _are_few_caught(tally):
        message = f"The tests catch only {_share(tally)} of the changed lines."
        yield Finding(message, Severity.WARN, "few-caught", fix="Assert on what the changed lines are meant to do.")


def _shortfalls(tally: MutantTally, seconds: float | None) -> Iterator[str]:
    gaps = []
    if tally.left_out:
        gaps.append(f"{count(len(tally.left_out), 'more mutant')} went untried")
    if tally.unconfirmed:
        gaps.append(f"{count(tally.unconfirmed, 'surviving mutant')} met only some of the tests")
    if tally.perhaps_never_run:
        gaps.append(f"no test reached {count(tally.perhaps_never_run, 'changed line')}")
    if gaps and seconds:
        yield f"Within mutation's budget of {seconds:g} s, {listing(gaps)}."
    elif gaps:
        yield f"Within mutation's usual budget, {listing(gaps)}. `tests.mutation_seconds` sets another."


def _survivors(survived: Sequence[Mutant], sources: Sequence[WrittenSource]) -> Iterator[Finding]:
    lines = {written.path: written.source.lines for written in sources}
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
            fix=_FIX,
            comparisons=tuple(
                Comparison("also unnoticed", shortened(other.was, _LONGEST_EDIT), shortened(other.now, _LONGEST_EDIT))
                for other in others[:4]
            ),
        )


def _never_run(tally: MutantTally, sources: Sequence[WrittenSource]) -> Iterator[Finding]:
    for source in sources:
        lines = sorted({line for path, line in tally.never_run if path == source.path})
        if lines:
            text = source.source.lines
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


def _below_minimum(context: CheckContext, tally: MutantTally) -> Iterator[Finding]:
    caught, judged = len(tally.caught), tally.judged
    for enforcement in context.enforcements:
        minimum = enforcement.options.get("minimum", 0)
        if minimum and not judged and tally.left_out:
            raise PrgateError(
                "there was no time to try any mutant, so the minimum is not shown: raise `mutation_seconds`"
            )
        if 100 * caught < minimum * judged:
            share = f"{_share(tally)} ({100 * caught // judged}%)"
            message = f"The tests catch {share}, under the minimum of {minimum:g}%."
            yield Finding(message, rule="minimum", requirement=enforcement.requirement)
