"""A stack trace, or the text of an unexpected error, that a handler sends to the client."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, HabitRule, Handler
from prgate.checks.static.sast.habits.responses import responses_in, shown_in
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, mentions, spelled
from prgate.code.tree import Node
from prgate.model.finding import Finding

_RULE = HabitRule("error-details", 209, "Log the error, and answer with a fixed message.")
_TEXT_OF_AN_ERROR = ("message", "args", "Error", "toString")


def error_details(file: File) -> Iterator[Finding]:
    """At most one for each handler."""
    for handler in file.handlers:
        values = Values(handler)
        if response := next(_with_stack_trace(handler, values), None):
            yield file.finding(_RULE, response, "A stack trace is sent to the client.", identity=handler.name)
        elif response := next(_with_error_text(handler, values), None):
            message = "The text of an unexpected error is sent to the client."
            yield file.finding(_RULE.as_warning, response, message, identity=handler.name)


def _with_stack_trace(handler: Handler, values: Values) -> Iterator[Node]:
    for response in responses_in(handler, handler.node):
        if any(mentions("stack_traces", spelled(part)) for part in shown_in(response, values)):
            yield response


def _with_error_text(handler: Handler, values: Values) -> Iterator[Node]:
    """Only Python says which errors it catches. Elsewhere the status tells that one was not expected."""
    scopes = [(node, node.value) for node in handler.node.walk() if _catches_everything(node)]
    if handler.file.language == "go":
        scopes = [(handler.node, "err")]
    for scope, variable in scopes:
        texts = {variable, *(f"{variable}.{name}" for name in _TEXT_OF_AN_ERROR)}
        for response in responses_in(handler, scope):
            is_server_error = any(is_one_of("server_errors", node.value) for node in response.walk())
            is_unexpected = is_server_error or handler.file.language == "python"
            if is_unexpected and any(part.dotted in texts for part in shown_in(response, values)):
                yield response


def _catches_everything(node: Node) -> bool:
    if node.kind != "handler" or not node.value:
        return False
    return all(caught.last_name in ("Exception", "BaseException") for caught in node.parts[0].parts)
