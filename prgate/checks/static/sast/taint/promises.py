"""What a function promises its callers, and whether a change has made that less."""

from collections.abc import Iterator

from prgate.checks.static.sast.taint.analysis import Entry
from prgate.checks.static.sast.taint.marks import ALL, NONE, SAFE, STEP, Marks, labels, ruled_out
from prgate.checks.static.sast.taint.scopes import Scope
from prgate.checks.static.sast.taint.values import DOUBTFUL, VARYING

Promises = dict[tuple[object, ...], Marks]


def weakened_functions(now: list[Entry], before: list[Entry]) -> Iterator[Scope]:
    earlier = {(entry.scope.path, entry.scope.key): entry for entry in before if entry.scope.is_function}
    for entry in now:
        if entry.scope.is_function and (old := earlier.get((entry.scope.path, entry.scope.key))):
            (tested, returned), (was_tested, was_returned) = _promises(entry), _promises(old)
            tests_less = any(_is_weaker(tested.get(key, NONE), marks) for key, marks in was_tested.items())
            cleans_less = any(_is_weaker(marks, was_returned.get(key, SAFE)) for key, marks in returned.items())
            if tests_less or cleans_less:
                yield entry.scope


def _promises(entry: Entry) -> tuple[Promises, Promises]:
    """What a function rules out of its parameters by each outcome, and what data it returns."""
    summary, names = entry.summary, {parameter.text for parameter in entry.scope.parameters}
    results = [summary.result, *summary.result.positions]
    outcomes = [summary.facts, *(facts for result in results for facts in result.proves or ())]
    tested: Promises = {
        (index, access): marks
        for index, facts in enumerate(outcomes)
        for access, marks in (facts or {}).items()
        if access[0] in names and labels(marks, STEP)
    }
    taints = [taint for taint in summary.result.all_taints if taint.rank > VARYING and DOUBTFUL not in taint.traits]
    return tested, {(taint.origin, taint.access[0]): taint.marks for taint in taints}


def _is_weaker(now: Marks, before: Marks) -> bool:
    if ALL in now:
        return False
    return not ruled_out(before) <= now or len(labels(now, STEP)) < len(labels(before, STEP))
