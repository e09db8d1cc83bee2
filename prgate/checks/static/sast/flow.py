"""Follows a value back from a sink, through the repository's own functions and past no guard.

Semgrep marks the sources, sinks and sanitizers. Its own taint analysis gives no path, crosses no call and knows
no guard, so it is asked only where this trace loses its way.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from prgate.checks.static.sast.definitions import (
    COMPREHENSIONS,
    KEYS,
    UPDATES,
    Fact,
    Key,
    Search,
    Write,
    constant_keys,
    facts_at,
    is_position,
    part_taken,
    search,
)
from prgate.checks.static.sast.expressions import (
    PARSED,
    RECORDS,
    SEQUENCES,
    carriers,
    defaults_of,
    is_arithmetic,
    is_opaque,
    is_test,
    is_tuple,
)
from prgate.checks.static.sast.guards import Guards, Strength
from prgate.checks.static.sast.pack import CLEAN, SOURCES, Rule, flow_settings
from prgate.checks.static.sast.program import passed
from prgate.checks.static.sast.schemas import cannot_hold_text, is_bound_harmless, is_harmless_part, is_parsed_harmless
from prgate.checks.static.sast.scope import CALL_DEPTH, Scope
from prgate.checks.static.sast.strings import HOLE, Piece, pieces, sketch
from prgate.checks.static.sast.syntax import (
    CALLS,
    FUNCTIONS,
    MEMBERS,
    NAMES,
    PAIRS,
    SUBSCRIPTS,
    Node,
    arguments,
    callee,
    function_name,
    key_of,
    kinds,
    last_name,
    parameters,
    receiver,
    returned,
    root_name,
)

_DEEPEST = 100
_CLEANING = re.compile(r"(?i)sanit|escap|quot|clean|safe|valid|secure|slug")
_CALLBACKS = kinds("map forEach flatMap filter find some every then")


@dataclass(frozen=True)
class Flow:
    origin: str
    """"request", "tool", "parameter" or "unknown"."""
    path: tuple[Node, ...]
    """From the origin on."""
    is_joined: bool = False
    """It is only a later piece of a string or path, so its author meant it as data."""
    is_doubtful: bool = False
    is_returned: bool = False
    """It came out of one of the repository's functions."""
    key: Key = ()
    """For a parameter: the part of it that flows."""


