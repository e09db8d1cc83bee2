"""Stores a value in a variable, a member, an item or a pattern of these."""

from prgate.checks.static.sast.taint import sinks
from prgate.checks.static.sast.taint.arguments import Argument
from prgate.checks.static.sast.taint.frame import Frame
from prgate.checks.static.sast.taint.members import item, member, member_name, unpacked
from prgate.checks.static.sast.taint.names import typed
from prgate.checks.static.sast.taint.scopes import bound_names
from prgate.checks.static.sast.taint.values import (
    CHOSEN_BY,
    ITEMS,
    KEYS,
    LIST,
    Truth,
    Value,
    contents,
    holding,
    list_of,
    merged,
)
from prgate.code.tree import Node


def assign(frame: Frame, target: Node, given: Argument, *, declares: bool = True) -> None:
    value = given.value
    if target.kind == "name":
        value = typed(frame, value, target)
        frame.rebound.add(target.value)
        if declares:
            frame.state.variables[target.value] = value
        else:
            frame.change(target.value, value)
    elif target.kind in ("member", "index"):
        _store(frame, target, given)
    elif target.kind == "list":
        for part, piece in zip(target.parts, _positions(frame, target, given), strict=True):
            assign(frame, part, Argument(piece, given.node), declares=declares)
    elif target.kind == "table":
        for part in target.parts:
            inner = part.parts[0] if part.kind == "keyword" else part
            assign(frame, inner, _entry(frame, part, given), declares=declares)
    elif target.kind.endswith("assignment_pattern"):
        with_default = merged((value, frame.evaluate(target.parts[1])))
        assign(frame, target.parts[0], Argument(with_default, given.node), declares=declares)
    else:
        for name in bound_names(target):
            frame.state.variables[name] = value if target.kind == "spread" else holding([value])


def _positions(frame: Frame, target: Node, given: Argument) -> list[Value]:
    value = given.value
    if frame.scope.language == "go" and value.shape != LIST:
        return [value, *(_second_result(value, part) for part in target.parts[1:])]
    return [
        list_of(contents(value)) if part.kind == "spread" else unpacked(frame, value, position, part)
        for position, part in enumerate(target.parts)
    ]


def _second_result(first: Value, target: Node) -> Value:
    """A Go library's error or flag, which says whether the first result passed a test."""
    if "err" in target.value.lower():
        return Value(proves=first.proves.negated if first.proves else Truth())
    return Value(proves=first.proves) if target.value in ("ok", "found", "exists") else first.but(proves=None)


def _entry(frame: Frame, pattern: Node, given: Argument) -> Argument:
    if pattern.kind == "spread":
        return given
    if key := pattern.details.key:
        return Argument(item(frame, given.value, frame.evaluate(key), pattern, key), given.node)
    name = pattern.parts[0].value if pattern.kind.endswith("assignment_pattern") else pattern.value
    return Argument(member(frame, given.value, name, pattern), given.node)


def _store(frame: Frame, target: Node, given: Argument) -> None:
    owner = frame.evaluate(target.parts[0])
    key_node = target.parts[-1]
    key = Value(texts=(target.value,)) if target.kind == "member" else frame.evaluate(key_node)
    is_fixed = len(key.constants) == 1
    sinks.check_store(
        frame, member_name(frame, owner, key.text if is_fixed else "[]"), target, given, Argument(key, key_node)
    )
    if CHOSEN_BY in owner.fields and not is_fixed:
        sinks.record(frame, "prototype", Argument(owner.fields[CHOSEN_BY], target), target)
    if is_fixed:
        changed = owner.with_field(key.text, given.value)
    else:
        changed = owner.adding(ITEMS, given.value).adding(KEYS, key)
    mutate(frame, target.parts[0], changed)


def mutate(frame: Frame, holder: Node, value: Value) -> None:
    """The object that an expression names has changed. Other names for the same object do not see it."""
    if holder.is_op("&") and len(holder.parts) == 1:
        mutate(frame, holder.parts[0], value)
    elif holder.kind == "name":
        frame.change(holder.value, value)
    elif holder.kind in ("member", "index") and not any(part.kind == "call" for part in holder.walk()):
        owner, key = frame.evaluate(holder.parts[0]), holder.parts[-1]
        if holder.kind == "member" or key.kind in ("string", "number"):
            mutate(frame, holder.parts[0], owner.with_field(holder.value or key.value, value))
        else:
            mutate(frame, holder.parts[0], owner.adding(ITEMS, value))
