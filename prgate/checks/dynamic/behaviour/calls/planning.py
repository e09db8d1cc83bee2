"""Chooses the calls to make: every one that the tests made, and variations of a few unlike ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from prgate.checks.dynamic.behaviour.calls.clues import Clues, clues_for
from prgate.checks.dynamic.behaviour.calls.made_up import made_up_calls
from prgate.checks.dynamic.behaviour.calls.neighbours import interleaved
from prgate.checks.dynamic.behaviour.calls.records import CallEvent, PlannedCall
from prgate.checks.dynamic.behaviour.calls.survey import CallSurvey
from prgate.checks.dynamic.behaviour.calls.targets import Callee
from prgate.checks.dynamic.behaviour.calls.values import NULL, PlainValue
from prgate.checks.dynamic.behaviour.calls.variations import Variations
from prgate.checks.dynamic.behaviour.noise import compare
from prgate.code.changes import ChangedCode

# For the whole change. A call that needs its test often needs a fork of its own too.
_MOST_ALONE, _MOST_IN_TESTS = 2400, 300
_LEAST_SHARE = 0.1
_MOST_SEEDS_ALONE, _MOST_SEEDS_IN_TESTS = 10, 6
_WEIGHT_OF_A_CLUE = 3
_WEIGHT_OF_A_CHANGED_FUNCTION = 3
_CPU_SECONDS = 1.5
_SECONDS_OF_A_FORK = 0.004
_SLOWER_SECONDS = 0.02

Trait = tuple[str, object]
"""The parameter that it is about, if any, and what was seen."""


def planned_calls(code: ChangedCode, survey: CallSurvey, may_vary: bool) -> list[PlannedCall]:
    reached = [target for target in survey.sites if survey.sites[target] or target.is_changed]
    weights = {target: _WEIGHT_OF_A_CHANGED_FUNCTION if target.is_changed else 1 for target in survey.sites}
    total = sum(weights[target] for target in reached) or 1
    calls: dict[str, PlannedCall] = {}
    for target, sites in survey.sites.items():
        recorded = [_recorded(target, site, survey) for site in sites]
        calls |= {call.id: call for call in recorded}
        if may_vary:
            share = min(max(weights[target] / total, _LEAST_SHARE), 1)
            calls |= {call.id: call for call in _varied(code, target, recorded, survey, share)}
    return list(calls.values())


def _recorded(target: Callee, site: CallEvent, survey: CallSurvey) -> PlannedCall:
    assert site.call
    alone = [answer.flat for answer in survey.alone.get(site.id, ())]
    is_the_same_alone = alone and site.answer and not compare(alone, [site.answer.flat])[0]
    needs_test = target.is_python and not is_the_same_alone
    return PlannedCall(target, site.call, site, needs_test)


def _varied(
    code: ChangedCode, target: Callee, recorded: list[PlannedCall], survey: CallSurvey, share: float
) -> Iterator[PlannedCall]:
    clues = clues_for(code, target)
    variations = Variations(code.base, target, clues)
    for call in recorded:
        variations.learn(call.arguments)
    quickest = min((call.site.seconds for call in recorded if call.site), default=0)
    quick = [call for call in recorded if call.site and call.site.seconds < quickest + _SLOWER_SECONDS]
    alone = _unlike([call for call in quick if not call.needs_test], clues, _MOST_SEEDS_ALONE)
    in_tests = _unlike([call for call in quick if call.needs_test], clues, _MOST_SEEDS_IN_TESTS)
    is_callable = target.base.path in survey.modules and target not in survey.obstacles
    if not recorded and is_callable:
        made_up = made_up_calls(code.base, target, survey.modules[target.base.path])
        alone = [PlannedCall(target, call, is_doubtful=len(made_up) > 1, guess=call) for call in made_up]
        yield from alone
    seen = {call.arguments for call in (*recorded, *alone) if not call.needs_test}
    for seeds, most, overhead in ((alone, _MOST_ALONE, 0), (in_tests, _MOST_IN_TESTS, _SECONDS_OF_A_FORK)):
        seconds = overhead + sum(call.site.seconds for call in seeds if call.site) / (len(seeds) or 1)
        affordable = min(most, _CPU_SECONDS / seconds) if seconds else most
        calls = interleaved(_around(seed, variations, {seed.arguments} if seed.needs_test else seen) for seed in seeds)
        yield from islice(calls, int(share * affordable))


def _around(seed: PlannedCall, variations: Variations, seen: set[PlainValue]) -> Iterator[PlannedCall]:
    nulls = _nulls(seed.arguments)
    for steps, found in ((1, variations.near(seed.arguments)), (2, variations.further(seed.arguments))):
        for arguments in found:
            if arguments not in seen:
                seen.add(arguments)
                is_doubtful = seed.is_doubtful or _nulls(arguments) > nulls
                is_freed = seed.arguments.has_live_object and not arguments.has_live_object
                needs_test = seed.needs_test and not is_freed
                yield replace(seed, arguments=arguments, needs_test=needs_test, steps=steps, is_doubtful=is_doubtful)


def _nulls(call: PlainValue) -> int:
    """Those inside an argument, where no annotation was asked whether it allows them."""
    return sum(inner == NULL for part in call.parts if part != NULL for inner in part.walk())


def _unlike(calls: Sequence[PlannedCall], clues: Clues, most: int) -> list[PlannedCall]:
    """Each in turn is the one with the most traits not seen so far. Those that the changed lines name weigh more."""
    traits = {call: _traits(call) for call in sorted(calls, key=lambda call: len(call.text))}
    chosen: list[PlannedCall] = []
    covered: set[Trait] = set()

    def worth(call: PlannedCall) -> tuple[int, bool]:
        reaches_edit = bool(call.site and not clues.lines.isdisjoint(call.site.lines))
        novelty = sum(_WEIGHT_OF_A_CLUE if name in clues.words else 1 for name, _ in traits[call] - covered)
        return novelty * (_WEIGHT_OF_A_CLUE if reaches_edit else 1), reaches_edit

    while traits and len(chosen) < most:
        chosen.append(max(traits, key=worth))
        covered |= traits.pop(chosen[-1])
    return chosen


def _traits(call: PlannedCall) -> set[Trait]:
    """The lines that it runs, the file of its test, and the shape of each argument."""
    traits: set[Trait] = set()
    if call.site:
        traits.update(("", place) for place in (*call.site.lines, call.site.test.partition("::")[0]))
    names = dict(enumerate(parameter.name for parameter in call.target.parameters))
    for index, part in enumerate(call.arguments.parts):
        name = call.arguments.name_of(index) or names.get(index, "*")
        traits.add((name, (part.kind, part.text if part.kind == "constant" else min(len(part.parts), 2))))
        if part.kind == "str":
            traits.add((name, tuple(part.text.lower().split()[:1])))
            traits.update(("", (name, character)) for character in part.text[:100] if not character.isalnum())
    return traits
