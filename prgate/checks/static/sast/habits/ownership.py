"""A record that is fetched by an id from the request, with no test that it is the caller's, unlike elsewhere."""

from collections.abc import Iterator

from prgate.checks.static.sast.habits.files import File, HabitRule, Handler
from prgate.checks.static.sast.habits.guards import Guards
from prgate.checks.static.sast.habits.lookups import Lookup, OwnerTest, lookups_in, lookups_of
from prgate.checks.static.sast.habits.neighbours import files_naming, is_habit, routes_to
from prgate.checks.static.sast.habits.values import Values
from prgate.checks.static.sast.habits.words import mentions
from prgate.model.finding import Finding

_FIX = "Look the record up together with its owner, or refuse it unless it is the caller's."
_RULE = HabitRule("missing-owner-check", 639, _FIX)


def missing_owner_checks(old: File | None, new: File, base: Guards, head: Guards) -> Iterator[Finding]:
    lookups = (lookup for handler in new.handlers for lookup in lookups_of(handler, head))
    untested = [lookup for lookup in lookups if lookup.test is OwnerTest.NONE]
    earlier = lookups_in(old, base) if old and untested else []
    # What the change adds to an old file does not set the habit.
    old_names = {lookup.handler.name for lookup in earlier}
    added = {lookup.call.span for lookup in untested if old and lookup.handler.name not in old_names}
    for lookup in untested:
        name, kind = lookup.handler.name, lookup.model.kind
        was = [other for other in earlier if other.model.kind == kind and _is_same(other.handler, lookup.handler)]
        if was:
            reason = "as it did before" if all(other.test is OwnerTest.CLEAR for other in was) else None
        else:
            reason = None if mentions("public_routes", name) else _habit(lookup, {lookup.call.span, *added}, head)
        if reason and not _is_for_privileged(lookup.handler, head):
            subject = f"`{name}`" if name else "This handler"
            message = f"{subject} takes any {kind.replace('_', ' ')} by its id, and does not test whose it is {reason}."
            yield new.finding(_RULE, lookup.call, message, identity=f"{name} {kind}")


def _is_same(old: Handler, new: Handler) -> bool:
    return old.name == new.name or old.node.parts[1] == new.node.parts[1]


def _habit(lookup: Lookup, ignored: set[tuple[int, int]], guards: Guards) -> str | None:
    """Says how many other handlers test the owner of such a record, if enough do."""
    file = lookup.handler.file
    others = [other for other in lookups_in(file, guards) if other.call.span not in ignored]
    others += [other for near in files_naming(file, lookup.model.word) for other in lookups_in(near, guards)]
    others = [other for other in others if other.model.kind == lookup.model.kind]
    tested = [other for other in others if other.test is OwnerTest.CLEAR]
    if not tested:
        return None
    untested = [
        other for other in others if other.test is OwnerTest.NONE and not _is_for_privileged(other.handler, guards)
    ]
    # Where anyone may read a record, only its owner may change it. Acting on it in one's own name is no change to it.
    is_open_to_readers = any(not other.changes_state for other in untested)
    if is_open_to_readers and Values(lookup.handler).involves_caller(lookup.handler.node.parts[1]):
        return None
    alike = [other for other in (*tested, *untested) if other.changes_state == lookup.changes_state]
    if not alike and (lookup.changes_state or _needs_sign_in(lookup.handler, guards)):
        alike = [*tested, *untested]
    tested = [other for other in alike if other.test is OwnerTest.CLEAR]
    if not is_habit(len(tested), len(alike)):
        return None
    example = tested[0].handler.name or tested[0].handler.file.path
    if len(alike) == 1:
        return f"as `{example}` does"
    return f"as {len(tested)} of the {len(alike)} other handlers do, such as `{example}`"


def _needs_sign_in(handler: Handler, guards: Guards) -> bool:
    """Or it may, since its route is in another file."""
    return handler.route is None or any(guards.of_route(handler.file.path, handler.route))


def _is_for_privileged(handler: Handler, guards: Guards) -> bool:
    """Those with a role or a permission may see everyone's records, and middleware may test the owner itself."""
    file = handler.file
    routes = [(file.path, handler.route)] if handler.route else []
    if not (handler.route and handler.route.path):
        routes += routes_to(file, handler.name.rpartition(".")[2]) or ()
    found = [guard for path, route in routes for guard in guards.before(path, route.guards)]
    return any(guard.is_privilege for guard in (*found, *guards.inside(file.path, handler.node, depth=1)))
