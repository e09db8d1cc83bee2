"""The value of each kind of expression but calls."""

import re
from collections.abc import Callable
from functools import partial

from prgate.checks.static.sast.taint import guards, sinks, strings
from prgate.checks.static.sast.taint.arguments import Argument, Call
from prgate.checks.static.sast.taint.assignments import assign, mutate
from prgate.checks.static.sast.taint.frame import Frame, Target, joined
from prgate.checks.static.sast.taint.marks import NO_FACTS, SAFE, TYPE, both, either
from prgate.checks.static.sast.taint.members import item, member
from prgate.checks.static.sast.taint.names import class_value, instance_of, type_of, variable
from prgate.checks.static.sast.taint.statements import outcome
from prgate.checks.static.sast.taint.values import (
    EMPTY,
    FALSY,
    HOLE,
    ITEMS,
    KEYS,
    LIST,
    TABLE,
    Truth,
    Value,
    appended,
    extended,
    holding,
    item_of,
    list_of,
    literal,
    merged,
    updated,
)
from prgate.code.tree import NOTHING, Node

POSITION = "position"
"""The shape of where something was found in a text, which is negative if it was not."""
INJECTED = "<injected>"
"""An option of a type whose values a framework makes itself."""

_FOUND_IF = {("!=", "-1"), (">", "-1"), (">=", "0")}
_MISSING_IF = {("==", "-1"), ("<", "0"), ("<=", "-1")}
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "in", "not in", "instanceof")
_LONGEST_CONSTANT = 10_000
"""A longer table, such as one of countries, is not read entry by entry unless it holds code."""
_FUNCTION = re.compile(r"=>|\b(lambda|function|func)\b|\) \{")
_CLAUSES = ("for_in_clause", "if_clause")


def any_other(frame: Frame, node: Node) -> Value:
    return holding([frame.evaluate(part) for part in node.parts])


def string(frame: Frame, node: Node) -> Value:
    text = node.value if node.has("raw") else strings.unescaped(node.value)
    if node.kind == "template":
        return strings.interpolated(text, [frame.evaluate(part) for part in node.parts])
    is_exact = text not in FALSY or not text
    return Value(texts=(text,), is_exact=is_exact, shape=guards.REGEX if node.is_regex else "")


def sequence(frame: Frame, node: Node) -> Value:
    if node.annotation and not node.parts:
        return table(frame, node)
    items = Value(shape=LIST)
    for part in node.parts:
        if part.kind == "spread" and part.parts:
            items = extended(items, frame.evaluate(part.parts[0]))
        else:
            items = appended(items, frame.evaluate(part))
    return items


def table(frame: Frame, node: Node) -> Value:
    if frame.is_lookup and len(node.source) > _LONGEST_CONSTANT and not _FUNCTION.search(node.source):
        return Value(shape=TABLE)
    fields: dict[str, Value] = {}
    whole = Value(texts=(HOLE if node.parts else "{}",), shape=TABLE)
    for entry in node.parts:
        if entry.kind == "spread" and entry.parts:
            whole = updated(whole, frame.evaluate(entry.parts[0]))
        elif entry.kind == "function":
            fields[entry.value] = function(frame, entry)
        elif entry.kind == "keyword" and entry.details.key:
            whole = whole.adding(KEYS, frame.evaluate(entry.details.key)).adding(ITEMS, frame.evaluate(entry.parts[0]))
        elif entry.kind == "keyword":
            given = Argument(named(frame, entry.parts[0], entry.value), entry.parts[0])
            fields[entry.value] = given.value
            if given.value.all_taints:
                sinks.check_store(frame, f"{{}}.{entry.value}", entry, given)
    whole = whole.but(fields={**whole.fields, **fields})
    return _struct(frame, node, whole) if node.annotation else whole


def _struct(frame: Frame, node: Node, whole: Value) -> Value:
    """A Go literal of a library's type is a call of that type."""
    kind = type_of(frame, node)
    if kind.targets or "." not in kind.name:
        return whole.but(targets=instance_of(kind).targets)
    keywords = {key: Argument(part, node) for key, part in whole.fields.items()}
    made = frame.analysis.dispatch(Call(frame, node, kind.name, keywords=keywords), kind)
    return made if frame.models.label("operations", kind.name) else whole.but(name=kind.name, options=whole.fields)


