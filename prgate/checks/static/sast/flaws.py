"""Turns the scanners' matches on one side of a change into flaws, each as grave as it is certain."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial

from prgate.checks.static.sast import bandit, semgrep
from prgate.checks.static.sast.flow import Flow, Tracer
from prgate.checks.static.sast.handlers import is_json, is_other_request, is_request_text, is_routed
from prgate.checks.static.sast.module import SUFFIXES, Module
from prgate.checks.static.sast.narrowing import every_rule, narrowed
from prgate.checks.static.sast.pack import MARK, SHARED, SINK, SOURCES, Rule, rules_for, taint_rule
from prgate.checks.static.sast.pruning import Formula
from prgate.checks.static.sast.scope import Scope
from prgate.checks.static.sast.strings import is_constant
from prgate.checks.static.sast.syntax import CALLS, FUNCTIONS, Node, callee, function_name, literal, receiver
from prgate.model.finding import Severity
from prgate.system.process import stop_if_cancelled

Matches = defaultdict[tuple[str, str], dict[Node, None]]
"""By role and name, in order."""

# Cross-site scripting and open redirects. A test's server echoes on purpose, and no browser visits it.
_HARM_A_VISITOR = frozenset((79, 601))


@dataclass(frozen=True)
class Flaw:
    rule: Rule
    severity: Severity
    sink: Node
    flow: Flow | None = None

    @property
    def path(self) -> tuple[Node, ...]:
        return (*self.flow.path, self.sink) if self.flow else (self.sink,)


class Scanner:
    """Scans one side. The options turn short cuts off."""

    def __init__(self, scope: Scope, *, prune: bool = True, native: bool = True) -> None:
        self._scope, self._prune, self._native = scope, prune, native
        self.gaps: list[tuple[Module, semgrep.Gap]] = []

    def flaws(self, wanted: Collection[str]) -> list[Flaw]:
        """Those of the wanted rules that touch a changed unit."""
        scope = self._scope
        scope.scanned, rules = narrowed(scope, wanted) if self._prune else (scope.scanned, every_rule(scope, wanted))
        texts = {module: module.only(scope.scanned) for module in scope.modules}
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(copy_context().run, self._matches, texts, rules)
            issues = bandit.scan(scope.changed, wanted)
            flaws = [Flaw(rule, rule.severity, node) for rule, node in issues]
            flaws += self._judged(running.result())
        return [kept for flaw in flaws if any(map(scope.is_changed, flaw.path)) for kept in _in_context(flaw)]

    def _matches(self, texts: Mapping[Module, str], rules: list[Formula]) -> Matches:
        languages = {rule["id"].split(".")[1] for rule in rules}
        covered = (module for module in texts if module.language in languages)
        modules = {f"{index}{SUFFIXES[module.grammar]}": module for index, module in enumerate(covered)}
        scan = semgrep.scan({name: texts[module] for name, module in modules.items()}, rules, native=self._native)
        self.gaps += [(modules[gap.name], gap) for gap in scan.gaps]
        self.gaps += [
            (modules[name], semgrep.Gap(name, "Semgrep skipped it")) for name in modules.keys() - scan.scanned
        ]
        found: Matches = defaultdict(dict)
        for match in scan.matches:
            role, _, names = match.rule.split(".")
            node = modules[match.name].at(match.start, match.end)
            # The parser to which Semgrep turns for newer Python leaves the quotes out of a string.
            node = node.parent if node.kind == "string_content" and node.parent else node
            for name in names.split(SHARED):
                found[role, name][node] = None
        return found

    def _judged(self, matches: Matches) -> Iterator[Flaw]:
        scope = self._scope
        named = (node for node in matches[MARK, "request"] if not is_other_request(node))
        matches[MARK, "request"] = {node: None for node in named if is_routed(scope.program, node)}
        for (role, name), nodes in matches.items():
            for node in nodes if role == MARK else ():
                node.module.marks[node].add(name)
        taking = {node.module.unit_of(node) for name in SOURCES for node in matches[MARK, name]}
        scope.has_input = bool(taking)
        untraced: list[tuple[Rule, Node]] = []
        for language in sorted({module.language for module in scope.modules}):
            for rule in rules_for(language):
                if not rule.is_taint:
                    yield from (Flaw(rule, rule.severity, sink) for sink in matches[SINK, rule.id])
                    continue
                tracer = Tracer(scope, rule)
                for sink in filter(partial(_is_worth_tracing, scope, rule), matches[SINK, rule.id]):
                    flows = self._trace(tracer, sink)
                    yield from _flaws(rule, sink, flows)
                    if sink.module.unit_of(sink) in taking and scope.is_changed(sink) and tracer.is_lost(flows):
                        untraced.append((rule, sink))
        yield from self._by_semgrep([pair for pair in untraced if _severity(pair[0], Flow("request", ()))])

    def _trace(self, tracer: Tracer, sink: Node) -> list[Flow]:
        stop_if_cancelled()
        try:
            return tracer.trace(sink)
        except RecursionError:
            self.gaps.append((sink.module, semgrep.Gap("", f"line {sink.line} depends on code nested too deeply")))
            return []

    def _by_semgrep(self, sinks: list[tuple[Rule, Node]]) -> Iterator[Flaw]:
        """Where a trace loses its way beside request data, Semgrep's taint analysis has the last word."""
        units = {unit for _, sink in sinks if (unit := sink.module.unit_of(sink))}
        texts = {module: module.only(units) for module in dict.fromkeys(sink.module for _, sink in sinks)}
        rules = {rule: taint_rule(sink.module.language, rule) for rule, sink in sinks}
        tainted = self._matches(texts, list(rules.values()))
        for rule, sink in sinks:
            yield from _flaws(rule, sink, [Flow("request", ())] if sink in tainted[SINK, rule.id] else [])


