"""Decides what a call calls, and applies the models of libraries."""

from prgate.checks.static.sast.taint import entries, guards, sinks, summaries
from prgate.checks.static.sast.taint.arguments import Argument, Call
from prgate.checks.static.sast.taint.expressions import sliced
from prgate.checks.static.sast.taint.frame import Frame, Target
from prgate.checks.static.sast.taint.marks import ALL, NONE, STEP, UNCLEAR, USE
from prgate.checks.static.sast.taint.members import GUESSED, member, member_name, source
from prgate.checks.static.sast.taint.models import Model
from prgate.checks.static.sast.taint.names import bases_of, exported, instance_of, own_member
from prgate.checks.static.sast.taint.operations import OPERATIONS, fill
from prgate.checks.static.sast.taint.values import (
    DOUBTFUL,
    EMPTY,
    OUTSIDE,
    PARAMETER,
    TABLE,
    UNKNOWN,
    VARYING,
    Truth,
    Value,
    contents,
    distinct,
    holding,
    merged,
)
from prgate.code.tree import Node

_QUOTED_BY_TAG = ("sql", "html", "page", "command")


def call_expression(frame: Frame, node: Node) -> Value:
    function, *given = node.parts
    call = Call(frame, node, "")
    if function.kind == "member":
        call.receiver = _receiver(frame, function.parts[0])
        callee = _method(frame, call.owner, function.value)
    elif function.dotted == "super":
        call.receiver = _receiver(frame, function)
        callee = own_member(frame, call.owner, "constructor") or EMPTY
    else:
        callee = frame.evaluate(function)
    call.name = callee.name
    for argument in given:
        call.add(argument)
    if node.has("tagged") and not frame.models.matching(call.name).get("sinks"):
        return holding(call.values).marked(_QUOTED_BY_TAG).having(DOUBTFUL)
    return dispatch(call, callee) if frame.state.is_live else EMPTY


def _receiver(frame: Frame, node: Node) -> Argument:
    if node.dotted != "super" or not frame.scope.owner:
        return Argument(frame.evaluate(node), node)
    own = Node("name", "self" if frame.scope.language == "python" else "this")
    parents = instance_of(merged(bases_of(frame, frame.scope.owner)))
    return Argument(frame.evaluate(own).but(targets=parents.targets, name=parents.name), own)


def _method(frame: Frame, owner: Value, name: str) -> Value:
    held = owner.fields.get(name)
    if held and (held.targets or held.name):
        return held
    return own_member(frame, owner, name) or Value(name=member_name(frame, owner, name))


def call_back(frame: Frame, function: Value, given: list[Value], node: Node, receiver: Value | None = None) -> Value:
    call = Call(
        frame,
        node,
        function.name,
        Argument(receiver, node) if receiver else None,
        [Argument(value, node) for value in given],
    )
    for target in function.targets:
        frame.defined.pop(target.scope, None)
    # It may never run, so its failing does not end the path.
    was_live = frame.state.is_live
    result = dispatch(call, function)
    frame.state.is_live = was_live
    return result


def dispatch(call: Call, callee: Value) -> Value:
    frame = call.frame
    if callee.targets and callee.targets[0].kind == "module":
        callee = exported(frame, callee.targets[0].scope, "default") or EMPTY
        call.name = callee.name
    if any(target.kind == "class" for target in callee.targets):
        sinks.check_call(call, by_spelling=False)
        return summaries.construct(call, callee)
    functions = [target for target in callee.targets if target.kind == "function"]
    if functions and not all(summaries.is_abstract(target.scope) for target in functions):
        result = summaries.call_own(call, functions)
        return _with_dropped(call, functions[0].scope.name, result) if result else _unknown_call(call, is_own=True)
    return _library_call(call)


def _with_dropped(call: Call, name: str, result: Value) -> Value:
    """A cleaner may return none of what it was given. Keeping that as harmless lets the loss of the call be seen."""
    if result.shape or not call.frame.models.spells("cleaning", name):
        return result
    kept = {taint.access[0] for taint in result.taints}
    dropped = (taint for taint in holding(call.values).taints if taint.access[0] not in kept)
    return result.but(taints=(*result.taints, *(taint.part(name).marked({ALL, f"{STEP}{name}"}) for taint in dropped)))


def _library_call(call: Call) -> Value:
    frame = call.frame
    models = frame.models.matching(call.name)
    is_sink = sinks.check_call(call, by_spelling=True)
    if entries.register_callbacks(call):
        return Value(name=call.name)
    for model in models.get("raises", ()):
        subject = holding(_operands(call, model))
        frame.state.learn(guards.judged(subject, call.node, _marks(model), NONE).when_true)
    if origin := next((model for model in models.get("sources", ()) if _applies(call, model)), None):
        return _from_source(call, origin)
    operation = next((model for model in models.get("operations", ()) if _applies(call, model)), None)
    sanitizers = [model for model in models.get("sanitizers", ()) if _applies(call, model)]
    if operation and not (operation.is_generic and _is_own_method(call)):
        result = _operate(call, operation)
    elif sanitizers:
        result = sliced(holding([call.owner, *call.values]), call.node.text).but(name=call.name)
    elif not is_sink and not models and (found_by_name := summaries.call_by_name(call)):
        return found_by_name
    else:
        result = _unknown_call(call, is_own=False)
    for model in sanitizers:
        result = result.marked(_marks(model))
    return _with_verdict(call, result)