def named(frame: Frame, node: Node, name: str) -> Value:
    return function(frame, node, name) if node.kind == "function" else frame.evaluate(node)


def function(frame: Frame, node: Node, name: str = "") -> Value:
    scope = frame.scope.child(node, name)
    is_closure = frame.scope.is_function and not frame.is_lookup
    target = frame.defined[scope] = Target("function", scope, frame if is_closure else None)
    value = Value(targets=(target,))
    if node.value and is_closure:
        frame.state.variables[node.value] = value
    return value


def definition_of_class(frame: Frame, node: Node) -> Value:
    scope = frame.scope.child(node)
    frame.defined[scope] = Target("class", scope)
    return class_value(frame, scope)


def attribute(frame: Frame, node: Node) -> Value:
    return member(frame, frame.evaluate(node.parts[0]), node.value, node)


def subscript(frame: Frame, node: Node) -> Value:
    owner, key = frame.evaluate(node.parts[0]), node.parts[-1]
    if frame.models.label("attributes", owner.name) == "generic type" and len(node.parts) > 1:
        is_injected = frame.models.spells("injected", node.text)
        return frame.evaluate(node.parts[1]).but(options={INJECTED: EMPTY} if is_injected else {})
    if key.kind == "slice":
        return sliced(owner, key.text)
    if owner.targets and owner.targets[0].kind == "class":
        return owner
    return item(frame, owner, frame.evaluate(key), node, key)


def sliced(whole: Value, key: str) -> Value:
    if whole.shape == LIST:
        return list_of(item_of(whole))
    return Value(tuple(taint.part(key) for taint in whole.all_taints))


def assignment(frame: Frame, node: Node) -> Value:
    target, source = node.parts
    if source is NOTHING:
        value = frame.unknown(target) if frame.scope.is_class else EMPTY
    else:
        value = named(frame, source, target.last_name)
    if node.value not in ("", "=", ":="):
        value = combined(frame, node, node.value[:-1], frame.evaluate(target), value)
    value = value.through(frame.place(node, "assigned to"))
    assign(frame, target, Argument(value, source), declares=node.value in ("", ":="))
    return value


def operation(frame: Frame, node: Node) -> Value:
    if node.value in ("and", "or", "??"):
        return _logical(frame, node)
    if len(node.parts) == 1:
        return _unary(frame, node, frame.evaluate(node.parts[0]))
    operands = [frame.evaluate(part) for part in node.parts]
    if len(operands) != 2:
        return EMPTY
    if node.value in _COMPARISONS:
        return Value(proves=_compared(node, *operands))
    return combined(frame, node, node.value, *operands)


def _unary(frame: Frame, node: Node, operand: Value) -> Value:
    if node.value == "not":
        return Value(proves=operand.truth.negated)
    if node.value == "typeof":
        return Value(tuple(taint.part(TYPE) for taint in operand.taints))
    if node.value == "&" and operand.is_exact:
        mutate(frame, node.parts[0], EMPTY)
    return operand if node.value in ("&", "<-") else holding([operand]).marked(SAFE)


def _logical(frame: Frame, node: Node) -> Value:
    is_and = node.value == "and"
    left = frame.evaluate(node.parts[0])
    first = left.truth if node.value != "??" else Truth(NO_FACTS, left.truth.when_false or NO_FACTS)
    after, right = outcome(frame, node.parts[0], first, is_and, node.parts[1])
    if right is None:
        return left
    frame.state.learn(first.when_false if is_and else first.when_true)
    frame.state = joined((frame.state, after))
    if is_and:
        when_false = either(first.when_false, both(first.when_true, right.truth.when_false))
        return right.inexact().but(proves=Truth(both(first.when_true, right.truth.when_true), when_false))
    when_true = either(first.when_true, both(first.when_false, right.truth.when_true))
    value = right if first.when_true is None else merged((left.knowing(first.when_true), right))
    return value.but(proves=Truth(when_true, both(first.when_false, right.truth.when_false)))


