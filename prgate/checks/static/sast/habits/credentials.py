"""Secrets that are written to a log, and passwords that are stored as the user typed them."""

import re
from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, HabitRule
from prgate.checks.static.sast.habits.models import declaration_of
from prgate.checks.static.sast.habits.records import chains_in, links_of, model_of, statements_in, verb_of
from prgate.checks.static.sast.habits.responses import shown_in
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import is_one_of, last_word, mentions, pattern, snake, spelled
from prgate.checks.static.sast.sources import without_comments
from prgate.code.routes import definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding

_LOGGED = HabitRule("secret-logged", 532, "Log an id, or only whether it is set.")
_STORED = HabitRule("clear-password", 256, "Store a hash made by `argon2`, `bcrypt` or the framework's `set_password`.")
_PASSWORD = re.compile(r"(^|_)passw(or)?d\d?($|_hash)")


def logged_secrets(file: File) -> Iterator[Finding]:
    """A program may print a new token for its user, so printing counts only in a handler."""
    return iter(file.derived("logged secrets", lambda: list(_logged_secrets(file))))


def _logged_secrets(file: File) -> Iterator[Finding]:
    in_handlers = {id(node) for handler in file.handlers for node in handler.node.walk()}
    for call in (node for _, statement in file.statements for node in statement.walk() if node.kind == "call"):
        is_printed = id(call) in in_handlers and is_one_of("prints", call.dotted)
        if not (is_printed or is_one_of("logs", call.dotted)) or not file.is_changed(call):
            continue
        shown = (part for link in links_of(call) for part in shown_in(link))
        values = [part for part in shown if part.kind != "call" or part.is_call("get", "Get", "getenv")]
        found = [(part, _LOGGED) for part in values if _is_secret(part)]
        found += [(part, _LOGGED.as_warning) for part in values if _holds_secrets(part)]
        for part, rule in found[:1]:
            name = spelled(part).lstrip(".")
            yield file.finding(rule, call, f"`{name}` is written to the log.", identity=name)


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
        values = Values(handler)
        stores = (node for node in handler.node.walk() if _assigns_password(file, node, values))
        calls = (chain for chain in chains_in(handler.node) if _saves_password(file, chain, values))
        if node := next(calls, None) or next(stores, None):
            yield file.finding(_STORED, node, "A password is stored as the user typed it.", identity=handler.name)


def _is_password(name: str) -> bool:
    return bool(_PASSWORD.search(snake(name)))


def _is_typed_password(node: Node, values: Values) -> bool:
    return _is_password(last_word(node)) and values.is_request_data(node)


def _saves_password(file: File, chain: Node, values: Values) -> bool:
    for statement in statements_in(chain):
        if re.match(r"(?is)\s*(insert|update)\b(?!.*crypt).*passw", statement):
            return any(_is_typed_password(node, values) for node in chain.walk())
    given = (node.parts[0] for node in chain.walk() if node.kind == "keyword" and _is_password(node.value))
    return any(_is_typed_password(node, values) for node in given) and _keeps_as_given(file, _stored_model(chain))


def _assigns_password(file: File, node: Node, values: Values) -> bool:
    """To a field of a record, or in the session."""
    if node.kind != "assign" or node.parts[0].kind not in ("member", "index"):
        return False
    target, value = node.parts
    if not _is_password(last_word(target)) or not _is_typed_password(value, values):
        return False
    owner = target.parts[0]
    origins = (model_of(origin) for origin in values.assigned.get(owner.value, ()) if origin.kind == "call")
    return owner.last_name == "session" or any(model and _keeps_as_given(file, model.word) for model in origins)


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
    is_elsewhere = symbol and symbol.path != file.path
    around = without_comments(symbol.source) if symbol and is_elsewhere else declaration
    is_hashed = any(mentions("hashing", name) for name in re.findall(r"([\w.]+)\(", around))
    return bool(pattern("stored_models").search(declaration)) and not is_hashed
