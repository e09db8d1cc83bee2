"""Finds the flows that a change introduces: in the changed functions, then in as many callers as it takes."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

from prgate.checks.static.sast.edits import EditedCode, EditedSide
from prgate.checks.static.sast.findings import Flaw
from prgate.checks.static.sast.sources import is_test
from prgate.checks.static.sast.taint.analysis import Analysis, EntryPoint
from prgate.checks.static.sast.taint.callers import called_as, calling_files
from prgate.checks.static.sast.taint.flows import Flow, differences, flows_of
from prgate.checks.static.sast.taint.promises import lost_guards, weakened_functions
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.values import DOUBTFUL, PARAMETER, UNKNOWN, Place
from prgate.checks.static.sast.taint.wording import as_flaw, lost_guard
from prgate.code.tree import Node
from prgate.model.finding import Severity

CALLER_LEVELS = 4
CALLER_FILES = 12
"""At each level."""

_SERVES = re.compile(r"\breq(uest)?\.|\*http\.Request|@\w+\.(route|get|post)")


class Followed:
    """What has been followed on one side."""

    def __init__(self, side: EditedSide) -> None:
        self.side, self.analysis = side, Analysis(side.codebase)
        self.entries: list[EntryPoint] = []
        self.gaps: dict[str, str] = {}

    def follow(self, path: str, is_followed: Callable[[str, Node], bool]) -> list[EntryPoint]:
        module = self.analysis.module(path)
        if module is None:
            return []
        self.analysis.is_followed = is_followed
        statements = [node for node in module.body.parts if node.kind != "import"]
        wanted = [node for node in statements if is_followed(path, node)]
        # In a script, a test at the top guards what follows it.
        if any(node.kind not in ("function", "class", "assign") for node in wanted):
            wanted = [node for node in statements if node.kind == "if" or is_followed(path, node)]
        try:
            entries = self.analysis.run(module, wanted)
        except RecursionError:
            self.gaps[path] = "it depends on code that is nested too deeply"
            return []
        self.entries += entries
        return entries

    def follow_changes(self) -> list[EntryPoint]:
        entries = []
        for path in self.side.files:
            is_followed = self._is_changed_handler if is_test(self.side.codebase, path) else self.side.affects
            entries += self.follow(path, is_followed)
        return entries

    def _is_changed_handler(self, path: str, node: Node) -> bool:
        """In a test, only request data is reported."""
        return self.side.affects(path, node) and any(_SERVES.search(part.source) for part in (node, *node.decorators))

    def follow_callers(self, path: str, names: Collection[str]) -> list[EntryPoint]:
        aliases = [found.local for found in self.side.codebase.all_imports(path) if found.name in names and found.local]
        uses = re.compile(rf"(?<!def )(?<!function )\b(?:{'|'.join(map(re.escape, {*names, *aliases}))})\b")

        def is_caller(other: str, node: Node) -> bool:
            body = node.parts[1] if node.kind == "function" else node
            return other == path and bool(uses.search(body.source or node.source))

        return self.follow(path, is_caller)

    def flows(self) -> list[Flow]:
        return _flows_in(self.entries)


def _flows_in(entries: list[EntryPoint]) -> list[Flow]:
    return flows_of(hit for entry in entries for hit in entry.summary.hits)


def _is_open(flow: Flow) -> bool:
    return flow.taint.origin != UNKNOWN and flow.may_do_harm


class FlowSearch:
    def __init__(self, edits: EditedCode, *, is_quick: bool = True) -> None:
        self._edits, self._is_quick = edits, is_quick
        self._base, self._head = Followed(edits.base), Followed(edits.head)
        self._base.analysis.skips_idle_calls = self._head.analysis.skips_idle_calls = is_quick
        self._weakened: list[Namespace] = []
        """The changed functions that promise their callers less than they did."""
        self._is_cut_short = False

    @property
    def gaps(self) -> Mapping[str, str]:
        return {path: reason for path, reason in self._head.gaps.items() if path in self._edits.head.files}

    @property
    def notes(self) -> Iterator[str]:
        if self._is_cut_short:
            yield f"Callers were followed in only the nearest {CALLER_FILES} files that name a changed function."
        if self._head.analysis.is_cut_short:
            yield "Some functions call so much code that the flow of data was not followed into all of it."

    def new_flaws(self) -> list[Flaw]:
        now = self._head.follow_changes()
        changed = {entry.scope for entry in now}
        before = self._follow_base(now) if self._is_quick else self._base.follow_changes()
        self._weakened = list(weakened_functions(now, before))
        found = differences(self._head.flows(), self._base.flows())
        exposed = [flow for flow, old in found if self._exposes(flow) and (old or self._last_changed(flow))]
        # With no source anywhere, callers matter only if they show that a reported parameter is always constant.
        exposed = [flow for flow in exposed if flow.severity or self._head.analysis.has_input(flow.scope)]
        if exposed or self._weakened:
            self._climb(exposed)
            found = differences(self._head.flows(), self._base.flows())
        flaws = [flaw for flow, old in found if (flaw := self._flaw(flow, old, changed))]
        # A guard that lies in a file which no longer parses only looks lost.
        if self._edits.unreadable:
            return flaws
        reported = {(flaw.path, flaw.rule.cwe) for flaw in flaws}
        lost = (
            lost_guard(*guard)
            for guard in lost_guards(now, before)
            if not is_test(self._edits.head.codebase, guard[0].path)
        )
        return [*flaws, *(flaw for flaw in lost if (flaw.path, flaw.rule.cwe) not in reported)]

    def _follow_base(self, now: list[EntryPoint]) -> list[EntryPoint]:
        """It is explored only for what could account for the head's flows. Elsewhere its guards are all that counts."""
        places = {(entry.scope.path, entry.scope.key) for entry in now}
        exposed = [entry.scope for entry in now if any(map(_is_open, _flows_in([entry])))]
        exposed_keys = {scope.key for scope in exposed}
        has_moved = any(scope.name not in self._text_at_base(scope.path) for scope in exposed)

        def is_explored(function: Namespace) -> bool:
            is_gone = (function.path, function.key) not in places
            return has_moved or function.key in exposed_keys or (is_gone and bool(exposed))

        self._base.analysis.is_explored = is_explored
        self._base.analysis.dropped_names = self._edits.base.called_names() - self._edits.head.called_names()
        return self._base.follow_changes()

    def _text_at_base(self, path: str) -> str:
        file = self._edits.base.files.get(path)
        return file.source.text if file else ""

    def _climb(self, exposed: list[Flow]) -> None:
        """Follows the callers of what is newly exposed or less guarded, until outside data is found."""
        sinks = {id(flow.hit.call) for flow in exposed}
        functions = {*self._weakened, *filter(None, map(self._exposes, exposed))}
        sought: set[Namespace] = set()
        for _ in range(CALLER_LEVELS):
            functions = {
                scope
                for scope in functions - sought
                if called_as(scope) and not is_test(self._edits.head.codebase, scope.path)
            }
            sought |= functions
            on_the_way = {place.scope.name for flow in exposed for place in (*flow.taint.trace, flow.hit.place)}
            for side in (self._head, self._base):
                side.analysis.is_explored = lambda function: False
                side.analysis.followed_names |= (on_the_way | set(map(called_as, functions))) - {""}
            callers, functions, exposed = self._callers(functions), set(), []
            for path, names in callers:
                entries = self._head.follow_callers(path, names)
                flows = [flow for flow in _flows_in(entries) if id(flow.hit.call) in sinks and flow.threats]
                exposed += flows
                if self._weakened or any(flow.severity or flow.taint.is_source for flow in _flows_in(entries)):
                    before = self._base.follow_callers(self._edits.examined.get(path, path), names)
                    functions.update(weakened_functions(entries, before))
            sinks -= {id(flow.hit.call) for flow in exposed if flow.severity is Severity.BLOCK}
            functions.update(filter(None, (self._exposes(flow) for flow in exposed if id(flow.hit.call) in sinks)))

    def _exposes(self, flow: Flow) -> Namespace | None:
        """The function whose callers decide whether outside data takes this way."""
        if not flow.threats or flow.hit.is_latent or not flow.kind.levels[flow.scope.language]:
            return None
        taint = flow.taint
        if taint.origin == PARAMETER and DOUBTFUL not in taint.traits:
            return taint.trace[0].scope
        is_joined_field = taint.origin == UNKNOWN and taint.access[0] == "self" and taint.before
        return flow.scope if is_joined_field else None

    def _callers(self, functions: Collection[Namespace]) -> list[tuple[str, set[str]]]:
        files = list(calling_files(self._edits.head.codebase, functions).items())
        self._is_cut_short |= len(files) > CALLER_FILES
        return files[:CALLER_FILES]

    def _last_changed(self, flow: Flow) -> Place | None:
        for place in reversed((*flow.taint.trace, flow.hit.place)):
            if self._edits.head.affects(place.scope.path, place.scope.node if place.scope.is_function else place.node):
                return place
        return None

    def _flaw(self, flow: Flow, old: Flow | None, changed: Collection[Namespace]) -> Flaw | None:
        is_weakened = bool(old and flow.is_less_guarded_than(old))
        place = self._last_changed(flow)
        if place is None and old and self._weakened:
            # Only a guard has changed, and the data does not pass through it.
            guard = next((scope for scope in self._weakened if scope.name in flow.scope.source.text), self._weakened[0])
            place = Place(guard, guard.node)
        severity = flow.severity
        is_own = flow.taint.trace[0].scope in changed or (
            flow.taint.origin == UNKNOWN and len(flow.taint.trace) == 1 and flow.scope in changed
        )
        if severity and not flow.taint.is_source and (not is_own or self._is_given_constants(flow)):
            severity = None
        if old and is_weakened and not (severity is Severity.BLOCK and flow.is_more_severe_than(old)):
            severity = Severity.REVIEW
        if not place or not severity:
            return None
        if is_test(self._edits.head.codebase, flow.scope.path):
            severity = _in_a_test(flow, severity)
        better_guarded = old if is_weakened else None
        return as_flaw(flow, severity, place, better_guarded) if severity else None

    def _is_given_constants(self, flow: Flow) -> bool:
        """Its function has callers, and none of them passes anything that could do harm."""
        function = flow.taint.trace[0].scope
        if flow.taint.origin != PARAMETER or function not in self._head.analysis.called:
            return False
        hits = (hit for entry in self._head.entries for hit in entry.summary.hits if hit.call is flow.hit.call)
        passed = (
            Flow(hit)
            for hit in hits
            if any(place.scope is function and place.action for place in hit.taint.trace[1:])
            and hit.taint.trace[0].scope is not function
        )
        return not any(other.threats for other in passed)


def _in_a_test(flow: Flow, severity: Severity) -> Severity | None:
    """A test's server echoes on purpose, and no browser visits it."""
    if flow.taint.origin == "request" and not flow.kind.harms_a_visitor:
        return severity
    return Severity.WARN if severity is Severity.BLOCK else None