def _compared(node: Node, left: Value, right: Value) -> Truth:
    if left.shape == POSITION and (node.value, right.text) in _FOUND_IF | _MISSING_IF:
        return left.truth if (node.value, right.text) in _FOUND_IF else left.truth.negated
    if left.shape == POSITION:
        whichever = either(left.truth.when_true, left.truth.when_false)
        return Truth(whichever, whichever)
    if node.value in ("==", "!="):
        truth = guards.equal(left, right, node)
    elif node.value in ("in", "not in"):
        truth = guards.contains(right, left, node)
    elif node.value == "<=" and left.name == "set":
        truth = guards.subset(left, right, node)
    else:
        truth = _ordered(node.value, left, right)
    return truth.negated if node.value in ("!=", "not in") else truth


def _ordered(operator: str, left: Value, right: Value) -> Truth:
    numbers = _numbers(left, right)
    if not numbers or operator == "instanceof":
        return Truth()
    first, second = numbers
    holds = {"<": first < second, ">": first > second, "<=": first <= second, ">=": first >= second}[operator]
    return Truth(NO_FACTS, None) if holds else Truth(None, NO_FACTS)


def _numbers(*values: Value) -> list[int]:
    are_known = all(value.is_exact and value.text.removeprefix("-").isdecimal() for value in values)
    return [int(value.text[:18]) for value in values] if are_known else []


def combined(frame: Frame, node: Node, operator: str, left: Value, right: Value) -> Value:
    is_python = frame.scope.language == "python"
    if operator == "+":
        return extended(left, right) if LIST in (left.shape, right.shape) else strings.concatenated((left, right))
    if operator == "/" and is_python:
        return strings.separated(strings.RESETTING_SEPARATOR, (left, right)).but(name="pathlib.Path")
    if operator == "%" and is_python:
        given = right.positions or [right]
        call = Call(
            frame, node, f"{left.name}.__mod__", Argument(left, node), [Argument(value, node) for value in given]
        )
        call.keywords = {key: Argument(part, node) for key, part in right.fields.items() if right.shape == TABLE}
        return frame.analysis.dispatch(call, EMPTY)
    if operator == "*" and is_python:
        repeated = right if right.shape or (right.constants and not right.text.isdigit()) else left
        return repeated.but(texts=(repeated.text + HOLE,), is_exact=False, proves=None)
    if operator in ("|", "||", "??", "&&", "or"):
        return merged((left, right))
    if operator == "-" and left.name == "set":
        return left.but(proves=guards.subset(left, right, node).negated)
    return holding((left, right)).marked(SAFE)


def comprehension(frame: Frame, node: Node) -> Value:
    before = dict(frame.state.variables)
    result = frame.branch(NO_FACTS, partial(_element, frame, node))[1]
    frame.state.variables = before
    return result or Value(shape=LIST)


def _element(frame: Frame, node: Node) -> Value:
    body, *clauses = node.parts
    for clause in (clause for clause in clauses if clause.kind in _CLAUSES):
        value = frame.evaluate(clause.parts[-1])
        if clause.kind == "if_clause":
            frame.state.learn(value.truth.when_true or NO_FACTS)
        else:
            assign(frame, clause.parts[0], Argument(item_of(value).knowing(frame.state.facts), clause))
    if body.kind != "keyword":
        return list_of(frame.evaluate(body))
    key = frame.evaluate(body.details.key) if body.details.key else literal(body.value)
    return Value(shape=TABLE, fields={KEYS: key, ITEMS: frame.evaluate(body.parts[0])})


def update(frame: Frame, node: Node) -> Value:
    mutate(frame, node.parts[0], EMPTY)
    return EMPTY


HANDLERS: dict[str, Callable[[Frame, Node], Value]] = {
    **dict.fromkeys(("string", "template"), string),
    **dict.fromkeys(("number", "constant"), lambda _, node: literal(node.value)),
    **dict.fromkeys(("typed", "cast"), lambda frame, node: frame.evaluate(node.parts[0])),
    **dict.fromkeys(("assign", "named_expression"), assignment),
    **dict.fromkeys(("list_comprehension", "set_comprehension", "dictionary_comprehension"), comprehension),
    **dict.fromkeys(("export", "interface_declaration", "type_alias_declaration", "type_spec"), lambda *_: EMPTY),
    "generator_expression": comprehension,
    "slice_expression": lambda frame, node: sliced(frame.evaluate(node.parts[0]), node.text),
    "name": variable,
    "list": sequence,
    "table": table,
    "function": function,
    "class": definition_of_class,
    "member": attribute,
    "index": subscript,
    "op": operation,
    "update": update,
}
