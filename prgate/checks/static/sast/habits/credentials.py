"""Secrets that are written to a log, and passwords that are stored as the user typed them."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, Handler
from prgate.checks.static.sast.habits.models import declaration_of
from prgate.checks.static.sast.habits.records import chains_in, links_of, model_of, statements_in, verb_of
from prgate.checks.static.sast.habits.responses import shown_in
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions, snake, spelled
from prgate.code.routes import definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding, Severity

SECRET_LOGGED = "secret-logged"
CLEAR_PASSWORD = "clear-password"

_PASSWORD = re.compile(r"(^|_)passw(or)?d\d?($|_hash)")
_LOG_FIX = "Log an id, or only whether it is set."
_PASSWORD_FIX = "Store a hash made by `argon2`, `bcrypt` or the framework's `set_password`."


def logged_secrets(file: File) -> Iterator[Finding]:
    """A program may print a new token for its user, so printing counts only in a handler."""
    in_handlers = {id(node) for handler in file.handlers for node in handler.node.walk()}
    calls = (node for _, statement in file.statements for node in statement.walk() if node.kind == "call")
    for call in filter(file.is_changed, calls):
        is_printed = is_one_of("prints", call.dotted) and id(call) in in_handlers
        if not (is_printed or is_one_of("logs", call.dotted)):
            continue
        shown = [
            part
            for link in links_of(call)
            for part in shown_in(link)
            if part.kind != "call" or part.is_call("get", "Get", "getenv")
        ]
        secrets = [(part, Severity.REVIEW) for part in shown if _is_secret(part)]
        secrets += [(part, Severity.WARN) for part in shown if _holds_secrets(part)]
        for part, severity in secrets[:1]:
            name = spelled(part).lstrip(".")
            message = f"`{name}` is written to the log."
            yield file.finding(call, SECRET_LOGGED, message, fix=_LOG_FIX, identity=name, cwe=532, severity=severity)


def _is_secret(node: Node) -> bool:
    name = last_word(node)
    is_member_of_enum = node.kind == "member" and name.isupper() and node.parts[0].last_name.istitle()
    return mentions("secrets", name) and not mentions("not_secrets", name) and not is_member_of_enum


def _holds_secrets(node: Node) -> bool:
    return is_one_of("request_headers", spelled(node)) or mentions("environments", spelled(node))


def clear_passwords(file: File) -> Iterator[Finding]:
    for handler in file.handlers:
        names = (node.last_name for node in handler.node.walk() if node.kind == "call")
        if "passw" not in handler.node.source.lower() or any(mentions("hashing", name) for name in names):
            continue
        for node in list(_stores(handler, Values(handler)))[:1]:
            message = "A password is stored as the user typed it."
            yield file.finding(node, CLEAR_PASSWORD, message, fix=_PASSWORD_FIX, identity=handler.name, cwe=256)


def _stores(handler: Handler, values: Values) -> Iterator[Node]:
    def is_typed(node: Node) -> bool:
        return bool(_PASSWORD.search(snake(last_word(node)))) and values.is_request_data(node)

    file = handler.file
    for chain in chains_in(handler.node):
        fields = [node for node in chain.walk() if node.kind == "keyword" and _PASSWORD.search(snake(node.value))]
        is_written = any(re.match(r"(?is)\s*(insert|update)\b.*passw", text) for text in statements_in(chain))
        is_in_sql = is_written and "crypt" not in statements_in(chain)[0].lower() and any(map(is_typed, chain.walk()))
        if is_in_sql or (
            any(is_typed(field.parts[0]) for field in fields) and _keeps_as_given(file, _stored_model(chain))
        ):
            yield chain
    for node in (node for node in handler.node.walk() if node.kind == "assign" and node.parts[0].kind != "name"):
        target, value = node.parts
        if _PASSWORD.search(snake(last_word(target))) and is_typed(value):
            origins = [part for part in values.assigned.get(target.parts[0].value, ()) if part.kind == "call"]
            models = (model.word for origin in origins if (model := model_of(origin)))
            if target.parts[0].last_name == "session" or any(_keeps_as_given(file, model) for model in models):
                yield node


def _stored_model(chain: Node) -> str:
    """The model that the call makes or changes a record of."""
    first = links_of(chain)[0]
    if first.last_name[:1].isupper():
        return first.dotted
    is_plain_verb = first.last_name.lower() == verb_of(first) or first.last_name.endswith(("One", "Update"))
    is_storing = is_one_of("creating_calls", verb_of(first)) or "update" in first.last_name.lower()
    model = model_of(chain) if is_plain_verb and is_storing else None
    return model.word if model else ""


def _keeps_as_given(file: File, model: str) -> bool:
    """It is a stored model, and no hook or setter in its file hashes the password."""
    declaration = declaration_of(file, model) if model else ""
    symbol = definition_of(file.codebase, file.path, model)
    around = symbol.source.text if symbol and symbol.path != file.path else declaration
    is_stored = re.search(
        r"Column\(|mapped_column\(|models\.\w+Field\(|table=True|Schema\(|DataTypes\.|^model ", declaration
    )
    calls = re.findall(r"([\w.]+)\(", around)
    return bool(is_stored) and not any(mentions("hashing", name) or "Encrypted" in name for name in calls)
