"""What a function is given when the caller is a framework, or is not known."""

import re
from collections.abc import Sequence
from functools import partial

from prgate.checks.static.sast.taint import regexes
from prgate.checks.static.sast.taint.arguments import Call
from prgate.checks.static.sast.taint.expressions import INJECTED
from prgate.checks.static.sast.taint.frame import Frame
from prgate.checks.static.sast.taint.marks import NONE, SAFE, STEP, TEXT, UNCLEAR, Marks
from prgate.checks.static.sast.taint.members import GUESSED, JSON, source
from prgate.checks.static.sast.taint.names import class_of, type_of, typed
from prgate.checks.static.sast.taint.operations import with_schema
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.summaries import own_parameters
from prgate.checks.static.sast.taint.values import EMPTY, PARAMETER, TABLE, Value, entering
from prgate.code.routes import routes
from prgate.code.tree import Node

_ORIGINS = ("request", "tool", "model", "archive", "browser")
_ONE_SEGMENT = frozenset({"segment"})
_HARMLESS_CONVERTERS = ("int", "float", "uuid", "slug", "any")
_REQUEST = "Request"


def given_to(frame: Frame, roles: str | None = None) -> list[Value]:
    """`roles` names what is passed in each position: an origin, a library's type, or `_`."""
    function = frame.scope
    parameters = own_parameters(function)
    origin, paths = _handled(frame)
    listed = (roles or _signature(frame, function) or "").split(", ")
    values = []
    others = listed[-1] if listed[-1].endswith("...") else ""
    for parameter, role in zip(parameters, [*listed, *[others] * len(parameters)], strict=False):
        role = _declared_role(frame, parameter) or role.strip("_").removesuffix("...")
        if origin and not role and not _is_injected(frame, parameter):
            values.append(_handler_argument(frame, origin, parameter, paths))
        else:
            values.append(_by_role(frame, role, parameter, is_served=bool(origin)))
    return values


def _by_role(frame: Frame, role: str, parameter: Node, *, is_served: bool) -> Value:
    if role.partition(" ")[0] in _ORIGINS:
        return typed(frame, source(frame, role, parameter.text, parameter), parameter, is_enforced=True)
    kind = type_of(frame, parameter)
    if kind.name == _REQUEST or (role == _REQUEST and not kind.targets):
        return frame.unknown(parameter).but(name=_REQUEST)
    if role == f"{_REQUEST}?" and not kind.targets and kind.name in ("", "any", "typing.Any"):
        imported = {found.module.split(".")[0].removeprefix("node:") for found in frame.scope.source.imports}
        if is_served or not imported.isdisjoint(frame.models.servers):
            return frame.unknown(parameter).but(name=_REQUEST)
        if frame.analysis.has_server(frame.scope):
            return frame.unknown(parameter).but(name=_REQUEST, options={GUESSED: EMPTY})
    if role and not role.endswith("?") and not kind.targets and "." not in kind.name.lstrip("."):
        return frame.unknown(parameter).but(name=role)
    if is_served:
        return frame.unknown(parameter)
    return entering(PARAMETER, parameter.text, frame.place(parameter))


def _signature(frame: Frame, function: Namespace) -> str | None:
    names = ", ".join(parameter.text for parameter in own_parameters(function))
    spelled = f"{'default' if function.node.has('default') else function.name}({names})"
    return next((roles for expression, roles in frame.models.signatures if expression.fullmatch(spelled)), None)


def is_handler(frame: Frame, function: Namespace) -> bool:
    if function.language == "go":
        return any(
            given.annotation and frame.models.spells("handler", given.annotation.text) for given in function.parameters
        )
    return _signature(frame, function) is not None


def _decorator_role(frame: Frame, decorator: Node) -> str | None:
    outside = frame.analysis.lookup_frame(frame.scope.parent or frame.scope)
    function = decorator.parts[0] if decorator.kind == "call" else decorator
    if label := frame.models.label("handlers", outside.evaluate(function).name):
        return label
    # On an object of unknown class, only a path tells a route from `mock.patch("shop.price")`.
    guesses = frame.models.matching(function.dotted, by_spelling=True).get("handlers", ())
    path = _path_of(decorator) or "/"
    return next((guess.label for guess in guesses if re.search(guess.required, path)), None)


def _path_of(decorator: Node) -> str:
    first = decorator.keyword("path") or next(iter(decorator.arguments), None)
    return first.value if first and first.kind in ("string", "template") else ""


def _handled(frame: Frame) -> tuple[str | None, list[str]]:
    """The origin of the arguments, if a framework calls the function, and the paths of its routes."""
    function = frame.scope
    roles = [(role, mark) for mark in function.node.decorators if (role := _decorator_role(frame, mark))]
    if roles:
        is_flask = any(found.module == "flask" for found in function.source.imports)
        declares_html = any("HTMLResponse" in mark.text for _, mark in roles)
        frame.serves_page = roles[0][0] == "page" or declares_html or (roles[0][0] == "route" and is_flask)
        return "tool" if roles[0][0] == "tool" else "request", [_path_of(mark) for _, mark in roles]
    owner = class_of(frame) if function.owner else None
    role = frame.models.label("handlers", f"{owner.name}.{function.name}") if owner else None
    parameters = own_parameters(function)
    is_view = function.language == "python" and len(parameters) > 1 and parameters[0].value == "request"
    paths = paths_to(frame, (function.owner or function).name) if is_view else []
    if role or (paths and not function.owner) or (is_view and frame.models.spells("view", _heading(function))):
        return "tool" if role == "tool" else "request", paths
    return None, []


