"""Control flow: which paths go on, and what is known on each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from prgate.checks.static.sast.taint import guards, sinks
from prgate.checks.static.sast.taint.arguments import Argument
from prgate.checks.static.sast.taint.assignments import assign
from prgate.checks.static.sast.taint.frame import Frame, Jumps, PathState, joined
from prgate.checks.static.sast.taint.marks import NO_FACTS, Facts, both, either, for_all_items
from prgate.checks.static.sast.taint.names import imported, variable
from prgate.checks.static.sast.taint.scopes import bound_names
from prgate.checks.static.sast.taint.values import (
    CHOSEN_BY,
    EMPTY,
    LIST,
    NULL,
    TABLE,
    VARYING,
    Truth,
    Value,
    contents,
    holding,
    item_of,
    keys_of,
    list_of,
    listed,
    merged,
)
from prgate.code.tree import NOTHING, Node

_DEEPEST_REPEATED_LOOP = 2
_LITERAL_LABELS = ("string", "number", "constant", "member")


def block(frame: Frame, node: Node) -> Value:
    for statement in node.parts:
        if not frame.state.is_live:
            break
        frame.evaluate(statement)
    return EMPTY


def outcome(frame: Frame, condition: Node, truth: Truth, holds: bool, body: Node) -> tuple[PathState, Value | None]:
    def run() -> Value:
        _narrow(frame, condition, holds)
        return frame.evaluate(body)

    return frame.branch(truth.when_true if holds else truth.when_false, run)


def _narrow(frame: Frame, condition: Node, holds: bool) -> None:
    """Inside `if err != nil`, returning `err` is returning an error."""
    if condition.is_op("not"):
        _narrow(frame, condition.parts[0], not holds)
    elif condition.is_op("!=") and condition.parts[1].value == "null" and holds:
        _narrow(frame, condition.parts[0], holds)
    elif condition.kind == "name" and (value := frame.state.variables.get(condition.value)):
        truth = value.truth
        known = Truth(truth.when_true or NO_FACTS, None) if holds else Truth(None, truth.when_false or NO_FACTS)
        frame.state.variables[condition.value] = value.but(proves=known)


def choice(frame: Frame, node: Node) -> Value:
    """An `if`, or a conditional expression."""
    condition, then, otherwise = node.parts
    truth = frame.evaluate(condition).truth
    ways = [outcome(frame, condition, truth, True, then), outcome(frame, condition, truth, False, otherwise)]
    frame.state = joined(state for state, _ in ways)
    if node.kind == "if":
        return EMPTY
    return merged(with_facts(value, state.facts) for state, value in ways if value)


def with_facts(value: Value, facts: Facts) -> Value:
    """A value that arises only where these facts hold proves them, whichever way it is tested."""
    truth = value.truth
    fields = value.fields
    if value.shape in (LIST, TABLE) and facts:
        fields = {key: with_facts(part, facts) if not part.shape else part for key, part in fields.items()}
    return value.but(fields=fields, proves=Truth(both(facts, truth.when_true), both(facts, truth.when_false)))


def switch(frame: Frame, node: Node) -> Value:
    subject_node, *cases = node.parts
    subject = frame.evaluate(subject_node)
    jumps = Jumps(is_loop=False)
    frame.jumps.append(jumps)
    ends: list[PathState] = []
    for case in sorted(cases, key=lambda case: not case.parts[0].parts):
        truth = _matches(frame, subject, case)
        end, _ = frame.branch(truth.when_true, partial(_run_case, frame, subject, case))
        ends.append(end)
        frame.state.learn(truth.when_false)
    frame.jumps.pop()
    frame.state = joined((*ends, *jumps.breaks, frame.state))
    return EMPTY


def _matches(frame: Frame, subject: Value, case: Node) -> Truth:
    labels = case.parts[0].parts
    if not labels:
        return Truth(NO_FACTS, None)
    truths = [_matches_label(frame, subject, label) for label in labels]
    when_true = reduce(either, (truth.when_true for truth in truths))
    # In JavaScript, the case before may fall through into one that cannot match.
    if when_true is None and frame.scope.language == "javascript":
        when_true = NO_FACTS
    return Truth(when_true, reduce(both, (truth.when_false for truth in truths)))


def _matches_label(frame: Frame, subject: Value, label: Node) -> Truth:
    if frame.scope.language == "python" and label.kind not in _LITERAL_LABELS:
        return Truth()
    value = frame.evaluate(label)
    if subject.is_exact and subject.text == "true":
        return value.truth
    is_type = frame.scope.language == "go" and label.kind in ("name", "index") and not value.constants
    return Truth() if is_type else guards.equal(subject, value, label)


def _run_case(frame: Frame, subject: Value, case: Node) -> Value:
    patterns = [label for label in case.parts[0].parts if label.kind not in _LITERAL_LABELS]
    if frame.scope.language == "python":
        captured = (name for pattern in patterns for name in bound_names(pattern) if name.islower())
        frame.state.variables |= dict.fromkeys(captured, holding([subject]).mapped(lambda taint: taint.part("case")))
    return frame.evaluate(case.parts[1])


def optional(frame: Frame, node: Node) -> Value:
    """A case of Go's `select`."""
    frame.jumps.append(Jumps(is_loop=False))
    end, _ = frame.branch(NO_FACTS, partial(block, frame, node))
    frame.state = joined((frame.state, end, *frame.jumps.pop().breaks))
    return EMPTY


