"""Judges the data that arrives at sinks, and tells which of it a change brought there or stopped guarding."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property

from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.taint.frame import Hit
from prgate.checks.static.sast.taint.marks import STEP, UNCLEAR, USE, Marks, labels, ruled_out
from prgate.checks.static.sast.taint.rules import Threat, at_most, sink_kinds
from prgate.checks.static.sast.taint.values import DOUBTFUL, UNKNOWN
from prgate.model.finding import Severity


class Flow:
    def __init__(self, hit: Hit) -> None:
        self.hit, self.taint, self.kind = hit, hit.taint, sink_kinds()[hit.kind]
        self.scope = hit.place.scope
        self.rule = self.kind.rules[self.scope.language]

    @cached_property
    def threats(self) -> list[Threat]:
        return self.kind.getting_through(self.taint, self.taint.marks)

    @property
    def may_do_harm(self) -> bool:
        return bool(self.threats) or not self.taint.marks.isdisjoint(self.kind.nearly)

    @cached_property
    def is_sure_of_sink(self) -> bool:
        """A sink that is known only by its spelling is borne out by the text that it is given."""
        return not self.hit.is_guess or bool(self.kind.evidence and re.search(self.kind.evidence, self.taint.before))

    @cached_property
    def is_doubtful(self) -> bool:
        is_unsure = self.kind.unsure_after and re.search(self.kind.unsure_after, self.taint.before)
        return DOUBTFUL in self.taint.traits or not self.is_sure_of_sink or bool(is_unsure)

    @cached_property
    def is_partly_guarded(self) -> bool:
        return self.kind.is_partly_guarded(self.taint)

    @cached_property
    def severity(self) -> Severity | None:
        """Block on proof, ask on doubt, and drop a doubtful hint."""
        level = self.kind.level(self.scope.language, self.taint)
        if not level or not self.threats or self.hit.is_latent:
            return None
        if not self.is_doubtful and not self.is_partly_guarded:
            return level
        is_too_unsure = self.kind.needs_certainty and DOUBTFUL in self.taint.traits
        return at_most(level, Severity.REVIEW) if self.taint.is_source and not is_too_unsure else None

    @cached_property
    def code(self) -> str:
        return tokens(self.hit.call.source)

    @cached_property
    def origin(self) -> tuple[str, ...]:
        """Where the data enters and the keys that pick it, without what is done to it."""
        if self.taint.origin == UNKNOWN:
            return (UNKNOWN, self.taint.trace[0].node.dotted)
        return self.taint.origin, *(key for key in self.taint.access if re.fullmatch(r"[\w.-]+", key))

    def steps(self, marks: Marks) -> Marks:
        return labels(marks, STEP, USE) if self.taint.is_source else labels(marks, STEP)

    def is_less_guarded_than(self, old: "Flow") -> bool:
        if not self.kind.reports_lost_guards or not self.may_do_harm:
            return False
        before = self.kind.getting_through(self.taint, old.taint.marks)
        lets_more_through = not set(self.threats) <= set(before)
        is_meant_as_code = self.kind.takes_whole_statements and not self.taint.before
        if not self.taint.is_source and (DOUBTFUL in self.taint.traits or is_meant_as_code):
            return False
        # A step that says nothing of this kind of sink, such as escaping HTML before a query, is not missed.
        was_relevant = old.is_partly_guarded or not old.threats or labels(old.taint.marks, USE)
        has_fewer_steps = len(self.steps(self.taint.marks)) < len(self.steps(old.taint.marks))
        if self.taint.is_source:
            return lets_more_through or bool(was_relevant and has_fewer_steps)
        # With no source in sight, a step must be gone that is known to have ruled something out.
        # A library's sanitizer shows in the access, and not as a label.
        has_lost_a_step = self.steps(old.taint.marks) - self.taint.marks or set(old.taint.access[1:]) - set(
            self.taint.access
        )
        has_lost_a_mark = ruled_out(old.taint.marks) - self.taint.marks - {UNCLEAR}
        return bool(has_lost_a_step and (lets_more_through or (was_relevant and has_fewer_steps and has_lost_a_mark)))

    def is_more_severe_than(self, old: "Flow") -> bool:
        return bool(self.severity and (not old.severity or self.severity.rank < old.severity.rank))


def flows_of(hits: Iterable[Hit]) -> list[Flow]:
    """One for each piece of data at each sink: the least guarded."""
    found: dict[Hashable, Flow] = {}
    for hit in hits:
        kind, taint = sink_kinds()[hit.kind], hit.taint
        is_harmless = kind.harmless_after and re.search(kind.harmless_after, taint.before)
        if is_harmless or hit.place.scope.language not in kind.rules:
            continue
        flow, entry = Flow(hit), taint.trace[0]
        key = hit.kind, flow.scope.path, id(hit.call), entry.scope.path, id(entry.node), flow.origin
        earlier = found.setdefault(key, flow)
        if earlier is not flow and _exposure(flow) > _exposure(earlier):
            found[key] = flow
    return [flow for flow in found.values() if not _is_declared_harmless(flow)]


def _exposure(flow: Flow) -> tuple[int, int, int]:
    return -flow.severity.rank if flow.severity else -len(Severity), len(flow.threats), -len(flow.taint.marks)


def _is_declared_harmless(flow: Flow) -> bool:
    """Its function names another content type than HTML, in a string and not in a comment."""
    if not flow.kind.unless_declared or not flow.threats:
        return False
    is_returned = flow.hit.call is flow.hit.place.node
    nodes = list((flow.hit.call if is_returned else flow.scope.body).walk())
    written = [node.value for node in nodes if node.kind in ("string", "template")]
    # Express takes `res.type("json")`.
    types = (argument.value for node in nodes if node.is_call("type") for argument in node.arguments)
    written += [f"application/{name}" for name in types if "html" not in name]
    return bool(re.search(flow.kind.unless_declared, "\n".join(written)))


_LIKENESSES: Sequence[Callable[[Flow], Hashable]] = (
    lambda flow: (flow.scope.path, flow.scope.key, flow.code, flow.origin, flow.taint.trace[0].scope.key),
    lambda flow: (flow.scope.name, flow.code, flow.origin),
    lambda flow: (flow.code, flow.origin),
    lambda flow: (flow.scope.path, flow.scope.key, flow.origin),
    lambda flow: (flow.taint.trace[0].scope.path, flow.taint.trace[0].scope.key, flow.origin),
    # A parameter or a variable may have been renamed.
    lambda flow: flow if flow.taint.is_source else (flow.scope.path, flow.scope.key, flow.code, flow.taint.origin),
)


def differences(head: Iterable[Flow], base: Iterable[Flow]) -> list[tuple[Flow, Flow | None]]:
    """The flows that no flow at the base accounts for, each with its better guarded or less severe counterpart."""
    old = list(base)
    were_worse = {(flow.kind.name, *_entrance(flow)) for flow in old if flow.threats}
    new = [flow for flow in head if (flow.kind.lesser_than, *_entrance(flow)) not in were_worse]
    old_ones = _pair(new, old, lambda now, was: now.taint.marks == was.taint.marks and now.severity is was.severity)
    old_ones += _pair(new, old, lambda now, was: not now.is_more_severe_than(was) and not now.is_less_guarded_than(was))
    # Old data that now goes through a helper is the same flaw at each of the helper's sinks.
    in_helpers = (pair for pair in old_ones if pair[0].scope is not pair[0].taint.trace[0].scope)
    moved = {_arrival(now) for now, was in in_helpers if now.scope.key != was.scope.key}
    new = [flow for flow in new if _arrival(flow) not in moved]
    worse = _pair(new, old, lambda now, was: True)
    return [*worse, *((flow, None) for flow in new)]


def _entrance(flow: Flow) -> tuple[Hashable, ...]:
    entry = flow.taint.trace[0].scope
    return entry.path, entry.key, flow.taint.origin, flow.scope.path


def _arrival(flow: Flow) -> Hashable:
    return flow.scope, flow.rule, id(flow.taint.trace[0].node), flow.origin, flow.severity


def _pair(new: list[Flow], old: list[Flow], fits: Callable[[Flow, Flow], bool]) -> list[tuple[Flow, Flow]]:
    """Takes the pairs out of both lists, the closest first."""
    pairs = []
    for likeness in _LIKENESSES:
        if not new or not old:
            break
        candidates: dict[Hashable, list[Flow]] = {}
        for flow in old:
            candidates.setdefault((flow.rule.cwe[0], likeness(flow)), []).append(flow)
        for flow in new:
            alike = candidates.get((flow.rule.cwe[0], likeness(flow)), [])
            if partner := next((other for other in alike if fits(flow, other)), None):
                alike.remove(partner)
                pairs.append((flow, partner))
        paired = {flow for pair in pairs for flow in pair}
        new[:], old[:] = ([flow for flow in flows if flow not in paired] for flows in (new, old))
    return pairs