def route_marks(frame: Frame, name: str) -> Marks:
    """For `self.kwargs[name]` in a view's class."""
    return path_marks(name, paths_to(frame, frame.scope.owner.name)) if frame.scope.owner else NONE


def _heading(function: Namespace) -> str:
    name = f".{function.name}" if function.owner else function.name
    return " ".join((*(f"@{mark.dotted}" for mark in function.node.decorators), name))


def paths_to(frame: Frame, name: str) -> list[str]:
    """The paths under which a table of URLs lists a view."""
    codebase = frame.analysis.codebase
    tables = codebase.mentions.of(["urlpatterns"], frame.scope.source.language)
    files = [path for path in tables if name in codebase.mentions.text(path)]
    return [route.path for path in files for route in routes(codebase, path) if name in route.handler.split(".")]


def _declared_role(frame: Frame, parameter: Node) -> str | None:
    """By a decorator of the parameter, as in NestJS, or by a type that only a framework makes."""
    roles = [_decorator_role(frame, mark) or "<injected>" for mark in parameter.decorators]
    if roles:
        return "request" if roles[0] == "route" else roles[0]
    is_action = parameter.annotation and parameter.annotation.value == "FormData"
    return "request text" if is_action and re.search(r"""["']use server["']""", frame.scope.source.text) else None


def _is_injected(frame: Frame, parameter: Node) -> bool:
    declared = " ".join(part.text for part in (parameter.annotation, parameter.default) if part)
    kind = type_of(frame, parameter)
    return INJECTED in kind.options or kind.name == _REQUEST or frame.models.spells("injected", declared)


def _handler_argument(frame: Frame, origin: str, parameter: Node, paths: Sequence[str]) -> Value:
    annotation, default = parameter.annotation, parameter.default
    has_schema = bool(type_of(frame, parameter).targets)
    is_record = has_schema or (annotation and "dict" in annotation.text.lower())
    value = source(frame, f"{origin} {JSON if is_record else TEXT}", parameter.value or parameter.text, parameter)
    is_limited = default and default.kind == "call" and frame.models.spells("harmless type", default.text)
    marks = SAFE if is_limited else path_marks(parameter.value or parameter.text, paths)
    checked = {"fields"} if has_schema else NONE
    return typed(frame, value.but(name="").marked(marks | checked), parameter, is_enforced=True)


def path_marks(name: str, paths: Sequence[str]) -> Marks:
    """What the routes' patterns rule out of one of their parameters."""
    name = re.escape(name)
    for path in paths:
        if found := re.search(rf"\(\?P<{name}>((?:[^()]|\([^()]*\))*)\)", path):
            return regexes.when_matched(regexes.Regex(found[1]), from_start=True, to_end=True)
        if found := re.search(rf"(?<!\?P)<(?:(\w+)[^<>:]*:)?{name}>|[{{<]{name}(?::(\w+))?[}}>]", path):
            converter = found[1] or found[2] or "str"
            if converter in _HARMLESS_CONVERTERS:
                return SAFE
            if converter == "path":
                return NONE
            return _ONE_SEGMENT if converter in ("str", "string") else frozenset({UNCLEAR, f"{STEP}{converter}"})
    return NONE


def register_callbacks(call: Call) -> bool:
    """Runs the functions that a call hands to a framework. True if it is such a call."""
    frame = call.frame
    if not any(value.targets or value.shape == TABLE for value in call.values):
        return False
    guesses = frame.models.matching(call.node.dotted, by_spelling=True).get("callbacks", [])
    models = frame.models.matching(call.name).get("callbacks", guesses)
    is_registration = False
    for model in (model for model in models if not model.required or call.meets(model.required)):
        given = [call.value(spec) for spec in model.operands or ("...",)]
        functions = [target for value in given for part in value.positions or [value] for target in part.targets]
        for target in (target for target in functions if target.kind == "function"):
            is_registration = True
            frame.defined.pop(target.scope, None)
            if frame.analysis.is_followed(target.scope.path, target.scope.node) or model.label.startswith("tool"):
                frame.analysis.enter(target, model.label, partial(_checked, call))
    return is_registration


def _checked(call: Call, value: Value) -> Value:
    """A tool's arguments have passed the schema that was registered with it."""
    if not any(taint.origin == "tool" for taint in value.taints):
        return value
    schema = call.value("inputSchema|parameters|schema")
    if schema is EMPTY:
        schema = next((given for given in call.values if given.shape == TABLE), EMPTY)
    return with_schema(call, value, schema)
