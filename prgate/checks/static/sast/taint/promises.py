"""What a function promises its callers, and whether a change has made that less."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.taint.analysis import EntryPoint
from prgate.checks.static.sast.taint.marks import ALL, NONE, SAFE, STEP, Marks, labels, ruled_out
from prgate.checks.static.sast.taint.rules import SinkKind, sink_kinds
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.values import DOUBTFUL, VARYING

Promises = dict[tuple[object, ...], Marks]


def weakened_functions(now: list[EntryPoint], before: list[EntryPoint]) -> Iterator[Namespace]:
    earlier = {(entry.scope.path, entry.scope.key): entry for entry in before if entry.scope.is_function}
    for entry in now:
        if entry.scope.is_function and (old := earlier.get((entry.scope.path, entry.scope.key))):
            (tested, returned), (was_tested, was_returned) = _promises(entry), _promises(old)
            tests_less = any(_is_weaker(tested.get(key, NONE), marks) for key, marks in was_tested.items())
            cleans_less = any(_is_weaker(marks, was_returned.get(key, SAFE)) for key, marks in returned.items())
            if tests_less or cleans_less:
                yield entry.scope


def _promises(entry: EntryPoint) -> tuple[Promises, Promises]:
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


def lost_guards(now: list[EntryPoint], before: list[EntryPoint]) -> Iterator[tuple[Namespace, SinkKind, str]]:
    """A function that tested or cleaned a parameter for one kind of sink, and does so no more or less well."""
    earlier = {(entry.scope.path, entry.scope.key): entry for entry in before if entry.scope.is_function}
    for entry in now:
        old = earlier.get((entry.scope.path, entry.scope.key))
        if not old or [node.text for node in old.scope.parameters] != [node.text for node in entry.scope.parameters]:
            continue
        still_returned = {taint.access[0] for taint in entry.summary.result.taints}
        given = _marks_given(entry, still_returned)
        was_given = _marks_given(old, still_returned)
        gained = NONE.union(*given.values()) - NONE.union(*was_given.values())
        for access, marks in was_given.items():
            is_used = re.search(rf"\b{re.escape(access[0])}\b", entry.scope.body.source or entry.scope.text)
            kinds = (kind for kind in sink_kinds().values() if entry.scope.language in kind.rules)
            kind = next((kind for kind in kinds if _is_lost(kind, marks, given.get(access, NONE))), None)
            if kind and is_used and kind.guarded_by[0] not in gained:
                yield entry.scope, kind, ".".join(access)
                break


def _is_lost(kind: SinkKind, before: Marks, now: Marks) -> bool:
    lost = before.intersection(kind.guarded_by) - now
    return bool(lost) and now.isdisjoint((ALL, kind.guarded_by[0]))


def _marks_given(entry: EntryPoint, still_returned: set[str]) -> dict[tuple[str, ...], Marks]:
    """To each parameter or field of one, by any outcome or in the text that it returns."""
    names = {parameter.text for parameter in entry.scope.parameters}
    cleaned = (
        taint for taint in entry.summary.result.taints if DOUBTFUL not in taint.traits and ALL not in taint.marks
    )
    returned = ((taint.access, taint.marks) for taint in cleaned if taint.access[0] in still_returned)
    tested = ((key[1], marks) for key, marks in _promises(entry)[0].items() if isinstance(key[1], tuple))
    given: dict[tuple[str, ...], Marks] = {}
    for access, marks in (*returned, *tested):
        if access[0] in names:
            named = tuple(key for key in access if key.isidentifier()) or access[:1]
            given[named] = given.get(named, NONE) | marks
    return given
