"""What the operations that policies/frameworks/ names do to the data in their operands."""

from collections.abc import Callable, Sequence
from functools import partial

from prgate.checks.static.sast.taint import containers, guards, regexes, sinks, strings
from prgate.checks.static.sast.taint.arguments import Argument, Call
from prgate.checks.static.sast.taint.assignments import mutate
from prgate.checks.static.sast.taint.expressions import POSITION, sliced
from prgate.checks.static.sast.taint.marks import (
    ALL,
    COMMON_PATH,
    COMMON_PREFIX,
    HOST,
    INCONCLUSIVE,
    NO_FACTS,
    NONE,
    SAFE,
    STEP,
    TEXT,
    UNCLEAR,
    USE,
    Marks,
    labels,
    ruled_out,
)
from prgate.checks.static.sast.taint.members import JSON, URL, member
from prgate.checks.static.sast.taint.names import is_harmless, module_value
from prgate.checks.static.sast.taint.values import (
    EMPTY,
    HOLE,
    ITEMS,
    TABLE,
    VARYING,
    Taint,
    Truth,
    Value,
    holding,
    item_of,
    merged,
)

Operation = Callable[[Call, Sequence[Value]], Value]

_UNDONE_BY_REMOVAL = frozenset(("..", "../"))


def _same(call: Call, operands: Sequence[Value]) -> Value:
    """Data takes the name of the function that it went through, such as a decoder's."""
    value = operands[0].inexact()
    return value.but(name="") if value.rank > VARYING and operands[0] is not call.owner else value


def _text(_: Call, operands: Sequence[Value]) -> Value:
    """An object with parts, such as a URL that was built piece by piece, keeps only what it was made from."""
    value = operands[0]
    return Value(value.all_taints if value.shape else value.taints, value.texts).marked({TEXT})


def _part(call: Call, operands: Sequence[Value]) -> Value:
    key = f"{call.method}({', '.join(value.text for value in call.values)})"
    return sliced(operands[0] if operands[0].shape else holding(operands), key)


def _decoded(_: Call, operands: Sequence[Value]) -> Value:
    """What was ruled out before may have been there all along, encoded."""

    def undone(taint: Taint) -> Taint:
        if ALL in taint.marks:
            return taint
        was_cleaned = ruled_out(taint.marks) - {"ssrf", "redirect"}
        return taint._replace(marks=labels(taint.marks, STEP, USE) | {TEXT} | ({"decoded"} if was_cleaned else NONE))

    return holding(operands).mapped(undone)


def _parsed(_: Call, operands: Sequence[Value]) -> Value:
    return holding(operands).mapped(lambda taint: taint._replace(marks=taint.marks - {TEXT}).having(JSON))


def _shaped(call: Call, operands: Sequence[Value]) -> Value:
    """Data after a schema has checked it: the schema is the second operand."""
    data, schema = operands
    if not schema.options and not schema.fields and not schema.targets:
        return data.marked(SAFE if is_harmless(call.frame, schema) else {"fields", TEXT})
    return with_schema(call, data, schema)


def with_schema(call: Call, data: Value, schema: Value) -> Value:
    declared = {**schema.options, **schema.fields}
    data = data.marked({"fields", TEXT})
    harmless = (key for key, kind in declared.items() if is_harmless(call.frame, kind))
    fields = {key: member(call.frame, data, key, call.node).marked(SAFE) for key in harmless}
    instances = tuple(target._replace(kind="instance") for target in schema.targets if target.kind == "class")
    return data.but(fields={**data.fields, **fields}, targets=instances, proves=None)


def _filled_in(call: Call, operands: Sequence[Value]) -> Value:
    """The data goes into what the call is given a pointer to."""
    fill(call, _parsed(call, operands))
    return EMPTY


def fill(call: Call, data: Value) -> None:
    if call.arguments:
        pointer = call.arguments[-1]
        mutate(call.frame, pointer.node, data.but(name=pointer.value.name, targets=pointer.value.targets))


def _path(separator: str, *, resolves: bool = False) -> Operation:
    def join(_: Call, operands: Sequence[Value]) -> Value:
        pieces = [piece for operand in operands for piece in _pieces(operand)]
        path = strings.separated(separator, pieces)
        if not resolves:
            return path
        # Above the root there is nothing to climb to.
        is_rooted = path.text.startswith("/" + HOLE) and len(pieces) == 1
        return (path.marked({"..", "absolute"}) if is_rooted else path).having(strings.RESOLVED)

    return join


