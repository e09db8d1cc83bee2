"""A new route that lacks the access check which its neighbours have."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse

from prgate.checks.static.sast.habits.conditions import Guard
from prgate.checks.static.sast.habits.files import File, HabitRule, label
from prgate.checks.static.sast.habits.guards import Guards, node_of
from prgate.checks.static.sast.habits.neighbours import is_habit, is_mounted_behind_guard, nearby_files, routes_to
from prgate.checks.static.sast.habits.records import chains_in, model_of, reads, verb_of, writes
from prgate.checks.static.sast.habits.removed import FileSides
from prgate.checks.static.sast.habits.values import mentions_caller
from prgate.checks.static.sast.habits.words import is_one_of, mentions
from prgate.checks.static.sast.sources import without_comments
from prgate.code.routes import Route, handler_of
from prgate.model.finding import Finding
from prgate.system.data import bundled

_RULE = HabitRule("unguarded-route", 862, "Guard it as its neighbours are, or say in the description why it is public.")
_NEARLY_ALL = 0.9
_FEWEST_IN_OTHER_FILES = 3
_FEWEST_WITH_A_PRIVILEGE = 3


@dataclass(frozen=True)
class RouteAccess:
    route: Route
    before: list[Guard]
    inside: list[Guard] | None
    """None if the handler cannot be found."""

    @property
    def guards(self) -> list[Guard]:
        return [*self.before, *(self.inside or ())]


def unguarded_routes(comparisons: Sequence[FileSides], guards: Guards) -> Iterator[Finding]:
    earlier = [route for comparison in comparisons if comparison.old for route in comparison.old.routes]
    added = []
    for comparison in comparisons:
        known = {label(route) for route in comparison.old.routes} if comparison.old else set()
        new = (route for route in comparison.new.routes if label(route) not in known and not _is_public(route))
        added += [(comparison.new, route, known) for route in new if not any(_is_same(route, old) for old in earlier)]
    # A Django view is a route both where it is defined and where it is given a path.
    views = {route.handler for _, route, _ in added if not route.path}
    for file, route, known in added:
        is_second_mention = route.path and not route.function and route.handler.rpartition(".")[2] in views
        # A guard that never runs has a finding of its own.
        if not is_second_mention and not guards.before(file.path, route.bypassed):
            yield from filter(None, [_judged(file, route, guards, known)])


def _is_same(route: Route, old: Route) -> bool:
    """It has moved to another file, or its path or its handler has a new name."""
    is_renamed = bool(route.function and old.function and route.function.parts[1] == old.function.parts[1])
    is_at_same_path = route.name == old.name and (route.handler == old.handler or route.router == old.router)
    has_same_guards = route.guards == old.guards and route.methods == old.methods
    return has_same_guards and (is_at_same_path or (is_renamed and route.path == old.path))


def _is_public(route: Route) -> bool:
    names = (part.value for guard in route.guards if guard.kind != "function" for part in guard.walk())
    is_declared = any(is_one_of("declared_public", name) for name in names)
    return is_declared or mentions("public_routes", f"{route.path} {route.handler}")


def _access(file: File, route: Route, guards: Guards) -> RouteAccess:
    return guards.derived.get(route, lambda: RouteAccess(route, *guards.of_route(file.path, route)))


def _judged(file: File, route: Route, guards: Guards, known: set[str]) -> Finding | None:
    """`known` are the file's routes at the base. Where it had some, new ones do not set the habit."""
    own = _access(file, route, guards)
    if own.inside or any(guard.is_privilege for guard in own.before):
        return None
    others = [other for other in file.routes if other is not route and other.router == route.router]
    others = [other for other in others if label(other) in known] or others
    neighbours = [_access(file, other, guards) for other in _alike(route, list(filterfalse(_is_public, others)))]
    if own.before:
        return _without_privilege(file, own, neighbours)
    place = "beside it"
    if route.changes_state and not (known or any(other.guards for other in neighbours)):
        neighbours, place = _in_other_files(file, guards), "in the files beside it"
    guarded = [other for other in neighbours if other.guards]
    if not is_habit(len(guarded), len(neighbours)) or _may_be_guarded(file, own, guarded, guards):
        return None
    usual = _commonest([other.before or other.guards for other in guarded])
    count = f"{len(guarded)} of the {len(neighbours)} routes" if len(neighbours) > 1 else "the route"
    message = f"The new route `{label(route)}` has no access check, unlike {count} {place} (`{usual}`)."
    rule = _RULE.as_warning if _may_be_meant(file, route, neighbours) else _RULE
    return file.finding(rule, route.node, message, identity=label(route))