def loop(frame: Frame, node: Node) -> Value:
    target, over, body = node.parts
    if node.value == "while":
        frame.evaluate(target)
        repeat(frame, partial(_while_round, frame, over, body))
        return EMPTY
    items = frame.evaluate(over)
    if frame.scope.language == "go":
        item = listed((keys_of(items) if items.shape != LIST else EMPTY, contents(items)))
        item = item if target.kind == "list" else item.fields["0"]
    else:
        item = keys_of(items) if node.has("keys") else item_of(items)

    def one_round() -> Value:
        assign(frame, target, Argument(item.knowing(frame.state.facts), over))
        return frame.evaluate(body)

    repeat(frame, one_round, is_for_each=True)
    return EMPTY


def _while_round(frame: Frame, condition: Node, body: Node) -> Value:
    if condition.kind == "for_clause":
        block(frame, condition)
    elif condition is not NOTHING:
        frame.state.learn(frame.evaluate(condition).truth.when_true)
    return frame.evaluate(body)


def do_while(frame: Frame, node: Node) -> Value:
    repeat(frame, partial(block, frame, node))
    return EMPTY


def repeat(frame: Frame, one_round: Callable[[], Value], *, is_for_each: bool = False) -> None:
    """A second round sees what the first left in the variables."""
    frame.state.variables = {name: value.inexact() for name, value in frame.state.variables.items()}
    jumps = Jumps(is_loop=True)
    frame.jumps.append(jumps)
    before = frame.state.variables
    for is_last in (len(frame.jumps) > _DEEPEST_REPEATED_LOOP, True):
        end = joined((frame.branch(NO_FACTS, one_round)[0], *jumps.continues))
        frame.state = joined((frame.state, end))
        now = frame.state.variables
        if is_last or not any(_gained(old, now[name]) for name, old in before.items()):
            break
    frame.jumps.pop()
    if is_for_each and end.is_live:
        frame.state.learn(for_all_items(end.facts))
    frame.state = joined((frame.state, *jumps.breaks))


def _gained(old: Value, new: Value) -> bool:
    if new is old:
        return False
    return new.rank > max(old.rank, VARYING) or new.fields.keys() - old.fields.keys() == {CHOSEN_BY}


def leave_loop(frame: Frame, node: Node) -> Value:
    is_break = node.kind == "break_statement"
    jumps = next((jumps for jumps in reversed(frame.jumps) if is_break or jumps.is_loop), None)
    if jumps:
        (jumps.breaks if is_break else jumps.continues).append(frame.state.copy())
        frame.state.is_live = False
    return EMPTY


def attempt(frame: Frame, node: Node) -> Value:
    """A handler may start at any point of the body, so it knows only what was known before."""
    body, otherwise, final, *handlers = node.parts
    start = frame.state.copy()
    frame.evaluate(body)
    interrupted = joined((start, replace(frame.state.copy(), is_live=True)))
    frame.evaluate(otherwise)
    ends = [frame.state]
    for handler in handlers:
        frame.state = interrupted.copy()
        frame.state.variables[handler.value] = frame.unknown(handler)
        frame.evaluate(handler.parts[1])
        ends.append(frame.state)
    frame.state = joined(ends)
    if frame.state.is_live:
        frame.evaluate(final)
    else:
        frame.state = interrupted
        frame.evaluate(final)
        frame.state.is_live = False
    return EMPTY


def give_back(frame: Frame, node: Node) -> Value:
    if node.parts:
        return returned(frame, node.parts[0], frame.evaluate(node.parts[0]))
    return returned(frame, node, EMPTY if frame.scope.language == "go" else NULL)


def returned(frame: Frame, node: Node, value: Value) -> Value:
    if frame.state.is_live:
        sinks.check_result(frame, Argument(value, node))
        value = with_facts(value.through(frame.place(node)), frame.state.facts)
        frame.exits.append((frame.state.copy(), value))
        frame.state.is_live = False
    return EMPTY


def produce(frame: Frame, node: Node) -> Value:
    frame.exits.append((frame.state.copy(), list_of(merged(map(frame.evaluate, node.parts)))))
    return frame.unknown(node)


def fail(frame: Frame, node: Node) -> Value:
    block(frame, node)
    frame.state.is_live = False
    return EMPTY


def demand(frame: Frame, node: Node) -> Value:
    frame.state.learn(frame.evaluate(node.parts[0]).truth.when_true)
    return EMPTY


def bring_in(frame: Frame, node: Node) -> Value:
    """At the top of a file, each name is looked up only when it is used."""
    if frame.scope.is_function:
        for name, value in imported(frame, node):
            is_folder = value.fields and not value.name and not value.targets
            frame.state.variables[name] = merged((variable(frame, Node("name", name)), value)) if is_folder else value
    return EMPTY


HANDLERS: dict[str, Callable[[Frame, Node], Value]] = {
    **dict.fromkeys(("block", "sequence", "with"), block),
    **dict.fromkeys(("if", "conditional_expression"), choice),
    **dict.fromkeys(("break_statement", "continue_statement"), leave_loop),
    **dict.fromkeys(("yield", "yield_expression"), produce),
    "switch": switch,
    "case": optional,
    "loop": loop,
    "do_statement": do_while,
    "try": attempt,
    "return": give_back,
    "raise": fail,
    "assert": demand,
    "import": bring_in,
}