def _pieces(operand: Value) -> list[Value]:
    if not operand.shape:
        return [] if operand is EMPTY else [operand]
    return [*operand.positions, *([operand.fields[ITEMS]] if ITEMS in operand.fields else [])]


def _url(_: Call, operands: Sequence[Value]) -> Value:
    """A reference, which may name any host, and perhaps the base that it is resolved against."""
    reference, *bases = operands
    texts = reference.texts if all(base is EMPTY for base in bases) else (HOLE,)
    return Value(holding(operands).taints, texts).having(URL)


def _view(view: str) -> Operation:
    def seen(_: Call, operands: Sequence[Value]) -> Value:
        data = holding(operands)
        if view == HOST:
            return data.mapped(lambda taint: taint.part(view))
        if resolved := [taint for taint in data.taints if strings.RESOLVED in taint.traits]:
            return Value(tuple(taint.part(view) for taint in resolved))
        # What paths have in common proves little while they may still hold `..`.
        return data.mapped(lambda taint: taint.part(INCONCLUSIVE))

    return seen


def _formatted(holes: str) -> Operation:
    def format(call: Call, operands: Sequence[Value]) -> Value:
        named = {key: argument.value for key, argument in call.keywords.items()}
        expression = strings.BRACES if holes == "{" else strings.PERCENTS
        return strings.filled(operands[0], expression, _pieces(operands[1]), named)

    return format


def _replaced(call: Call, operands: Sequence[Value], *, is_regex: bool = False, is_once: bool = False) -> Value:
    subject, old, new = operands
    if is_regex or old.shape == guards.REGEX:
        regex = guards.regex_of(old)
        removed = NONE if HOLE in regex.pattern else regexes.when_not_found(regex)
        is_once = is_once and "g" not in regex.flags
        # `^(\.\./)+`, after normalising, takes off all that climbs.
        if regex.pattern.startswith("^(") and r"\.\." in regex.pattern and ")+" in regex.pattern:
            return subject.mapped(_without_leading_climbs)
    else:
        single = frozenset(text for text in old.constants if len(text) == 1)
        removed = regexes.absent(single) | (_UNDONE_BY_REMOVAL & set(old.constants))
    cleaned = subject.mapped(partial(_without, _after_replacing(call, removed, new, is_once), not new.text))
    put_in = strings.concatenated((Value(texts=(subject.text[:200] or HOLE,)), Value(new.all_taints)))
    return Value(holding((cleaned, put_in)).taints, (subject.text + HOLE,), name=subject.name)


def _without_leading_climbs(taint: Taint) -> Taint:
    return taint.marked({"..", "absolute"} if strings.RESOLVED in taint.traits else {UNCLEAR})


def _after_replacing(call: Call, removed: Marks, new: Value, is_once: bool) -> Marks:
    if not removed or not call.arguments:
        return NONE
    label = f"{STEP}replaced {call.arguments[0].node.text}"
    if is_once or ("../" in removed and ".." not in removed and not new.text):
        return frozenset({"stripped", label})
    escapes = new.text.startswith("\\") and ("$&" in new.text or "\\1" in new.text or "$1" in new.text)
    return removed | {label} | ({"regex"} if escapes else NONE)


def _without(marks: Marks, is_removal: bool, taint: Taint) -> Taint:
    """Removing one piece can join two dots that an earlier step had seen apart."""
    earlier = taint.marks
    may_hold_dots = ".." in earlier and earlier.isdisjoint((".", "/"))
    if is_removal and marks and may_hold_dots and marks.isdisjoint(("..", "/")):
        earlier = (earlier - _UNDONE_BY_REMOVAL) | {"stripped"}
    return taint._replace(marks=earlier | marks | {TEXT})


def _stripped(call: Call, operands: Sequence[Value]) -> Value:
    subject, characters = operands
    if "/" not in characters.text or call.method.lower().startswith(("r", "trimr", "trims", "trime")):
        return subject.inexact().but(texts=(subject.text.rstrip("/") + HOLE,)) if characters.constants else subject
    return subject.inexact().marked({"absolute", "//", f"{STEP}{call.method} {characters.text}"})


