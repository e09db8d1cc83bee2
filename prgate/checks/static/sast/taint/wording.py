"""Puts a flow into words: where the data enters, how it gets to the sink, and what its guards let through."""

import re
from collections.abc import Hashable, Iterator
from itertools import groupby

from prgate.checks.static.sast.findings import Flaw
from prgate.checks.static.sast.identity import tokens
from prgate.checks.static.sast.locations import locate
from prgate.checks.static.sast.taint.flows import Flow
from prgate.checks.static.sast.taint.marks import UNCLEAR
from prgate.checks.static.sast.taint.rules import SinkKind
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.values import DOUBTFUL, Place
from prgate.code.tree import Node
from prgate.model.finding import Severity, Step

_LONGEST_TRACE = 12
_SUBJECTS = {
    "request": "Request data",
    "browser": "Request data",
    "tool": "The tool argument `{}`",
    "model": "A model's answer",
    "archive": "What an archive or a download holds",
    "parameter": "The parameter `{}`",
    "unknown": "A value that is not constant",
}


def as_flaw(flow: Flow, severity: Severity, place: Place, better_guarded: Flow | None) -> Flaw:
    """The flaw stands at `place`, and is identified by its sink."""
    sink, scope = flow.hit.place, flow.scope
    location = locate(scope.source, *sink.node.span)
    where = "" if place is sink else f" in `{location.function_name or scope.path}`"
    subject = _SUBJECTS[flow.taint.origin].format(_name(flow))
    sentences = (f"{subject} {flow.rule.message}{where}.", *_caveats(flow, better_guarded))
    # A path that is built once, then tested, read and deleted, is one flaw.
    built = flow.taint.trace[-1]
    is_built = flow.taint.before and sink.node.kind == "name" and built.action == "assigned to"
    places: list[Hashable] = [(scope.path, location.statement.span)]
    if is_built:
        places.append((built.scope.path, built.node.span))
    # One lost guard is one flaw, however many sinks lie behind it.
    if better_guarded and severity is Severity.REVIEW:
        places.append((place.scope.path, place.scope.key))
    if flow.kind.one_for_each_source:
        places.append(id(flow.taint.trace[0].node))
    call = None if sink.node is flow.hit.call else location.call
    code = tokens((call or sink.node).source)
    line = place.node.line or flow.hit.call.line or 1
    path, source = place.scope.path, place.scope.source
    function = location.function_name
    message, trace = " ".join(sentences), _trace(flow)
    return Flaw(flow.rule, severity, message, path, source, line, function, code, places, is_traced=True, trace=trace)


def _name(flow: Flow) -> str:
    """Of an argument that is picked from a record of them, or else of the parameter."""
    entry, keys = flow.taint.trace[0].node, [key for key in flow.taint.access[1:] if key.isidentifier()]
    return keys[0] if keys and entry.kind != "name" else _brief(entry)


def _caveats(flow: Flow, better_guarded: Flow | None) -> Iterator[str]:
    if better_guarded:
        lost = sorted(flow.steps(better_guarded.taint.marks) - flow.taint.marks)
        step = re.sub(r"^\w+ (passed |failed |replaced )?", "", lost[0])[:80] if lost else ""
        named = f": `{step.replace('`', chr(39))}`" if step and step not in ("option", "bound") else ""
        yield f"The change removes or weakens a check or a sanitizer on its way{named}."
    if flow.is_partly_guarded and flow.threats:
        yield _what_gets_through(flow)
    elif DOUBTFUL in flow.taint.traits:
        yield "A call on the way, which could not be followed with certainty, may make it safe."
    elif not flow.is_sure_of_sink:
        yield "The call is recognised only by its name."


def _what_gets_through(flow: Flow) -> str:
    marks = flow.taint.marks
    named = [says for mark, says in flow.kind.partly.items() if mark in marks]
    if not named and (UNCLEAR in marks or not flow.threats[0].says):
        return "A test on the way may or may not make it safe."
    return f"Its guard is partial: {(named or [flow.threats[0].says])[0]}."


def _brief(node: Node) -> str:
    return re.split(r"[(\n\"'`]", node.source or node.text)[0].rstrip("[")[:60]


def _trace(flow: Flow) -> tuple[Step, ...]:
    first, *others = flow.taint.trace
    places = [first, *(place for place in others if place.action), flow.hit.place]
    notes = [f"`{_brief(first.node)}` enters", *map(_note, places[1:-1]), f"it {flow.rule.message}"]
    steps = [Step(place.scope.path, place.node.line or 1, note) for place, note in zip(places, notes, strict=True)]
    middle = [next(group) for _, group in groupby(steps[1:-1], lambda step: (step.path, step.line))]
    ends = {(step.path, step.line) for step in (steps[0], steps[-1])}
    middle = [step for step in middle if (step.path, step.line) not in ends or step.note.startswith("passed")]
    return (steps[0], *middle[-_LONGEST_TRACE:], steps[-1]) if middle or len(ends) > 1 else ()


def _note(place: Place) -> str:
    named = place.node.parts[0] if place.node.kind in ("call", "assign") else place.node
    return f"{place.action} `{_brief(named)}`"


def lost_guard(function: Namespace, kind: SinkKind, parameter: str) -> Flaw:
    """No sink was found behind it, so it is identified by the function."""
    rule = kind.rules[function.language]
    message = f"`{function.name}` guards `{parameter}` less than it did, which matters if it {rule.message}."
    place = function.path, function.key
    line = function.node.line
    return Flaw(
        rule, Severity.REVIEW, message, function.path, function.source, line, function.name, parameter, (place,)
    )
