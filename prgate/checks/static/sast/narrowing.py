"""Narrows a scope to the units that may hold a sink, and those through which request data may reach one.

Most changes have none, and then Semgrep is never started.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache

from prgate.checks.static.sast.module import Module, Unit
from prgate.checks.static.sast.pack import SOURCES, Rule, flow_settings, rules_for, search_rules
from prgate.checks.static.sast.pruning import Excerpt, Formula, Vocabulary, excerpt_of
from prgate.checks.static.sast.scope import Scope, takes_input
from prgate.model.finding import Severity

Links = Mapping[Unit, Collection[Unit]]


def every_rule(scope: Scope, wanted: Collection[str]) -> list[Formula]:
    languages = sorted({module.language for module in scope.modules})
    return [rule for language in languages for rule in search_rules(language, _rules(language, wanted), None)]


def narrowed(scope: Scope, wanted: Collection[str]) -> tuple[set[Unit], list[Formula]]:
    """The units that Semgrep must read, and the rules to give it."""
    excerpts = _Excerpts()
    callers, callees = _links(scope)
    sources = {unit for unit in scope.scanned if _may_hold_source(unit, excerpts)}
    # Data comes up from a callee as its result, and goes down as an argument.
    fed = _reached(_reached(sources, callers), callees)
    # A flaw is the change's only if its path, which runs the same way, touches a changed unit.
    fed &= _reached(_reached(scope.changed, callers), callees)
    sinks = dict(_sinks(scope, wanted, fed, excerpts))
    traced = {unit for unit in fed & sinks.keys() if any(rule.is_taint for rule in sinks[unit])}
    units = sinks.keys() | _reached(_reached(traced, callers), callees)
    firing = {rule.id for rules in sinks.values() for rule in rules}
    formulas: list[Formula] = []
    for language in sorted({unit.module.language for unit in units}):
        vocabulary = excerpts.vocabulary([unit for unit in units if unit.module.language == language])
        formulas += search_rules(language, _rules(language, firing), vocabulary)
    return units, formulas


class _Excerpts:
    def __init__(self) -> None:
        self._of_function = cache(lambda unit: excerpt_of([unit]))
        self.outside_functions = cache(_outside_functions)

    def vocabulary(self, units: Collection[Unit]) -> Vocabulary:
        """With the imports and values of their modules, which every scan holds."""
        functions = (self._of_function(unit) for unit in units if unit.is_function)
        return Vocabulary([*map(self.outside_functions, {unit.module for unit in units}), *functions])


def _outside_functions(module: Module) -> Excerpt:
    return excerpt_of(unit for unit in module.units if not unit.is_function)


def _rules(language: str, ids: Collection[str]) -> list[Rule]:
    return [rule for rule in rules_for(language) if rule.id in ids]


def _may_hold_source(unit: Unit, excerpts: _Excerpts) -> bool:
    settings = flow_settings(unit.module.language)
    if not (takes_input(unit) or excerpts.outside_functions(unit.module).has(re.compile(settings["input_hint"]))):
        return False
    return any(excerpts.vocabulary([unit]).possible(settings[name]) for name in SOURCES)


def _sinks(
    scope: Scope, wanted: Collection[str], fed: set[Unit], excerpts: _Excerpts
) -> Iterator[tuple[Unit, list[Rule]]]:
    """Each unit with the rules that could report something in it."""
    by_module = defaultdict(list)
    for unit in scope.changed | fed:
        by_module[unit.module].append(unit)
    everything_fed = excerpts.vocabulary(fed)
    for module, units in by_module.items():
        rules = _rules(module.language, wanted)
        alone = {rule for rule in rules if _fires_alone(rule, module)}
        traced = {rule for rule in rules if rule.is_taint and not fed.isdisjoint(units)}
        # Trying the whole module first leaves few rules to try on each unit.
        whole = excerpts.vocabulary(units)
        rules = [rule for rule in alone | traced if whole.possible([rule.formula])]
        for unit in units if rules else ():
            own = excerpts.vocabulary([unit])
            found = [
                rule
                for rule in rules
                if (rule in alone and unit in scope.changed) or (rule in traced and unit in fed)
                if own.possible([rule.formula]) and (not rule.is_taint or re.search(rule.context, unit.text))
                if not rule.needs_joining or (everything_fed if unit in fed else own).has_text(rule.joined_after)
            ]
            if found:
                yield unit, found


def _fires_alone(rule: Rule, module: Module) -> bool:
    """With no request data. In a test, only what would block elsewhere is then reported."""
    return Severity.BLOCK.value in rule.severities_without_input if module.is_test else rule.fires_without_input


def _links(scope: Scope) -> tuple[Links, Links]:
    """The callers of each scanned unit, and its callees."""
    callers, callees = defaultdict(set), defaultdict(set)
    for function, calls in scope.callers.items():
        called = function.module.unit_of(function)
        for caller in (call.module.unit_of(call) for call in calls):
            if caller and called and called in scope.scanned:
                callers[called].add(caller)
                callees[caller].add(called)
    return callers, callees


def _reached(start: Iterable[Unit], links: Links) -> set[Unit]:
    found = fresh = set(start)
    while fresh := {other for unit in fresh for other in links.get(unit, ())} - found:
        found = found | fresh
    return found