def _flaws(rule: Rule, sink: Node, flows: Iterable[Flow]) -> Iterator[Flaw]:
    if rule.serves_text and is_json(sink):
        flows = []
    elif rule.serves_text and is_request_text(sink):
        flows = [replace(flow, is_joined=True) for flow in flows]
    return (Flaw(rule, severity, sink, flow) for flow in flows if (severity := _severity(rule, flow)))


def _is_worth_tracing(scope: Scope, rule: Rule, sink: Node) -> bool:
    is_reachable = scope.has_input or (rule.fires_without_input and scope.is_changed(sink))
    call = sink.parent.parent if sink.parent else None
    if not is_reachable:
        return False
    # The repository's own `open` or `redirect` is followed like any of its functions. Which method a call means is
    # less sure, so that silences only a rule that is unsure itself.
    may_be_own = call and call.kind in CALLS and (not receiver(callee(call)) or rule.severity is Severity.REVIEW)
    if call and may_be_own and scope.program.targets(call):
        return False
    return _applies_in(rule, (sink.enclosing(FUNCTIONS) or sink.statement).text)


def _applies_in(rule: Rule, around: str) -> bool:
    return bool(re.search(rule.context, around)) and not (rule.unless and re.search(rule.unless, around))


def _severity(rule: Rule, flow: Flow) -> Severity | None:
    """Block on proof, ask on doubt, and drop a doubtful hint."""
    levels = {"request": rule.severity.value, "tool": _at_most(rule.severity, Severity.REVIEW).value, **rule.certainty}
    level = (flow.is_joined and levels.get(f"joined-{flow.origin}")) or levels.get(flow.origin, "off")
    if level == "off" or ((flow.is_doubtful or flow.is_returned) and flow.origin not in SOURCES):
        return None
    return _at_most(Severity(level), Severity.REVIEW) if flow.is_doubtful else Severity(level)


def _at_most(severity: Severity, cap: Severity) -> Severity:
    return max(severity, cap, key=lambda level: level.rank)


def _in_context(flaw: Flaw) -> Iterator[Flaw]:
    """Applies the rule's conditions on the code around, and spares tests all but request data."""
    rule, function = flaw.rule, flaw.sink.enclosing(FUNCTIONS)
    statement = flaw.sink.module.text[flaw.sink.statement.start : flaw.sink.end]
    if rule.named and not re.search(rule.named, f"{function_name(function) if function else ''} {statement}"):
        return
    if (rule.constant and not is_constant(flaw.sink)) or (rule.literal and literal(flaw.sink) is None):
        return
    if not rule.is_taint and not _applies_in(rule, function.text if function else statement):
        return
    can_harm_the_host = flaw.flow and flaw.flow.origin == "request" and _HARM_A_VISITOR.isdisjoint(rule.cwe)
    if not flaw.sink.module.is_test or can_harm_the_host:
        yield flaw
    elif flaw.severity is Severity.BLOCK:
        yield Flaw(rule, Severity.WARN, flaw.sink, flaw.flow)
