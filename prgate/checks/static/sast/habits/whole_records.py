"""A record that a handler sends to the client with its password, or the whole environment."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, HabitRule, Handler
from prgate.checks.static.sast.habits.models import declaration_of, secret_field
from prgate.checks.static.sast.habits.records import links_of, model_of, reads, statements_in, verb_of
from prgate.checks.static.sast.habits.responses import contents_of, responses_in, shown_in
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions, pattern, spelled
from prgate.code.tree import Node
from prgate.model.finding import Finding

_RULE = HabitRule("whole-record", 200, "Send a named list of fields.")


def whole_records(file: File) -> Iterator[Finding]:
    for handler in file.handlers:
        values = Values(handler)
        for response in responses_in(handler, handler.node):
            secrets = (_secret_in(handler, part, values) for part in shown_in(response, values))
            if what := next(filter(None, secrets), None):
                yield file.finding(_RULE, response, f"{what} is sent to the client.", f"{handler.name} {what}")


def _secret_in(handler: Handler, node: Node, values: Values) -> str | None:
    if mentions("environments", spelled(node)):
        return "The whole environment, with its credentials,"
    for name in _model_names(handler, node, values):
        if _has_schema(handler) or _clears_secret(handler):
            return None
        if field := secret_field(declaration_of(handler.file, name)):
            return f"A whole `{name}`, with its `{field}`,"
    return None


def _model_names(handler: Handler, node: Node, values: Values) -> Iterator[str]:
    """Of the record that it stands for, if no query has chosen among its fields."""
    if node.kind == "name":
        if handler.file.language == "go":
            yield from (part.annotation.dotted for part in handler.node.walk() if part == node and part.annotation)
    elif is_one_of("all_fields", node.last_name):
        record = node.arguments[0] if node.arguments else Node("name", node.dotted.partition(".")[0])
        for part in contents_of(record, values, depth=1):
            if part.kind == "call" and _gives_records(part) and (model := model_of(part)):
                yield model.word
    elif node.kind == "call" and _gives_records(node) and (model := model_of(node)):
        yield model.word


def _gives_records(chain: Node) -> bool:
    calls = [link.last_name for link in links_of(chain)]
    options = [part.value for part in chain.walk() if part.kind == "keyword"]
    leaves_out_a_field = any(part.value.startswith("-") for part in chain.walk())
    if leaves_out_a_field or any(is_one_of("projections", name) for name in (*calls, *options)):
        return False
    if statements := statements_in(chain):
        return "*" in statements[0] and "(*)" not in statements[0]
    is_query = is_one_of("reading_calls", verb_of(chain)) or is_one_of("creating_calls", verb_of(chain))
    return is_query or (reads(chain) and chain.is_call("lean", "populate", "sort", "limit"))


def _has_schema(handler: Handler) -> bool:
    """One that stands between the handler and the client. FastAPI takes a result's type for one."""
    marks = (part.value for decorator in handler.node.decorators for part in decorator.walk())
    if any(is_one_of("response_schemas", mark) for mark in marks):
        return True
    result = handler.node.annotation
    if not result or handler.file.language != "python" or result.last_name in ("Any", "dict"):
        return False
    types = (part.value for part in result.walk() if part.kind == "name")
    return not any(secret_field(declaration_of(handler.file, name)) for name in types)


def _clears_secret(handler: Handler) -> bool:
    cleared = []
    for node in handler.node.walk():
        is_blanked = node.kind == "assign" and not node.parts[1].dotted
        if is_blanked or node.is_op("delete") or node.kind == "delete_statement":
            cleared.append(node.parts[0])
        elif node.is_call("pop"):
            cleared.append(node)
    return any(pattern("secret_fields").match(f"{last_word(node)} = ") for node in cleared)
