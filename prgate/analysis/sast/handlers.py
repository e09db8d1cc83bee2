"""Tells what a source holds: surely text, no text at all, or another kind of `request`."""

import re

from prgate.analysis.sast.definitions import Key, only_value, search
from prgate.analysis.sast.pack import flow_settings
from prgate.analysis.sast.program import Program
from prgate.analysis.sast.syntax import (
    CALLS,
    FUNCTIONS,
    NAMES,
    Node,
    callee,
    decorators,
    last_name,
    parameters,
    receiver,
    root_name,
)

_TEXT_FIELDS = re.compile(r"(flask\.)?request\.(args|form|values|cookies|headers)")
_TEXT_METHODS = ("get", "strip", "lstrip", "rstrip", "lower", "upper", "title", "capitalize")


def cannot_hold_text(program: Program, function: Node, name: Node, key: Key) -> bool:
    """By its type, its route's converter, or the type of the field that is read from it."""
    harmless = flow_settings(name.module.language)["harmless_types"]
    declared = next((node for node in parameters(function) if node.holds(name)), name)
    declaration = declared.parent if declared is name and name.module.language == "go" else declared
    annotation = declaration.field("type") if declaration else None
    kind = annotation.text.lstrip(": ") if annotation else ""
    route = " ".join(node.text for node in decorators(function))
    if re.search(harmless, kind) or re.search(r"\b(Depends|Security)\(|ParseIntPipe|ParseUUIDPipe", declared.text):
        return True
    if re.search(rf"<(int|float|uuid|any\(.*?\)):{name.text}>|\{{{name.text}:(int|float|uuid)\}}", route):
        return True
    schema = function.module.text[function.parent.start : function.start] if function.parent else ""
    if re.search(rf"\b{re.escape(key[0] if key else name.text)}: z\s*\.(number|boolean|enum|literal)\(", schema):
        return True
    for word in re.findall(r"\b[A-Z]\w+", kind):
        if model := program.class_named(name.module, word):
            field = re.search(rf"(?m)^\s+{re.escape(key[0])}\s*:\s*([^=\n]+)", model.text) if key else None
            return bool(
                re.match(r"class \w+\(.*Enum\b", model.text) or (field and re.search(harmless, field[1].strip()))
            )
    return False


def is_other_request(source: Node) -> bool:
    """Python's rules know a request by its name, which people also give to models and to outgoing requests."""
    root = root_name(source) if source.module.language == "python" else None
    if root is None or root.text not in ("request", "req"):
        return False
    found = search(root)
    annotation = found.parameter.parent.field("type") if found.parameter and found.parameter.parent else None
    if annotation:
        return not re.search(
            r"\b(Http|HTTP\w*|Base|WSGI|ASGI|DRF|Auth\w*|Starlette|Flask)?Request\b|\bAny\b", annotation.text
        )
    values = [write.values[0].bare for write in found.writes if write.replaces]
    return bool(values) and all(value.kind in CALLS and last_name(callee(value))[:1].isupper() for value in values)


def returns_request_text(value: Node) -> bool:
    """Whether a view returns a string of the request, alone or with a status. Other request data may be JSON."""
    if value.statement.kind != "return_statement" or value.parent is not value.statement:
        return False
    has_status = (
        value.kind in ("expression_list", "tuple") and value.children[-1:] and value.children[-1].text.isdigit()
    )
    return _is_request_text(value.children[0] if has_status else value)


def _is_request_text(node: Node, depth: int = 6) -> bool:
    inner: Node | None = None
    if node.kind in NAMES:
        if search(node).parameter and not search(node).writes and (view := node.enclosing(FUNCTIONS)):
            return any(re.search(rf"[<:]{node.text}>", route.text) for route in decorators(view))
        inner = only_value(node)
    elif node.kind == "boolean_operator":
        inner = node.children[0].bare
    elif node.kind == "subscript" or (node.kind in CALLS and last_name(callee(node)) in _TEXT_METHODS):
        inner = receiver(callee(node) if node.kind in CALLS else node)
        if inner and _TEXT_FIELDS.fullmatch(inner.text):
            return True
    return bool(depth and inner and _is_request_text(inner, depth - 1))
