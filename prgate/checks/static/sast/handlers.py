"""Tells what a source is: surely text, a helper's parameter, or another kind of `request`."""

import re

from prgate.checks.static.sast.definitions import search
from prgate.checks.static.sast.program import Program
from prgate.checks.static.sast.schemas import django_routes
from prgate.checks.static.sast.syntax import (
    CALLS,
    CLASSES,
    FUNCTIONS,
    MEMBERS,
    NAMES,
    SUBSCRIPTS,
    Node,
    callee,
    decorators,
    function_name,
    kinds,
    last_name,
    parameters,
    receiver,
    root_name,
)

_TEXT_FIELDS = re.compile(r"(flask\.)?request\.(args|form|values|cookies|headers)|req\.(query|params)")
_TEXTS = re.compile(r"(flask\.)?request\.(data|get_data\([^()]*\))|self\.get_(query_|body_)?argument\([^()]*\)")
_TEXT_METHODS = kinds("get strip lstrip rstrip lower upper title capitalize decode trim toLowerCase toUpperCase")
_CONTAINERS = kinds("dictionary list dictionary_comprehension list_comprehension object array")
_VIEW_DECORATOR = re.compile(r"^@(login_required|permission_required|api_view|csrf_exempt|require_\w+|\w+\.\w+\()")


def is_routed(program: Program, source: Node) -> bool:
    """False for what follows `request` in a function that neither a decorator nor urls.py shows to be a view."""
    function = source.enclosing(FUNCTIONS)
    given = parameters(function) if function and source.module.language == "python" else []
    if not function or not any(node.holds(source) for node in given[1:]) or not re.match(r"request\b", given[0].text):
        return True
    if function.enclosing(CLASSES) or any(_VIEW_DECORATOR.search(mark.text) for mark in decorators(function)):
        return True
    return bool(re.search(rf"[>)].*,\s*[\w.]*\b{function_name(function)}\b", django_routes(program, source.module)))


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


def is_json(page: Node) -> bool:
    """A dictionary or a list, whatever text is put into it."""
    page = page.children[0] if page.kind in ("expression_list", "tuple") and page.children else page
    values = [write.values[0] for write in search(page).writes if write.replaces] if page.kind in NAMES else [page]
    return bool(values) and all(value.bare.kind in _CONTAINERS for value in values)


def is_request_text(value: Node) -> bool:
    """Whether a page is a string of the request, alone or with a status. Other request data may be sent as JSON."""
    has_status = (
        value.kind in ("expression_list", "tuple") and value.children[-1:] and value.children[-1].text.isdigit()
    )
    return _is_text(value.children[0] if has_status else value)


def _is_text(node: Node, depth: int = 6) -> bool:
    node = node.bare
    inner: list[Node] = []
    if _TEXTS.fullmatch(node.text):
        return True
    if node.kind in NAMES:
        found = search(node)
        if found.parameter and not found.writes and (view := node.enclosing(FUNCTIONS)):
            return any(re.search(rf"[<:]{node.text}>", route.text) for route in decorators(view))
        writes = [write for write in found.writes if write.replaces]
        if any(write.takes and _TEXT_FIELDS.fullmatch(write.values[0].text) for write in writes):
            return True
        inner = [write.values[0] for write in writes]
    elif node.operator in ("or", "||", "??") or node.kind in ("conditional_expression", "ternary_expression"):
        inner = node.children
    elif node.kind in SUBSCRIPTS | MEMBERS or (node.kind in CALLS and last_name(callee(node)) in _TEXT_METHODS):
        holder = receiver(callee(node) if node.kind in CALLS else node)
        if holder and _TEXT_FIELDS.fullmatch(holder.text):
            return True
        inner = [holder] if holder else []
    return bool(depth) and any(_is_text(one, depth - 1) for one in inner)
