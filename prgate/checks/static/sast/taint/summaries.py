"""Calls of the repository's own functions. Each is followed for the arguments that it is given, and summarised."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from prgate.checks.static.sast.taint.arguments import SPREAD_KEYWORDS, Argument, Call
from prgate.checks.static.sast.taint.assignments import assign, mutate
from prgate.checks.static.sast.taint.frame import Frame, Hit, Target, joined
from prgate.checks.static.sast.taint.marks import Facts
from prgate.checks.static.sast.taint.members import member
from prgate.checks.static.sast.taint.names import SELF, class_of, instance_of, own_member, typed
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.statements import returned
from prgate.checks.static.sast.taint.values import (
    DOUBTFUL,
    EMPTY,
    LIST,
    NULL,
    OUTSIDE,
    TABLE,
    UNKNOWN,
    VARYING,
    Place,
    Value,
    holding,
    list_of,
    listed,
    merged,
)
from prgate.code.tree import Node

_NOT_IMPLEMENTED = re.compile(r"(?i)not ?implemented|abstract|must (be )?(implement|overrid)")


class Summary(NamedTuple):
    result: Value
    facts: Facts | None
    """What holds once it has returned; None if it never does."""
    changed: dict[str, Value]
    """The parameters whose objects it altered."""
    hits: list[Hit]


def is_abstract(function: Namespace) -> bool:
    if not function.owner or function.name in ("__init__", "constructor"):
        return False
    is_marked = any("abstract" in mark.last_name for mark in function.node.decorators) or "..." in function.text
    says_so = bool(_NOT_IMPLEMENTED.search(function.text))
    # The text is searched first, since that spares lowering the body.
    if not (is_marked or says_so) or len(statements := function.body.parts) > 1:
        return False
    if not statements:
        return is_marked
    return statements[0].kind == "raise" and bool(_NOT_IMPLEMENTED.search(statements[0].text))


def receiver_name(function: Namespace) -> str | None:
    if function.node.receiver:
        return function.node.receiver.value
    if function.language == "javascript":
        return None if function.parent and function.parent.is_function else "this"
    is_bound = function.owner and function.parameters and function.parameters[0].value in SELF
    return function.parameters[0].value if is_bound else None


def own_parameters(function: Namespace) -> Sequence[Node]:
    return function.parameters[1:] if function.language == "python" and receiver_name(function) else function.parameters


def run(frame: Frame, receiver: Value | None, given: Sequence[Value]) -> Summary:
    function = frame.scope
    if name := receiver_name(function):
        is_object = receiver and (receiver.fields or any(target.kind != "module" for target in receiver.targets))
        frame.state.variables[name] = receiver if receiver and is_object else instance_of(class_of(frame) or EMPTY)
    for parameter, value in zip(own_parameters(function), given, strict=True):
        assign(frame, parameter, Argument(typed(frame, value, parameter), parameter))
    at_start, frame.rebound = dict(frame.state.variables), set()
    body = function.body
    if body.origin is None and body.parts:
        returned(frame, body.parts[0], frame.evaluate(body.parts[0]))
    else:
        frame.evaluate(body)
        returned(frame, function.node, NULL)
    frame.state = joined([state for state, _ in frame.exits] or [frame.state])
    changed = {
        name: now
        for name, value in at_start.items()
        if name not in frame.rebound and (now := frame.state.variables[name]).fields is not value.fields and now.fields
    }
    result = merged(value for _, value in frame.exits)
    return Summary(result, frame.state.facts if frame.exits else None, changed, frame.hits)


def call_own(call: Call, targets: Sequence[Target]) -> Value | None:
    """None if it is too far from the change to be worth following."""
    caller = call.frame
    targets = [target for target in targets if caller.analysis.may_follow(call, target)]
    if not targets:
        return None
    if len(targets) == 1:
        return _follow(call, targets[0])
    ways = [caller.branch({}, partial(_follow, call, target)) for target in targets]
    caller.state = joined(state for state, _ in ways)
    return merged(value for _, value in ways if value)


def _follow(call: Call, target: Target) -> Value:
    caller, function = call.frame, target.scope
    arguments = list(_bound(call, function))
    passed = caller.place(call.node, "passed to")
    given = [_received(argument.value, passed, Place(function, at, "received as")) for at, argument in arguments]
    receiver = call.receiver.value.through(passed) if call.receiver else None
    summary = caller.analysis.summary(call, target, receiver, given)
    # What a function does with data of its own is judged when that function changes.
    caller.hits += [
        hit for hit in summary.hits if target.closure or hit.taint.origin != UNKNOWN or len(hit.taint.trace) > 1
    ]
    caller.state.learn(summary.facts)
    holders = {parameter.value: argument for parameter, argument in arguments if not argument.is_spread}
    if call.receiver:
        holders[receiver_name(function) or ""] = call.receiver
    for name, value in summary.changed.items():
        if (holder := holders.get(name)) and holder.node is not call.node:
            original = caller.evaluate(holder.node) if holder.node.kind == "name" else holder.value
            mutate(caller, holder.node, original.but(fields=value.fields))
    if function.node.annotation and summary.result.shape != LIST and not summary.result.rank > VARYING:
        return typed(caller.analysis.lookup_frame(function), summary.result, function.node)
    return summary.result


def _received(value: Value, *places: Place) -> Value:
    if value.rank > VARYING:
        return value.through(*places)
    return value.but(taints=tuple(taint.through(*places) for taint in value.taints))


def _bound(call: Call, function: Namespace) -> Iterator[tuple[Node, Argument]]:
    """Each parameter with what it is given."""
    positional, keywords = list(call.arguments), dict(call.keywords)
    rest = keywords.pop(SPREAD_KEYWORDS, None)
    for parameter in own_parameters(function):
        if parameter.has("rest"):
            values = [argument.value for argument in positional]
            is_open = any(argument.is_spread for argument in positional)
            yield parameter, Argument(list_of(merged(values)) if is_open else listed(values), call.node, is_spread=True)
            positional = []
        elif parameter.has("keywords"):
            fields = {key: argument.value for key, argument in keywords.items()}
            yield parameter, Argument(Value(rest.value.taints if rest else (), shape=TABLE, fields=fields), call.node)
        elif parameter.value in keywords:
            yield parameter, keywords.pop(parameter.value)
        elif positional:
            yield parameter, positional[0] if positional[0].is_spread else positional.pop(0)
        elif rest and rest.value.taints:
            yield parameter, Argument(member(call.frame, rest.value, parameter.value, call.node), call.node)
        elif parameter.default:
            outside = call.frame.analysis.lookup_frame(function.parent or function)
            yield parameter, Argument(outside.evaluate(parameter.default), call.node)
        else:
            yield parameter, Argument(NULL, call.node)


def construct(call: Call, kind: Value) -> Value:
    instance = instance_of(kind)
    name = "__init__" if call.frame.scope.language == "python" else "constructor"
    initializer = own_member(call.frame, instance, name)
    functions = [target for target in initializer.targets if target.kind == "function"] if initializer else []
    if not functions:
        return _record(call, instance)
    if not call.rank and not any(value.targets or value.name for value in call.values):
        return instance
    holder = Node("name", f"<new {id(call.node)}>")
    call.frame.state.variables[holder.value] = instance
    call_own(replace(call, receiver=Argument(instance, holder)), functions)
    return call.frame.state.variables.pop(holder.value, instance)


def _record(call: Call, instance: Value) -> Value:
    """A data class takes its fields in order. A form or a schema is given all its data at once."""
    owner = instance.targets[0].scope
    declared = [name for name, found in owner.bindings.items() if found[0].node.kind == "assign"]
    keywords = {key: argument.value for key, argument in call.keywords.items()}
    whole = [keywords.pop(key) for key in (SPREAD_KEYWORDS, "data") if key in keywords and key not in declared]
    given = [argument.value for argument in call.arguments]
    if instance.name and not instance.name.endswith("NamedTuple"):
        whole, given = [*whole, *given], []
    fields = {**dict(zip(declared, given, strict=False)), **keywords}
    return instance.but(taints=holding(whole).marked({"fields"}).taints, fields=fields)


def call_by_name(call: Call) -> Value | None:
    """A method of an object whose class cannot be told, such as a service from a registry. A name proves little."""
    is_data = call.owner.rank == OUTSIDE or call.owner.shape
    if not call.receiver or is_data or not (call.owner.taints or call.owner.targets or call.name.count(".") > 1):
        return None
    targets = call.frame.analysis.functions_named(call)
    doubted = replace(call, receiver=None)
    doubted.arguments = [argument._replace(value=argument.value.having(DOUBTFUL)) for argument in call.arguments]
    doubted.keywords = {key: given._replace(value=given.value.having(DOUBTFUL)) for key, given in call.keywords.items()}
    was_live = call.frame.state.is_live
    result = call_own(doubted, targets)
    call.frame.state.is_live = was_live
    return result
