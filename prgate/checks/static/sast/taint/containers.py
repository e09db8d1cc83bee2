"""Operations on lists and tables, and those that run a function on each item."""

from collections.abc import Callable, Sequence

from prgate.checks.static.sast.taint import strings
from prgate.checks.static.sast.taint.arguments import Call
from prgate.checks.static.sast.taint.assignments import mutate
from prgate.checks.static.sast.taint.marks import NO_FACTS, for_all_items
from prgate.checks.static.sast.taint.members import item
from prgate.checks.static.sast.taint.values import (
    EMPTY,
    ITEMS,
    KEYS,
    LIST,
    TABLE,
    VARYING,
    Truth,
    Value,
    appended,
    contents,
    extended,
    holding,
    item_of,
    keys_of,
    list_of,
    listed,
    merged,
    updated,
)

SPLIT = "split"
"""A trait: it is one of the pieces that a text was cut into."""


def _get(call: Call, operands: Sequence[Value]) -> Value:
    """On a client or a database, `get` fetches by its arguments and returns none of them."""
    owner, key, default = operands
    if not call.arguments:
        return contents(owner)
    is_table = owner.shape == TABLE or owner.rank > VARYING
    value = item(call.frame, owner, key, call.node, call.arguments[0].node)
    if owner.name.count(".") < 2 and owner.name[:1] not in ("", ".") and not is_table:
        value = value.but(proves=None, name="")
    if not owner.shape and not value.all_taints:
        value = value.but(taints=call.frame.unknown(call.node).taints)
    if default is not EMPTY and (is_table or key.constants):
        return merged((value, default))
    return value


def _remove(call: Call, operands: Sequence[Value]) -> Value:
    """The other items of a list may move."""
    if operands[0].shape != LIST:
        return _get(call, operands) if call.arguments else contents(operands[0], call.method)
    _change_receiver(call, list_of(contents(operands[0])))
    return contents(operands[0], call.method)


def _change_receiver(call: Call, changed: Value) -> Value:
    is_static = call.owner.name in ("Object", "lodash")
    if holder := call.operand("0" if is_static else "self"):
        mutate(call.frame, holder.node, changed)
    return changed


def _append(call: Call, operands: Sequence[Value]) -> Value:
    items, added = operands
    # A database session has an `add` too.
    if not items.shape and call.method in ("add", "put", "insert"):
        return call.frame.unknown(call.node)
    changed = extended(items, added) if items.shape else items.adding(ITEMS, contents(added))
    return _change_receiver(call, changed)


def _write(call: Call, operands: Sequence[Value]) -> Value:
    """To a buffer of text."""
    return _change_receiver(call, strings.concatenated(operands).but(name=operands[0].name))


def _set(call: Call, operands: Sequence[Value]) -> Value:
    table, key, value = operands
    if len(key.constants) == 1:
        _change_receiver(call, table.adding(key.text, value))
    else:
        _change_receiver(call, table.adding(ITEMS, value).adding(KEYS, key))
    return value


def _update(call: Call, operands: Sequence[Value]) -> Value:
    table = operands[0]
    if not table.shape and call.owner.name != "Object":
        return holding([table])
    for more in operands[1].positions:
        table = updated(table, more)
    named = {key: argument.value for key, argument in call.keywords.items()}
    return _change_receiver(call, updated(table, Value(fields=named)))


def _table(call: Call, operands: Sequence[Value]) -> Value:
    given = operands[0]
    if given.shape == LIST:
        pair = contents(given)
        key, value = (pair.fields.get(position, holding([pair])) for position in "01")
        given = Value(fields={KEYS: key, ITEMS: value})
    named = {key: argument.value for key, argument in call.keywords.items()}
    return Value(given.taints, shape=TABLE, fields={**given.fields, **named})


def _apply(call: Call, function: Value, items: Value) -> Value:
    given = [contents(items).knowing(call.frame.state.facts), EMPTY]
    return call.frame.analysis.call_back(call.frame, function, given, call.node)


def _each(call: Call, operands: Sequence[Value]) -> Value:
    result = _apply(call, operands[1], operands[0])
    call.frame.state.learn(for_all_items(call.frame.state.facts))
    return list_of(result)


def _filter(call: Call, operands: Sequence[Value]) -> Value:
    items, function = operands
    if not function.targets and not function.name:
        return items
    kept = _apply(call, function, items).truth.when_true
    return list_of(contents(items).knowing(kept or NO_FACTS))


def _find(call: Call, operands: Sequence[Value]) -> Value:
    """With no function it searches a database, whose rows do not hold the filter."""
    items, function = operands
    if not function.targets:
        return holding([items]).but(taints=(*items.taints, *call.frame.unknown(call.node).taints))
    truth = _apply(call, function, items).truth
    found = contents(items).knowing(truth.when_true or NO_FACTS)
    return found.but(proves=Truth(truth.when_true or NO_FACTS, for_all_items(truth.when_false)))


def _tested_items(call: Call, operands: Sequence[Value]) -> Truth:
    return (_apply(call, operands[1], operands[0]) if len(operands) > 1 else contents(operands[0])).truth


def _any(call: Call, operands: Sequence[Value]) -> Value:
    """That some item passes says nothing of the others."""
    truth = _tested_items(call, operands)
    of_others = {access: marks for access, marks in (truth.when_true or NO_FACTS).items() if access[-1][:1] != "["}
    return Value(proves=Truth(of_others, for_all_items(truth.when_false)))


def _all(call: Call, operands: Sequence[Value]) -> Value:
    return Value(proves=Truth(for_all_items(_tested_items(call, operands).when_true)))


def _then(call: Call, operands: Sequence[Value]) -> Value:
    return call.frame.analysis.call_back(call.frame, operands[1], [operands[0]], call.node)


def _reduce(call: Call, operands: Sequence[Value]) -> Value:
    items, function, total = operands
    for _ in range(2):
        step = call.frame.analysis.call_back(call.frame, function, [total, contents(items)], call.node)
        total = merged((total, step))
    return total


OPERATIONS: dict[str, Callable[[Call, Sequence[Value]], Value]] = {
    "gets": _get,
    "removes": _remove,
    "appends": _append,
    "writes": _write,
    "sets": _set,
    "updates": _update,
    "extends": lambda call, operands: _change_receiver(call, extended(operands[0], operands[1])),
    "appended": lambda _, operands: extended(operands[0], operands[1]) if operands[1].shape else appended(*operands),
    "table": _table,
    "list": lambda _, operands: operands[0] if operands[0].shape == LIST else list_of(item_of(operands[0])),
    "keys": lambda _, operands: list_of(keys_of(operands[0])),
    "values": lambda _, operands: list_of(contents(operands[0], "[value]")),
    "entries": lambda _, operands: list_of(listed((keys_of(operands[0]), contents(operands[0], "[value]")))),
    "enumerates": lambda _, operands: list_of(listed((EMPTY, item_of(operands[0])))),
    "zips": lambda _, operands: list_of(listed(map(item_of, operands[0].positions))),
    "item": lambda _, operands: contents(operands[0], "item"),
    "splits": lambda _, operands: holding(operands[:1]).having(SPLIT),
    "each": _each,
    "filters": _filter,
    "finds": _find,
    "any": _any,
    "all": _all,
    "then": _then,
    "reduces": _reduce,
}