def _may_be_meant(file: File, route: Route, neighbours: list[RouteAccess]) -> bool:
    guarded = [other for other in neighbours if other.guards]
    has_exceptions = len(guarded) < _NEARLY_ALL * len(neighbours)
    is_open_page = not _may_change_state(route) and (has_exceptions or _is_static_page(route))
    signing_in = [other for other in guarded if any(guard.signs_in for guard in other.guards)]
    is_weak_habit = not is_habit(len(signing_in), len(neighbours)) or (len(guarded) == 1 and not guarded[0].before)
    return is_open_page or is_weak_habit or _has_global_guard(file, route) or is_mounted_behind_guard(file)


def _alike(route: Route, others: list[Route]) -> list[Route]:
    """Those of the same resource, and of these the ones that read if it reads: many applications let anyone read."""
    resource = route.path.strip("/").partition("/")[0]
    related = [other for other in others if resource and other.path.strip("/").partition("/")[0] == resource]
    pool = related if len(related) > 1 else others
    same = [other for other in pool if other.changes_state == route.changes_state]
    return same or (pool if route.changes_state or len(pool) > 1 else [])


def _may_change_state(route: Route) -> bool:
    calls = chains_in(route.function) if route.function and not route.methods else ()
    return route.changes_state or any(writes(call) and call.dotted.count(".") for call in calls)


def _is_static_page(route: Route) -> bool:
    calls = list(chains_in(route.function.parts[1])) if route.function else []
    return any(verb_of(call) == "render" for call in calls) and not any(
        reads(call) and model_of(call) for call in calls
    )


def _in_other_files(file: File, guards: Guards) -> list[RouteAccess]:
    folder = posixpath.dirname(file.path)
    paths = file.codebase.tree.children(folder)
    if any(route.path and route.node.kind != "call" and not route.router for route in file.routes):
        # Where files are routes, each has a folder of its own.
        name = posixpath.basename(file.path)
        paths = [*paths, *(path for path in file.codebase.tree.paths if posixpath.basename(path) == name)]
    found = [
        _access(other, route, guards)
        for other in nearby_files(file, paths)
        for route in other.routes
        if route.changes_state and not _is_public(route)
    ]
    return found if len(found) >= _FEWEST_IN_OTHER_FILES else []


def _may_be_guarded(file: File, own: RouteAccess, guarded: list[RouteAccess], guards: Guards) -> bool:
    route = own.route
    if not any(guard.signs_in for other in guarded for guard in other.before):
        # The neighbours' checks may be about other things, with the caller signed in further up.
        handler = handler_of(file.codebase, file.path, route)
        if handler is None or mentions_caller(route.function or node_of(handler)):
            return True
    if route.path:
        return False
    registered = routes_to(file, route.handler.partition(".")[0])
    is_helper = registered is not None and not registered
    return is_helper or any(guards.before(path, other.guards) for path, other in registered or ())


def _without_privilege(file: File, own: RouteAccess, neighbours: list[RouteAccess]) -> Finding | None:
    privileges = [[guard for guard in other.before if guard.is_privilege] for other in neighbours]
    if len(neighbours) < _FEWEST_WITH_A_PRIVILEGE or not all(privileges) or own.inside != []:
        return None
    name, usual = label(own.route), _commonest(privileges)
    message = (
        f"The new route `{name}` is open to all who sign in, unlike the {len(neighbours)} routes beside it (`{usual}`)."
    )
    return file.finding(_RULE, own.route.node, message, identity=name)


def _commonest(guards: list[list[Guard]]) -> str:
    names = Counter(name for some in guards for name in dict.fromkeys(guard.name for guard in some))
    return names.most_common(1)[0][0]


def _has_global_guard(file: File, route: Route) -> bool:
    is_in_framework = "." in route.handler or any(mark.last_name == "api_view" for mark in route.node.decorators)
    words = bundled("access.yml")["global_guards"]
    paths = file.codebase.mentions.of(words, file.source.language) if is_in_framework else ()
    texts = (without_comments(other.source) for other in nearby_files(file, paths) if other.root.parts)
    return any(word in text for text in texts for word in words)