class Tracer:
    """Traces for one rule, whose sanitizers and guards it heeds."""

    def __init__(self, scope: Scope, rule: Rule) -> None:
        self._scope, self._rule = scope, rule
        self._guards = Guards(rule.guards, scope.program)
        self._known: dict[tuple[Node, Key, Node], list[Flow]] = {}
        self._depth = 0
        self._saw_more = False
        """Whether the last trace met something that Semgrep cannot judge."""

    def trace(self, sink: Node) -> list[Flow]:
        self._saw_more = False
        flows = self._value(sink, (), sink)
        return flows + self._from_callers(flows, CALL_DEPTH if self._scope.has_input else 0)

    def is_lost(self, flows: list[Flow]) -> bool:
        """Whether the last trace ended at a variable that may have been given request data in a way unknown here."""
        return not self._saw_more and bool(flows) and not any(flow.origin in SOURCES for flow in flows)

    def _from_callers(self, flows: list[Flow], depth: int) -> list[Flow]:
        found = []
        for flow in flows:
            if not depth or flow.origin != "parameter" or not (function := flow.path[0].enclosing(FUNCTIONS)):
                continue
            for call in self._scope.callers.get(function, ()):
                given = self._given(call, function, flow, call)
                found += [*given, *self._from_callers(given, depth - 1)]
        return _distinct(flow for flow in found if flow.origin in SOURCES)

    def _given(self, call: Node, function: Node, inner: Flow, site: Node) -> list[Flow]:
        """Continues a flow from a parameter back into what one call passes for it."""
        return [
            replace(
                flow,
                path=(*flow.path, call, *inner.path),
                is_joined=flow.is_joined or inner.is_joined,
                is_doubtful=flow.is_doubtful or inner.is_doubtful,
            )
            for flow in self._all(passed(call, function, inner.path[0]), site, inner.key)
        ]

    def _all(self, nodes: Iterable[Node], site: Node, key: Key = ()) -> list[Flow]:
        return [flow for node in nodes for flow in self._value(node, key, site)]

    def _value(self, node: Node, key: Key, site: Node) -> list[Flow]:
        """`site` is where the value is finally used in this function: guards up to there count."""
        if (node, key, site) not in self._known:
            if self._depth > _DEEPEST:
                return [Flow("unknown", (node,))]
            self._known[node, key, site] = []  # What a loop or recursion finds when it comes back here.
            self._depth += 1
            try:
                self._known[node, key, site] = _distinct(self._guarded(node, key, site))
            finally:
                self._depth -= 1
        return self._known[node, key, site]

    def _is_clean(self, node: Node) -> bool:
        return not {CLEAN, self._rule.id}.isdisjoint(node.module.marks.get(node, ()))

    def _guarded(self, node: Node, key: Key, site: Node) -> list[Flow]:
        # A record may be harmless as a whole, and its fields not.
        if self._is_clean(node) and not (key and node.kind in RECORDS):
            return []
        origin = _origin(node)
        if origin and is_harmless_part(self._scope.program, node, key):
            self._saw_more = True
            return []
        flows = [Flow(origin, (node,))] if origin else self._expression(node, key, site)
        if not flows or not (origin or node.kind in NAMES | MEMBERS | SUBSCRIPTS | CALLS):
            return flows
        # A test of an earlier value of the variable says nothing of this one.
        since = max((step.end for flow in flows for step in flow.path[1:][-1:] if _same_body(step, node)), default=0)
        facts = [fact for fact in facts_at(site) if node.kind not in NAMES or fact.condition.end >= since]
        facts += facts_at(node) if node.enclosing(("conditional_expression", "ternary_expression")) else []
        strength = max((self._guards.strength(fact, node.text) for fact in facts), default=Strength.NONE)
        self._saw_more |= strength > Strength.NONE
        return [] if strength is Strength.SAFE else _doubted(flows) if strength else flows

    def _expression(self, node: Node, key: Key, site: Node) -> list[Flow]:
        if is_test(node):
            return []
        if is_arithmetic(node):
            self._saw_more = True
            return []
        if self._rule.binds_structs and node.kind == "composite_literal" and not (key or node.text.startswith("[")):
            self._saw_more = True
            return []
        if node.kind in NAMES or node.kind == "this":
            return self._variable(node, key, site)
        if (parts := pieces(node)) is not None:
            # What `text += more` adds to is among the variable's other writes.
            return self._joined(parts, site, start=int(node.kind in UPDATES))
        if node.kind in CALLS:
            return self._call(node, key, site)
        if holder := receiver(node):
            self._saw_more |= node.kind in SUBSCRIPTS
            part = key_of(node)
            is_wrapper = part in PARSED or node.children[-1].text.isdigit()
            is_kept = key and key != KEYS and not is_position(key) and is_wrapper
            flows = self._value(holder, key if is_kept else (part,) if part else (), site)
            return _doubted(flows) if flows and is_opaque(self._scope.program, node) else flows
        is_passed_on = node.kind not in RECORDS | PAIRS and (key != KEYS or node.kind not in SEQUENCES)
        is_passed_on &= not (is_position(key) and is_tuple(node))
        self._saw_more |= bool(key and (node.kind in RECORDS or is_tuple(node))) or node.kind in COMPREHENSIONS
        return self._all(carriers(node, key), site, key if is_passed_on else ())

    def _variable(self, name: Node, key: Key, site: Node) -> list[Flow]:
        def is_guard(fact: Fact) -> bool:
            is_safe = self._guards.strength(fact, name.text) is Strength.SAFE
            self._saw_more |= is_safe
            return is_safe

        if is_bound_harmless(self._scope.program, name, key):
            self._saw_more = True
            return []
        found = Search(name, key, is_guard)
        self._saw_more |= bool(key and found.writes)
        flows = [flow for write in found.writes for flow in self._written(write, key, site)]
        if found.parameter:
            flows += self._parameter(found.parameter, key)
        elif not found.is_bound and not name.text.isupper() and not (key and key[0].isupper()):
            flows.append(Flow("unknown", (name,)))
        return flows

    def _written(self, write: Write, key: Key, site: Node) -> list[Flow]:
        if self._is_clean(write.place) or (write.takes and write.target and self._is_clean(write.target)):
            return []
        if write.target and (origin := _origin(write.target)):
            return [Flow(origin, (write.target,))]
        values = (write.index,) if write.index and key == KEYS else write.values
        flows = self._all(values, site, write.takes or (key if write.replaces or is_position(key) else ()))
        return [replace(flow, path=(*flow.path, write.place)) for flow in flows]

    def _parameter(self, name: Node, key: Key) -> list[Flow]:
        function = name.enclosing(FUNCTIONS)
        assert function
        if name.text in ("self", "cls"):
            return [Flow("unknown", (name,))]
        if cannot_hold_text(self._scope.program, function, name, key):
            self._saw_more = True
            return []
        is_plain = name.parent is function.field("parameters") and name.module.language == "python"
        if (is_plain and name.text in ("request", "req")) or (name.text == "req" and key == ("user",)):
            # Only some of its parts are the caller's, and they are marked where they are read.
            return []
        declared = (name, *(node for node in name.ancestors() if function.holds(node) and node is not function))
        if origin := next(filter(None, map(_origin, declared)), None):
            return [Flow(origin, (name,))]
        call = function.parent.parent if function.parent else None
        if call and call.kind in CALLS and last_name(callee(call)) in _CALLBACKS and (items := receiver(callee(call))):
            is_index = any(node.holds(name) for node in parameters(function)[1:2])
            self._saw_more |= is_index
            return [] if is_index else self._value(items, (), call)
        # Semgrep alone takes whatever follows `request` for a view's argument.
        self._saw_more |= parameters(function)[0].text.startswith("request")
        return [Flow("parameter", (name,), key=part_taken(name) or key)]

    def _joined(self, parts: list[Piece], site: Node, start: int) -> list[Flow]:
        flows: list[Flow] = []
        for index, part in enumerate(parts[start:], start):
            found = self._value(part, (), site) if isinstance(part, Node) else []
            self._saw_more |= part == HOLE
            before = "".join(map(sketch, parts[:index])) if found else ""
            if self._rule.harmless_after and re.search(self._rule.harmless_after, before):
                self._saw_more = True
            else:
                is_joined = bool(re.search(self._rule.joined_after, before))
                flows += [replace(flow, is_joined=flow.is_joined or is_joined) for flow in found]
        return flows

    def _call(self, call: Node, key: Key, site: Node) -> list[Flow]:
        if functions := self._scope.program.targets(call):
            self._saw_more = True
            if not self._scope.has_input:
                return []
            return [flow for function in functions for flow in self._summary(call, function, key, site)]
        function, given = callee(call), arguments(call)
        if _origin(function):
            return self._value(function, (), site)
        if is_parsed_harmless(self._scope.program, call, key):
            self._saw_more = True
            return []
        holder, name = receiver(function), last_name(function)
        settings = flow_settings(call.module.language)
        root = root_name(function)
        is_library = not holder or (
            root is not None and not search(root).is_bound and root.text not in ("this", "self")
        )
        if name in ("get", "Get", "pop") and holder:
            self._saw_more = True
            keys = constant_keys(given)
            return self._value(holder, keys, site) + self._all(defaults_of(call), site)
        key = () if is_position(key) else key
        key = KEYS if name == "keys" else () if key == KEYS and name not in ("items", "copy") else key
        own = self._value(holder, key, site) if holder else []
        own = [flow for flow in own if not is_library or flow.path[0] is not root]
        if is_opaque(self._scope.program, function):
            own = _doubted(own)
        if name == "filter" and given and given[0].kind in FUNCTIONS:
            strength = self._guards.of_filter(given[0])
            self._saw_more = True
            return [] if strength is Strength.SAFE else _doubted(own) if strength else own
        if re.fullmatch(settings["lookups"], name):
            self._saw_more = True
            return own or [Flow("unknown", (call,))]
        if name == "map" and given and given[0].kind in FUNCTIONS:
            self._saw_more = True
            return self._all(returned(given[0]), site)
        flows = self._all((node for node in given if not key or key_of(node) == key[0] or node.kind not in PAIRS), site)
        if self._rule.serves_text and name in ("replace", "replaceAll"):
            return own + [replace(flow, is_joined=True) for flow in flows]
        if re.search(settings["passing_calls"], function.text):
            return own + flows
        self._saw_more = True
        return own + [replace(flow, is_doubtful=True, is_joined=False) for flow in flows]

    def _summary(self, call: Node, function: Node, key: Key, site: Node) -> list[Flow]:
        """What one of the repository's functions returns, for the arguments of this call."""
        flows = []
        for flow in (flow for value in returned(function) for flow in self._value(value, key, value)):
            is_own = flow.origin == "parameter" and flow.path[0].enclosing(FUNCTIONS) is function
            flows += self._given(call, function, flow, site) if is_own else [flow]
        # It may be a sanitizer of the repository's own, or lie too far away for Semgrep to have marked any in it.
        if _CLEANING.search(function_name(function)) or function.module.unit_of(function) not in self._scope.scanned:
            flows = _doubted(flows)
        return [replace(flow, is_returned=True) for flow in flows]


def _origin(node: Node) -> str | None:
    return next((origin for origin in SOURCES if origin in node.module.marks.get(node, ())), None)


def _same_body(step: Node, use: Node) -> bool:
    return step.module is use.module and step.end <= use.start and step.enclosing(FUNCTIONS) is use.enclosing(FUNCTIONS)


def _doubted(flows: list[Flow]) -> list[Flow]:
    return [replace(flow, is_doubtful=True) for flow in flows]


def _distinct(flows: Iterable[Flow]) -> list[Flow]:
    """One path for each way that an origin can arrive."""
    found: dict[tuple[object, ...], Flow] = {}
    for flow in flows:
        found.setdefault((flow.path[0], flow.is_joined, flow.is_doubtful, flow.is_returned, flow.key), flow)
    return list(found.values())
