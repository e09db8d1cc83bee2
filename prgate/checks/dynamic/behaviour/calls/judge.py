"""Compares the calls of what a change edits, and says what differs, what does not, and what was left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prgate.checks.dynamic.behaviour.calls.causes import Cause, causes_of
from prgate.checks.dynamic.behaviour.calls.comparison import CallComparison
from prgate.checks.dynamic.behaviour.calls.javascript import JavaScriptCaller
from prgate.checks.dynamic.behaviour.calls.pinned import pinned_values
from prgate.checks.dynamic.behaviour.calls.python import PythonCaller
from prgate.checks.dynamic.behaviour.calls.targets import (
    Callee,
    edited_symbols,
    has_other_decorators,
    is_adapted_to,
    targets_for,
)
from prgate.checks.dynamic.behaviour.judgement import Conclusions
from prgate.code.changes import ChangedCode, SymbolChange, changed_code
from prgate.code.symbols import SymbolKind
from prgate.model.check import CheckContext
from prgate.model.errors import PrgateError
from prgate.model.facts.behaviour import ComparedFunction, Differences, PinnedValue
from prgate.model.finding import Unexamined
from prgate.model.wording import code, count, listing
from prgate.run.workspace import Workspace, workspace_of
from prgate.system.process import CancelledError

_MOST_SYMBOLS = 40
_MOST_PINNED_SHOWN = 3


def judge_calls(context: CheckContext) -> Conclusions:
    changed = changed_code(context.change)
    edited = edited_symbols(changed)
    if not edited:
        return Conclusions()
    workspace = workspace_of(context)
    obstacles = {change: why for change in edited if (why := _obstacle(workspace, change))}
    comparable = [change for change in edited if change not in obstacles]
    obstacles |= dict.fromkeys(comparable[_MOST_SYMBOLS:], f"at most {_MOST_SYMBOLS} are compared")
    targets = targets_for(changed, comparable[:_MOST_SYMBOLS])
    try:
        comparison = CallComparison(workspace, _caller(workspace, targets), targets) if targets else None
        causes = causes_of(context, comparison) if comparison and comparison.differences else []
        pinned = pinned_values(context, edited)
    except CancelledError:
        raise
    except PrgateError as error:
        # The checks that run the tests report a broken environment. This one only informs, and so holds nothing up.
        comparison, causes, pinned = None, [], ()
        obstacles = dict.fromkeys(edited, str(error).partition("\n")[0])
    functions = {change: _outcome(changed, change, comparison, obstacles.get(change)) for change in edited}
    functions = {change: found for change, found in functions.items() if found.calls or _has_two_sides(change)}
    facts = Differences(calls=tuple(c.fact for c in causes), functions=tuple(functions.values()), pinned=pinned)
    return Conclusions(
        findings=[(cause.edit, cause.finding()) for cause in causes if not cause.fact.pinned_by],
        unexamined=list(_unexamined(functions)),
        proven=[*_intended(causes, pinned), *_alike(comparison)],
        notes=list(_caveats(workspace, comparison)) if comparison else [],
        facts=facts,
    )


def _has_two_sides(change: SymbolChange) -> bool:
    """A special method that is new or gone has Python's default on the other side."""
    return bool(change.old and change.new) or change.symbol.name.endswith("__")


def _caller(workspace: Workspace, targets: Sequence[Callee]) -> PythonCaller | JavaScriptCaller:
    if workspace.settings.runner == "pytest":
        return PythonCaller(workspace, targets)
    return JavaScriptCaller(workspace, targets)


def _obstacle(workspace: Workspace, change: SymbolChange) -> str | None:
    settings, source = workspace.settings, change.symbol.source
    if source.is_embedded or source.language.name not in ("python", "javascript", "typescript"):
        return "calls are compared in Python, JavaScript and TypeScript modules"
    if settings.runner not in ("pytest", "jest", "vitest"):
        return "calls are compared under pytest, Jest and Vitest"
    if not settings.can_run(change.symbol.path):
        return f"not run by {settings.runner}"
    if settings.runner != "pytest" and not workspace.is_sandboxed:
        return "JavaScript is called only in a sandbox"
    return None


def _outcome(
    changed: ChangedCode, change: SymbolChange, comparison: CallComparison | None, obstacle: str | None
) -> ComparedFunction:
    symbol = change.symbol
    named = ComparedFunction(symbol.path, symbol.first_line, symbol.qualified_name)
    targets = [target for target in comparison.survey.sites if change in target.causes] if comparison else []
    if obstacle or not comparison or not targets:
        return replace(named, why_not=obstacle or "no function that the base has uses it")
    if calls := sum(comparison.compared[target] for target in targets):
        return replace(named, calls=calls, differing=sum(comparison.differing[target] for target in targets))
    if symbol.kind is SymbolKind.FUNCTION and is_adapted_to(changed, change):
        return replace(named, why_not="its callers changed with it, and they could not be compared")
    return replace(named, why_not=comparison.why_not(targets))


def _unexamined(functions: dict[SymbolChange, ComparedFunction]) -> Iterator[Unexamined]:
    files: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for change, function in functions.items():
        if function.why_not:
            files[function.path][f"not compared: {function.why_not}"].append(function.name)
        elif has_other_decorators(change):
            files[function.path]["compared without the decorators, which changed"].append(function.name)
    for path, reasons in files.items():
        yield Unexamined(path, "; ".join(f"{listing(map(code, names))} {why}" for why, names in reasons.items()))


def _intended(causes: Sequence[Cause], pinned: Sequence[PinnedValue]) -> Iterator[str]:
    shown = pinned[:_MOST_PINNED_SHOWN]
    yield from (value.sentence for value in shown)
    for fact in (cause.fact for cause in causes if cause.fact.pinned_by):
        if not any(value.call == fact.call for value in shown):
            yield f"{fact.sentence} {code(fact.pinned_by)} pins that edit."


def _alike(comparison: CallComparison | None) -> Iterator[str]:
    if not comparison:
        return
    differing = {difference.call.target for difference in comparison.differences}
    alike = {target: calls for target, calls in comparison.compared.items() if target not in differing}
    if calls := sum(alike.values()):
        names = listing((code(target.head.name) for target in alike), most=4)
        yield f"{count(calls, 'call')} of {names} {'answers' if calls == 1 else 'answer'} as on the base."


def _caveats(workspace: Workspace, comparison: CallComparison) -> Iterator[str]:
    if not workspace.is_sandboxed:
        yield "Without a sandbox, only the tests' own calls were compared: a varied call could do harm."
    gaps = []
    if comparison.survey.is_cut_short:
        gaps.append("some of the base's tests went unwatched")
    if comparison.is_cut_short:
        gaps.append("some calls went unmade")
    if gaps:
        yield f"Within behaviour's budget of {workspace.settings.behaviour_seconds:g} s, {listing(gaps)}."
