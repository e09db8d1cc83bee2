"""What a handler sends to the client and should not: the details of an error, or a record with its password."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, Handler
from prgate.checks.static.sast.habits.models import declaration_of, secret_field
from prgate.checks.static.sast.habits.records import links_of, model_of, reads, statements_in, verb_of
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, mentions, pattern, spelled
from prgate.code.tree import Node
from prgate.model.finding import Finding, Severity

ERROR_DETAILS = "error-details"
WHOLE_RECORD = "whole-record"

_ERROR_FIX = "Log the error, and answer with a fixed message."
_RECORD_FIX = "Send a named list of fields."
_TEXT_OF_AN_ERROR = ("message", "args", "Error", "toString")
_WHOLE_OBJECT = ("__dict__", "_doc", "dataValues", "toObject", "model_dump", "dict", "_asdict")
_WHOLE_ARGUMENT = ("model_to_dict", "vars", "asdict", "jsonable_encoder", "list")


def error_details(file: File) -> Iterator[Finding]:
    for handler in file.handlers:
        values = Values(handler)
        for response in _responses(handler, handler.node):
            if any(mentions("stack_traces", spelled(part)) for part in shown_in(response, values)):
                message = "A stack trace is sent to the client."
                yield file.finding(response, ERROR_DETAILS, message, fix=_ERROR_FIX, identity=handler.name, cwe=209)
                break
        else:
            for response in list(_with_error_text(handler, values))[:1]:
                message = "The text of an unexpected error is sent to the client."
                yield file.finding(
                    response,
                    ERROR_DETAILS,
                    message,
                    fix=_ERROR_FIX,
                    identity=handler.name,
                    cwe=209,
                    severity=Severity.WARN,
                )


def _with_error_text(handler: Handler, values: Values) -> Iterator[Node]:
    catches = [node for node in handler.node.walk() if node.kind == "handler" and node.value]
    broad = [
        node for node in catches if {kind.last_name for kind in node.parts[0].parts} <= {"Exception", "BaseException"}
    ]
    scopes = [(handler.node, "err")] if handler.file.language == "go" else [(node, node.value) for node in broad]
    for scope, variable in scopes:
        texts = {variable, *(f"{variable}.{name}" for name in _TEXT_OF_AN_ERROR)}
        for response in _responses(handler, scope):
            is_server_error = any(is_one_of("server_errors", node.value) for node in response.walk())
            is_unexpected = is_server_error or handler.file.language == "python"
            if is_unexpected and any(part.dotted in texts for part in shown_in(response, values)):
                yield response


def _responses(handler: Handler, scope: Node) -> Iterator[Node]:
    """The calls that answer the client and the values that the handler returns, less those for development only."""
    waiting = list(scope.parts)
    while waiting:
        node = waiting.pop(0)
        is_returned = node.kind == "return" and node.parts and handler.route and handler.file.language != "go"
        is_assigned = node.kind == "assign" and node.parts[0].dotted == "ctx.body"
        if _is_response(node) or is_assigned or (is_returned and not _is_response(node.parts[0])):
            yield node
        elif not _is_for_development(node):
            waiting[:0] = node.parts


def _is_response(node: Node) -> bool:
    return node.kind == "call" and is_one_of("responses", node.dotted)


def _is_for_development(node: Node) -> bool:
    if node.kind not in ("if", "conditional_expression") and not node.is_op("and"):
        return False
    return any(mentions("development", part.value) for part in node.parts[0].walk())


def shown_in(node: Node, values: Values | None = None, depth: int = 3) -> Iterator[Node]:
    """The values whose whole content a response or a log line holds."""
    for part in node.parts[1:] if node.kind in ("call", "assign") else node.parts:
        yield from _shown(part, values, depth)


def _shown(node: Node, values: Values | None, depth: int) -> Iterator[Node]:
    if _is_for_development(node):
        return
    is_container = node.kind in ("template", "table", "list", "keyword", "spread") or node.is_op(
        "+", "%", "or", "??", "&"
    )
    if is_container or (node.kind == "call" and is_one_of("formatting_calls", node.last_name)) or _is_response(node):
        yield from shown_in(node, values, depth)
        return
    if node.kind == "list_comprehension":
        yield from _shown(node.parts[0], values, depth)
    yield node
    if values and node.kind == "name" and depth:
        for value in values.assigned.get(node.value, ()):
            yield from _shown(value, values, depth - 1)


def whole_records(file: File) -> Iterator[Finding]:
    for handler in file.handlers:
        values = Values(handler)
        for response in _responses(handler, handler.node):
            if what := next(
                filter(None, (_secret_in(handler, part, values) for part in shown_in(response, values))), None
            ):
                message = f"{what} is sent to the client."
                yield file.finding(
                    response, WHOLE_RECORD, message, fix=_RECORD_FIX, identity=f"{handler.name} {what}", cwe=200
                )


def _secret_in(handler: Handler, node: Node, values: Values) -> str | None:
    if mentions("environments", spelled(node)):
        return "The whole environment, with its credentials,"
    if _filters_fields(handler):
        return None
    for name in _model_names(handler, node, values):
        if field := secret_field(declaration_of(handler.file, name)):
            return f"A whole `{name}`, with its `{field}`,"
    return None


def _model_names(handler: Handler, node: Node, values: Values) -> Iterator[str]:
    """Of the record that it stands for, if no query has chosen among its fields."""
    if node.kind == "name":
        declared = (part for part in handler.node.walk() if part.kind == "name" and part.value == node.value)
        yield from (part.annotation.dotted for part in declared if part.annotation and handler.file.language == "go")
    elif node.last_name in _WHOLE_OBJECT or node.is_call(*_WHOLE_ARGUMENT):
        inner = node.arguments[0] if node.arguments else Node("name", node.dotted.partition(".")[0])
        for part in _shown(inner, values, 1):
            yield from _model_names(handler, part, values) if part.kind == "call" and part is not node else ()
    elif node.kind == "call" and _gives_records(node) and (model := model_of(node)):
        yield model.word


def _gives_records(chain: Node) -> bool:
    names = [link.last_name for link in links_of(chain)] + [
        part.value for part in chain.walk() if part.kind == "keyword"
    ]
    if any(is_one_of("projections", name) for name in names) or any(
        part.value.startswith("-") for part in chain.walk()
    ):
        return False
    if statements := statements_in(chain):
        return "*" in statements[0] and "(*)" not in statements[0]
    is_query = is_one_of("reading_calls", verb_of(chain)) or is_one_of("creating_calls", verb_of(chain))
    return is_query or (reads(chain) and chain.is_call("lean", "populate", "sort", "limit"))


def _filters_fields(handler: Handler) -> bool:
    """A schema stands between the handler and the client, or the handler itself takes the secret out."""
    marks = [part for mark in handler.node.decorators for part in mark.walk()]
    if any(part.value in ("response_model", "response", "marshal_with", "UseInterceptors") for part in marks):
        return True
    result = handler.node.annotation
    if result and handler.file.language == "python" and result.last_name not in ("Any", "dict"):
        return not any(
            secret_field(declaration_of(handler.file, part.value)) for part in result.walk() if part.kind == "name"
        )
    cleared = (
        node.parts[0]
        for node in handler.node.walk()
        if node.is_op("delete")
        or node.kind == "delete_statement"
        or (node.kind == "assign" and not node.parts[1].dotted)
    )
    popped = (node for node in handler.node.walk() if node.is_call("pop"))
    return any(pattern("secret_fields").match(f"{spelled(node).rpartition('.')[2]} = ") for node in (*cleared, *popped))