def _attribute(call: Call, operands: Sequence[Value]) -> Value:
    owner, name = operands
    if not name.constants:
        return holding([owner])
    return merged(member(call.frame, owner, text, call.node) for text in name.constants)


def _module(call: Call, operands: Sequence[Value]) -> Value:
    return module_value(call.frame, operands[0].text) if operands[0].constants else call.frame.unknown(call.node)


def _position(call: Call, operands: Sequence[Value]) -> Value:
    return Value(shape=POSITION, proves=guards.contains(operands[0], operands[1], call.node))


def _outcome_of_schema(call: Call, operands: Sequence[Value]) -> Value:
    checked = _shaped(call, operands)
    return Value(shape=TABLE, fields={"data": checked, "value": checked})


def _demand_inside(call: Call, operands: Sequence[Value]) -> Value:
    facts = guards.inside(operands[0], call.node).when_true
    call.frame.state.learn(facts)
    return operands[0].knowing(facts or NO_FACTS)


def _printed(call: Call, operands: Sequence[Value]) -> Value:
    buffer, template, values = operands
    if call.arguments and buffer.name.endswith(("Builder", "Buffer")):
        text = strings.concatenated((buffer, strings.filled(template, strings.PERCENTS, _pieces(values), {})))
        mutate(call.frame, call.arguments[0].node, text.but(name=buffer.name))
    return EMPTY


def _sent(call: Call, operands: Sequence[Value]) -> Value:
    """Go builds a request in one call, and only the client that sends it may filter addresses."""
    if sinks.filters_addresses(call):
        sent = {taint.access for taint in operands[1].all_taints}
        hits = call.frame.hits
        hits[:] = [
            hit._replace(taint=hit.taint.marked(sinks.FILTERED)) if hit.taint.access in sent else hit for hit in hits
        ]
    return call.frame.unknown(call.node)


def _exit(call: Call, _: Sequence[Value]) -> Value:
    call.frame.state.is_live = False
    return EMPTY


def _bound(call: Call, operands: Sequence[Value]) -> Value:
    """`f.call(this, ...)`, or a task queue's `f.delay(...)`."""
    function, given = operands
    forwarded = Call(call.frame, call.node, function.name, keywords=call.keywords)
    forwarded.arguments = [Argument(value, call.node) for value in _pieces(given)]
    return call.frame.analysis.dispatch(forwarded, function) if function.targets else holding(call.values)


OPERATIONS: dict[str, Operation] = {
    **containers.OPERATIONS,
    "same": _same,
    "text": _text,
    "holds": lambda _, operands: holding(operands),
    "part": _part,
    "nothing": lambda *_: Value(proves=Truth()),
    "error": lambda *_: Value(proves=Truth(NO_FACTS, None)),
    "either": lambda _, operands: merged(item_of(value) if value.shape else value for value in operands),
    "decodes": _decoded,
    "parses": _parsed,
    "checks schema": _shaped,
    "checks schema safely": _outcome_of_schema,
    "fills": _filled_in,
    "fetches": lambda call, _: call.frame.unknown(call.node),
    "regex": lambda _, operands: Value(operands[0].taints, operands[0].texts, shape=operands[0].shape),
    "demands inside": _demand_inside,
    "prints": _printed,
    "sends": _sent,
    "concatenates": lambda _, operands: strings.concatenated(
        [piece for operand in operands for piece in _pieces(operand)]
    ),
    "joins": lambda _, operands: strings.items_joined(operands[0], operands[1]),
    "formats braces": _formatted("{"),
    "formats percents": _formatted("%"),
    "replaces": _replaced,
    "replaces once": partial(_replaced, is_once=True),
    "replaces regex": partial(_replaced, is_regex=True),
    "strips": _stripped,
    "joins path": _path(strings.RESETTING_SEPARATOR),
    "resolves path": _path(strings.RESETTING_SEPARATOR, resolves=True),
    "appends path": _path("/"),
    "appends and resolves path": _path("/", resolves=True),
    "relative path": lambda _, operands: holding(operands).having(guards.RELATIVE),
    "common path": _view(COMMON_PATH),
    "common prefix": _view(COMMON_PREFIX),
    "parses url": _url,
    "host": _view(HOST),
    "attribute": _attribute,
    "module": _module,
    "position": _position,
    "exits": _exit,
    "calls": _bound,
}
