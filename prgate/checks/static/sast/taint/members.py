"""Reading a member, a key or an item of a value. This is where most outside data enters."""

from prgate.checks.static.sast.taint import guards
from prgate.checks.static.sast.taint.frame import Frame
from prgate.checks.static.sast.taint.marks import ALL, NONE, TEXT
from prgate.checks.static.sast.taint.names import own_member
from prgate.checks.static.sast.taint.values import (
    CHOSEN_BY,
    DOUBTFUL,
    EMPTY,
    ITEMS,
    LIST,
    UNKNOWN,
    Taint,
    Value,
    contents,
    merged,
)
from prgate.code.tree import Node

JSON, URL = "json", "url"
"""Traits: it is parsed data, which is no string until a part of it is joined; it is a parsed URL."""
GUESSED = "<guessed>"
"""An option of a value whose name rests on spelling alone."""

_LONGEST_NAME = 160


def source(frame: Frame, label: str, name: str, node: Node) -> Value:
    """The label is an origin, alone or with `text` or `json`."""
    origin, _, form = label.partition(" ")
    # All its names are one piece of data, so that a test of each also guards unpacking the whole.
    name = origin if form == "members" else name
    taint = Taint(origin, (name,), (frame.place(node),))
    taint = taint.marked({TEXT}) if form == TEXT else taint.having(*form.split())
    return Value((taint,), name=name).knowing(frame.state.facts)


def member_name(frame: Frame, owner: Value, key: str) -> str:
    return frame.models.canonical(f"{owner.name[:_LONGEST_NAME]}.{key}")


def member(frame: Frame, owner: Value, key: str, node: Node) -> Value:
    if key in owner.fields:
        return owner.fields[key] if owner.shape == LIST else owner.fields[key].inexact()
    name = member_name(frame, owner, key)
    if declared := own_member(frame, owner, key):
        return _own(frame, owner, key, declared, node)
    models = frame.models.matching(name)
    if found := models.get("sources"):
        value = source(frame, found[0].label, name, node)
        value = value.having(DOUBTFUL) if GUESSED in owner.options else value
    else:
        value = _part(owner, key, name)
    for model in models.get("attributes", ()):
        value = _attribute(frame, model.label, owner, value)
    return value.knowing(frame.state.facts)


def _own(frame: Frame, owner: Value, key: str, declared: Value, node: Node) -> Value:
    functions = [target for target in declared.targets if target.kind == "function"]
    if functions and any(mark.last_name.endswith("property") for mark in functions[0].scope.node.decorators):
        return frame.analysis.call_back(frame, declared, [], node, receiver=owner)
    if owner.taints and not functions:
        checked = declared.taints[0].marks if declared.taints else NONE
        taints = (taint.part(key).marked(checked) for taint in owner.taints)
        declared = Value(tuple(taints), name=declared.name, targets=declared.targets)
    return declared.knowing(frame.state.facts)


def _part(owner: Value, key: str, name: str) -> Value:
    part = Value(tuple(taint.part(key) for taint in owner.taints), name=name, options=owner.options)
    is_item = ITEMS in owner.fields and (owner.shape != LIST or key.lstrip("-").isdigit())
    if owner.shape == LIST and key.startswith("-"):
        return contents(owner)
    if is_item:
        any_item = owner.fields[ITEMS].inexact().mapped(lambda taint: taint.part(key))
        return merged((any_item, part)) if part.taints else any_item
    # An item of a list is declared by the list's type.
    return part.but(targets=owner.targets) if key.isdigit() else part


def _attribute(frame: Frame, label: str, owner: Value, value: Value) -> Value:
    if label == "same":
        return owner.but(name=value.name)
    if label.startswith("text "):
        return Value(texts=(label.removeprefix("text "),))
    if label == "routed":
        return value.marked(frame.analysis.route_marks(frame, value.name.rpartition(".")[2]))
    if label == "address":
        return value.but(proves=guards.address_test(owner, value.name))
    if label == "query" and any(URL in taint.traits or "redirect" in taint.marks for taint in owner.taints):
        return value.mapped(lambda taint: taint._replace(marks=(taint.marks & {ALL}) | {TEXT}))
    if label.startswith("<"):
        # Anything may have a `host`; only a parsed URL's says where the whole leads.
        parsed = [taint for taint in owner.taints if URL in taint.traits]
        return value.but(taints=tuple(taint.part(label) for taint in parsed)) if parsed else value
    if label == "nothing":
        return value.but(taints=tuple(taint._replace(origin=UNKNOWN) for taint in value.taints))
    return value if label in ("query", "generic type") else value.marked(label.split(", "))


def item(frame: Frame, owner: Value, key: Value, node: Node, key_node: Node) -> Value:
    """`owner[key]`. A key only chooses, so its own data is not in the result."""
    if key.constants and not key.all_taints and (len(key.constants) == 1 or not owner.taints):
        return merged(member(frame, owner, text, node) for text in key.constants)
    value = contents(owner, f"[{key_node.text}]").knowing(frame.state.facts)
    if not key.rank:
        return value
    is_prototype_free = owner.name in ("Object.create", "Map")
    if frame.scope.language == "javascript" and not is_prototype_free and owner.shape != LIST:
        value = value.with_field(CHOSEN_BY, Value(key.taints))
    return value.but(proves=guards.looked_up(owner, key))


def unpacked(frame: Frame, value: Value, position: int, node: Node) -> Value:
    if value.positions or value.shape == LIST or value.taints:
        return member(frame, value, str(position), node)
    return EMPTY