def _is_own_method(call: Call) -> bool:
    """`store.find(name)` on a service that cannot be resolved is no list's `find`, if the change defines one."""
    return not call.owner.shape and call.owner.rank == VARYING and call.method in call.frame.analysis.followed_names


def _applies(call: Call, model: Model) -> bool:
    return not model.required or bool(call.meets(model.required))


def _marks(model: Model) -> frozenset[str]:
    return frozenset(model.label.split(", "))


def _operands(call: Call, model: Model) -> list[Value]:
    return [call.value(spec) for spec in model.operands or ("0",)]


def _operate(call: Call, model: Model) -> Value:
    operands = _operands(call, model)
    if test := guards.TESTS.get(model.label):
        return Value(proves=test(operands[0], operands[-1], call.node))
    result = OPERATIONS[model.label](call, operands)
    is_named = result.name[:1] not in ("", ".") and model.label != "list"
    return result if is_named or result.targets else result.but(name=call.name)


def _with_verdict(call: Call, result: Value) -> Value:
    """A library's validator says by its result what the data is not."""
    models = call.frame.models.matching(call.name)
    for role in ("accepts", "rejects"):
        for model in models.get(role, ()):
            truth = guards.judged(holding(_operands(call, model)), call.node, _marks(model), NONE)
            result = result.but(proves=truth if role == "accepts" else truth.negated)
    return result


def _from_source(call: Call, model: Model) -> Value:
    function = call.node.parts[0] if call.node.kind == "call" else call.node
    value = source(call.frame, model.label, call.name, function)
    value = value.having(DOUBTFUL) if GUESSED in call.owner.options else value
    if model.operands:
        fill(call, value)
        return EMPTY
    key = next((given.text for given in call.values if given.constants), None)
    value = member(call.frame, value, key, call.node) if key and model.label.startswith("request") else value
    for attribute in call.frame.models.matching(call.name).get("attributes", ()):
        value = value.marked(_marks(attribute))
    return value


def _unknown_call(call: Call, *, is_own: bool) -> Value:
    """It may return what it was given. It may also be a test, so that its outcome matters."""
    frame, spelled = call.frame, call.node.parts[0].last_name if call.node.kind == "call" else ""
    wrapped = _run_callbacks(call)
    given, key = holding(call.values), f"{spelled}()"
    is_lookup = frame.models.spells("lookup", spelled)
    is_test = frame.models.spells("test", spelled)
    taints = [taint.part(key) for taint in call.owner.taints if taint.is_source and not is_own]
    if not is_lookup and not is_test:
        cleaning = {UNCLEAR, f"{STEP}{spelled}"} if frame.models.spells("cleaning", spelled) else NONE
        passed = (taint for taint in given.taints if taint.origin != UNKNOWN or cleaning)
        taints += [taint.part(key).having(DOUBTFUL).marked(cleaning) for taint in passed]
    if not any(taint.origin in (UNKNOWN, PARAMETER) and DOUBTFUL not in taint.traits for taint in taints):
        taints += frame.unknown(call.node).taints
    subject = holding([given, call.owner]) if is_test and not call.values else given
    truth = Truth()
    if is_test:
        truth = guards.unclear(subject, call.node)
    elif not is_lookup and given.rank == OUTSIDE:
        truth = guards.judged(given, call.node, NONE, NONE, label=USE)
    if is_test and call.node.is_statement:
        frame.state.learn(guards.judged(subject, call.node, frozenset({UNCLEAR}), NONE).when_true)
    return Value(distinct(taints), name=call.name, options=_options(call), targets=wrapped, proves=truth)


def _options(call: Call) -> dict[str, Value]:
    options = dict(call.owner.options)
    for value in call.values:
        options |= value.fields if value.shape == TABLE else {}
    return options | {key: argument.value for key, argument in call.keywords.items()}


def _run_callbacks(call: Call) -> tuple[Target, ...]:
    """Runs the functions that unknown code is given. A wrapper of one function stands for that function."""
    frame, given = call.frame, [*call.arguments, *call.keywords.values()]
    functions = {index: argument for index, argument in enumerate(given) if _is_function(argument.value)}
    for index, function in functions.items():
        later = given[index + 1 :]
        if any(argument.value.rank > VARYING for argument in later):
            _relay(call, function, later)
        elif function.node.kind == "function" and not entries.is_handler(frame, function.value.targets[0].scope):
            data = Value(tuple(taint for taint in call.owner.taints if taint.is_source)).having(DOUBTFUL)
            unknown = contents(data) if data.taints else frame.unknown(function.node)
            call_back(frame, function.value, [unknown] * len(function.node.parts[0].parts), call.node)
    return given[min(functions)].value.targets if len(functions) == 1 and not call.receiver else ()


def _is_function(value: Value) -> bool:
    return bool(value.targets) and value.targets[0].kind == "function"


def _relay(call: Call, function: Argument, later: list[Argument]) -> None:
    """`submit(f, a)`, `Thread(target=f, args=(a,))`: what follows a function is passed on to it."""
    relayed = Call(call.frame, call.node, "")
    names = {id(argument): key for key, argument in call.keywords.items()}
    for argument in later:
        key = names.get(id(argument))
        if key in ("args", "kwargs"):
            relayed.spread(argument.value, argument.node, as_keywords=key == "kwargs")
        elif key:
            relayed.keywords[key] = argument
        else:
            relayed.arguments.append(argument)
    state = call.frame.state.copy()
    dispatch(relayed, function.value)
    call.frame.state = state
