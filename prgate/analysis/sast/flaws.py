"""Turns the scanners' matches on one side of a change into flaws, each as grave as it is certain."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial

from prgate.analysis.sast import bandit, semgrep
from prgate.analysis.sast.flow import Flow, Tracer
from prgate.analysis.sast.module import SUFFIXES, Module
from prgate.analysis.sast.pack import SOURCES, Rule, rules_for, semgrep_rules
from prgate.analysis.sast.scope import Scope
from prgate.analysis.sast.strings import is_constant
from prgate.analysis.sast.syntax import FUNCTIONS, Node, function_name
from prgate.model.finding import Severity
from prgate.system.process import stop_if_cancelled


@dataclass(frozen=True)
class Flaw:
    rule: Rule
    severity: Severity
    sink: Node
    flow: Flow | None = None

    @property
    def path(self) -> tuple[Node, ...]:
        return (*self.flow.path, self.sink) if self.flow else (self.sink,)


@dataclass(frozen=True)
class Scanned:
    flaws: list[Flaw]
    gaps: list[tuple[Module, semgrep.Gap]]


def find_flaws(scope: Scope, wanted: Collection[str], *, prune: bool = True, native: bool = True) -> Scanned:
    """The flaws of the wanted rules that touch a changed unit."""
    modules = {f"{index}{SUFFIXES[module.grammar]}": module for index, module in enumerate(scope.modules)}
    texts = {name: module.only(scope.scanned) for name, module in modules.items()}
    rules = []
    for language in sorted({module.language for module in modules.values()}):
        text = "\n".join(texts[name] for name, module in modules.items() if module.language == language)
        rules += semgrep_rules(language, wanted, " ".join(text.split()) if prune else None)
    languages = {rule["id"].split(".")[1] for rule in rules}
    staged = {name: text for name, text in texts.items() if modules[name].language in languages}
    changed = {unit.module for unit in scope.changed}
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(copy_context().run, lambda: semgrep.scan(staged, rules, native=native))
        python = {module: texts[name] for name, module in modules.items() if module in changed}
        flaws = [Flaw(rule, rule.severity, node) for rule, node in bandit.scan(python, wanted)]
        scan = running.result()
    flaws += _judge(scope, [(match, modules[match.name].at(match.start, match.end)) for match in scan.matches])
    skipped = [semgrep.Gap(name, "Semgrep skipped it") for name in staged if name not in scan.scanned]
    return Scanned(
        [kept for flaw in flaws if any(map(scope.is_changed, flaw.path)) for kept in _in_context(flaw)],
        [(modules[gap.name], gap) for gap in (*scan.gaps, *skipped)],
    )


def _judge(scope: Scope, matches: Iterable[tuple[semgrep.Match, Node]]) -> Iterator[Flaw]:
    found: defaultdict[tuple[str, str, str], dict[Node, None]] = defaultdict(dict)
    for match, node in matches:
        role, language, name = match.rule.split(".")
        found[role, language, name][node] = None
        if role == "mark":
            node.module.marks[node].add(name)
            scope.has_input |= name in SOURCES
    for language in sorted({language for _, language, _ in found}):
        for rule in rules_for(language):
            sinks = found["sink", language, rule.id]
            if not rule.is_taint:
                yield from (Flaw(rule, rule.severity, sink) for sink in sinks)
                continue
            tracer = Tracer(scope, rule)
            for sink in filter(partial(_is_worth_tracing, scope, rule), sinks):
                stop_if_cancelled()
                flows = tracer.trace(sink)
                is_lost = not tracer.saw_more and not any(flow.origin in SOURCES for flow in flows)
                if is_lost and sink in found["flow", language, rule.id]:
                    flows.append(Flow("request", ()))
                yield from (Flaw(rule, severity, sink, flow) for flow in flows if (severity := _severity(rule, flow)))


def _is_worth_tracing(scope: Scope, rule: Rule, sink: Node) -> bool:
    is_reachable = scope.has_input or (rule.fires_without_input and scope.is_changed(sink))
    return is_reachable and bool(re.search(rule.context, (sink.enclosing(FUNCTIONS) or sink.statement).text))


def _severity(rule: Rule, flow: Flow) -> Severity | None:
    """Block on proof, ask on doubt, and drop a doubtful hint."""
    levels = {"request": rule.severity.value, "tool": _at_most(rule.severity, Severity.REVIEW).value, **rule.certainty}
    level = (flow.is_joined and levels.get(f"joined-{flow.origin}")) or levels.get(flow.origin, "off")
    if level == "off" or (flow.is_doubtful and flow.origin not in SOURCES):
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
    if rule.constant and not is_constant(flaw.sink):
        return
    if rule.context and not rule.is_taint and not re.search(rule.context, function.text if function else statement):
        return
    if not flaw.sink.module.is_test or (flaw.flow and flaw.flow.origin == "request"):
        yield flaw
    elif flaw.severity is Severity.BLOCK:
        yield Flaw(rule, Severity.WARN, flaw.sink, flaw.flow)
