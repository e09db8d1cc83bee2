"""A record that is fetched by an id from the request, with no test that it is the caller's, unlike elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from prgate.checks.static.sast.habits.files import File, Handler
from prgate.checks.static.sast.habits.guards import ACCESS, Guard, Guards, checks_in, node_of
from prgate.checks.static.sast.habits.neighbours import files_naming, is_habit, routes_to
from prgate.checks.static.sast.habits.records import Model, chains_in, links_of, model_of, reads, writes
from prgate.checks.static.sast.habits.values import Values, mentions_caller
from prgate.checks.static.sast.habits.words import is_one_of, last_word
from prgate.code.routes import definition_of
from prgate.code.tree import Node
from prgate.model.finding import Finding

MISSING_OWNER_CHECK = "missing-owner-check"

_FIX = "Look the record up together with its owner, or refuse it unless it is the caller's."


@dataclass(frozen=True)
class Lookup:
    handler: Handler
    call: Node
    model: Model
    is_owner_tested: bool
    changes_state: bool


def missing_owner_checks(old: File | None, new: File, base: Guards, head: Guards) -> Iterator[Finding]:
    untested = [lookup for handler in new.handlers for lookup in _lookups(handler, head) if not lookup.is_owner_tested]
    if not untested:
        return
    earlier = _lookups_in(File(old.codebase, old.path), base) if old else []
    # What the change adds to an old file does not set the habit.
    old_names = {lookup.handler.name for lookup in earlier}
    added = {lookup.call.span for lookup in untested if old and lookup.handler.name not in old_names}
    for lookup in untested:
        name, kind = lookup.handler.name, lookup.model.kind
        was = [
            other for other in earlier if other.model.kind == kind and _is_same_handler(other.handler, lookup.handler)
        ]
        if any(not other.is_owner_tested for other in was):
            continue
        reason = "as it did before" if was else _habit(lookup, {lookup.call.span, *added}, head)
        if reason and not _is_for_privileged(lookup.handler, head):
            subject = f"`{name}`" if name else "This handler"
            message = f"{subject} takes any {kind.replace('_', ' ')} by its id, and does not test whose it is {reason}."
            yield new.finding(lookup.call, MISSING_OWNER_CHECK, message, fix=_FIX, identity=f"{name} {kind}", cwe=639)


def _is_same_handler(old: Handler, new: Handler) -> bool:
    return old.name == new.name or old.node.parts[1] == new.node.parts[1]


def _habit(lookup: Lookup, ignored: set[tuple[int, int]], guards: Guards) -> str | None:
    """Says how many other handlers test the owner of such a record, if enough do."""
    file = lookup.handler.file
    files = (File(file.codebase, file.path), *files_naming(file, lookup.model.word))
    others = [other for near in files for other in _lookups_in(near, guards) if other.model.kind == lookup.model.kind]
    others = [other for other in others if other.handler.file.path != file.path or other.call.span not in ignored]
    if not any(other.is_owner_tested for other in others):
        return None
    others = [other for other in others if other.is_owner_tested or not _is_for_privileged(other.handler, guards)]
    # Where anyone may read a record, only its owner may change it. Acting on it in one's own name is no change to it.
    is_open_to_readers = any(not other.changes_state and not other.is_owner_tested for other in others)
    if is_open_to_readers and Values(lookup.handler).involves_caller(lookup.handler.node.parts[1]):
        return None
    alike = [other for other in others if other.changes_state == lookup.changes_state] or others
    tested = [other for other in alike if other.is_owner_tested]
    if not is_habit(len(tested), len(alike)):
        return None
    example = tested[0].handler.name or tested[0].handler.file.path
    if len(alike) == 1:
        return f"as `{example}` does"
    return f"as {len(tested)} of the {len(alike)} other handlers do, such as `{example}`"


def _lookups_in(file: File, guards: Guards) -> list[Lookup]:
    return [lookup for handler in file.handlers for lookup in _lookups(handler, guards)]


def _lookups(handler: Handler, guards: Guards) -> list[Lookup]:
    """One for each kind of record."""
    values = Values(handler)
    chains = list(chains_in(handler.node.parts[1]))
    found: dict[str, list[tuple[Node, Model, bool]]] = {}
    for chain in chains:
        ids = list(_ids_in(chain, values))
        helper = _helper(handler.file, chain) if ids else None
        model = _model(chain, helper) if ids else None
        if model:
            is_tested = (helper and mentions_caller(helper)) or _is_tested(handler, chain, ids, values, guards)
            found.setdefault(model.kind, []).append((chain, model, bool(is_tested)))
    route = handler.route
    changes_state = route.changes_state if route and route.methods else any(map(writes, chains))
    return [
        Lookup(handler, uses[0][0], uses[0][1], any(is_tested for *_, is_tested in uses), changes_state)
        for uses in found.values()
    ]


def _ids_in(chain: Node, values: Values) -> Iterator[Node]:
    for link in links_of(chain):
        for node in (node for argument in link.parts[1:] if argument.kind != "function" for node in argument.walk()):
            if is_one_of("identifiers", last_word(node)) and values.is_request_data(node):
                yield node


def _helper(file: File, chain: Node) -> Node | None:
    symbol = definition_of(file.codebase, file.path, links_of(chain)[0].dotted)
    return node_of(symbol) if symbol and node_of(symbol).kind == "function" else None


def _model(chain: Node, helper: Node | None) -> Model | None:
    if reads(chain) or writes(chain):
        return model_of(chain)
    inner = (model_of(call) for call in chains_in(helper) if reads(call)) if helper else ()
    return next(filter(None, inner), None)


def _is_tested(handler: Handler, chain: Node, ids: list[Node], values: Values, guards: Guards) -> bool:
    """The caller takes part in the lookup, or a test involves both the record and the caller."""
    if values.involves_caller(chain):
        return True
    filled = [argument.parts[0] for link in links_of(chain) for argument in link.arguments if argument.is_op("&")]
    about_record = {*ids, *filled}
    for node in handler.node.walk():
        is_choice = node.kind in ("if", "assert", "conditional_expression")
        test = node.parts[0] if is_choice else node
        if not (is_choice or node.kind == "call") or about_record.isdisjoint(values.expanded(test)):
            continue
        found = list(checks_in(node)) if is_choice else _checks_of_call(handler.file, node, guards)
        is_narrowed = node.kind == "call" and (reads(node) or writes(node)) and model_of(node) == model_of(chain)
        if (is_choice or is_narrowed) and values.involves_caller(test):
            return True
        if any(guard.kind == ACCESS for guard in found):
            return True
    return False


def _checks_of_call(file: File, call: Node, guards: Guards) -> list[Guard]:
    return [*checks_in(Node("call", parts=[Node("name", call.last_name)])), *guards.called(file.path, call.dotted)]


def _is_for_privileged(handler: Handler, guards: Guards) -> bool:
    """Those with a role or a permission may see everyone's records, and middleware may test the owner itself."""
    file = handler.file
    routes = [(file.path, handler.route)] if handler.route else []
    if not (handler.route and handler.route.path):
        routes += routes_to(file, handler.name.rpartition(".")[2]) or ()
    found = [guard for path, route in routes for guard in guards.before(path, route.guards)]
    return any(guard.is_privilege for guard in (*found, *guards.inside(file.path, handler.node, depth=1)))
