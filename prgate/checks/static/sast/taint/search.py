"""Finds the flows that a change introduces: in the changed functions, then in as many callers as it takes."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import PurePosixPath

from prgate.checks.static.sast.edits import Edits, Side
from prgate.checks.static.sast.findings import Flaw
from prgate.checks.static.sast.taint.analysis import Analysis, Entry
from prgate.checks.static.sast.taint.flows import Flow, differences, flows_of
from prgate.checks.static.sast.taint.marks import ALL, NONE, STEP, Marks, labels, ruled_out
from prgate.checks.static.sast.taint.scopes import Scope
from prgate.checks.static.sast.taint.values import DOUBTFUL, PARAMETER, UNKNOWN, VARYING, Place
from prgate.checks.static.sast.taint.wording import as_flaw
from prgate.code.files import Role, is_test_code
from prgate.code.tree import Node
from prgate.model.finding import Severity

CALLER_LEVELS = 4
CALLER_FILES = 12
"""At each level."""

_CONSTRUCTORS = ("__init__", "constructor")
_SERVES = re.compile(r"\breq(uest)?\.|\*http\.Request|@\w+\.(route|get|post)")
Promises = dict[tuple[object, ...], Marks]


class Followed:
    """What has been followed on one side."""

    def __init__(self, side: Side) -> None:
        self.side, self.analysis = side, Analysis(side.codebase)
        self.entries: list[Entry] = []
        self.gaps: dict[str, str] = {}

    def follow(self, path: str, is_followed: Callable[[str, Node], bool]) -> list[Entry]:
        module = self.analysis.module(path)
        if module is None:
            return []
        self.analysis.is_followed = is_followed
        statements = [one for one in module.body.parts if one.kind != "import"]
        wanted = [one for one in statements if is_followed(path, one)]
        # In a script, a test at the top guards what follows it.
        if any(one.kind not in ("function", "class", "assign") for one in wanted):
            wanted = [one for one in statements if one.kind == "if" or is_followed(path, one)]
        try:
            entries = self.analysis.run(module, wanted)
        except RecursionError:
            self.gaps[path] = "it depends on code that is nested too deeply"
            return []
        self.entries += entries
        return entries

    def follow_changes(self) -> list[Entry]:
        def is_served(path: str, node: Node) -> bool:
            return self.side.affects(path, node) and bool(
                _SERVES.search(" ".join(one.source for one in (node, *node.decorators)))
            )

        is_test = {path: self.side.codebase.role(path) is Role.TEST for path in self.side.files}
        return [
            entry for path in is_test for entry in self.follow(path, is_served if is_test[path] else self.side.affects)
        ]

    def follow_callers(self, path: str, names: Collection[str]) -> list[Entry]:
        aliases = [found.local for found in self.side.codebase.all_imports(path) if found.name in names and found.local]
        uses = re.compile(rf"(?<!def )(?<!function )\b(?:{'|'.join(map(re.escape, {*names, *aliases}))})\b")

        def is_caller(other: str, node: Node) -> bool:
            return other == path and bool(
                uses.search((node.parts[1] if node.kind == "function" else node).source or node.source)
            )

        return self.follow(path, is_caller)

    def flows(self) -> list[Flow]:
        return _flows_in(self.entries)


def _flows_in(entries: list[Entry]) -> list[Flow]:
    return flows_of(hit for entry in entries for hit in entry.summary.hits)


class Search:
    def __init__(self, edits: Edits) -> None:
        self._edits = edits
        self._base, self._head = Followed(edits.base), Followed(edits.head)
        self._weakened: list[Scope] = []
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
        self._weakened = list(_weakened(now, self._base.follow_changes()))
        found = differences(self._head.flows(), self._base.flows())
        exposed = [flow for flow, old in found if self._exposes(flow) and (old or self._last_changed(flow))]
        if exposed or self._weakened:
            self._climb(exposed)
            found = differences(self._head.flows(), self._base.flows())
        return [flaw for flow, old in found if (flaw := self._flaw(flow, old, changed))]

    def _climb(self, exposed: list[Flow]) -> None:
        """Follows the callers of what is newly exposed or less guarded, until outside data is found."""
        sinks = {id(flow.hit.call) for flow in exposed}
        functions = {*self._weakened, *filter(None, map(self._exposes, exposed))}
        sought: set[Scope] = set()
        for _ in range(CALLER_LEVELS):
            functions = {scope for scope in functions - sought if _called_as(scope) and not is_test_code(scope.path)}
            sought |= functions
            on_the_way = {place.scope.name for flow in exposed for place in (*flow.taint.trace, flow.hit.place)}
            for side in (self._head, self._base):
                side.analysis.follows_all = False
                side.analysis.followed_names |= (on_the_way | set(map(_called_as, functions))) - {""}
            callers, functions, exposed = self._callers(functions), set(), []
            for path, names in callers.items():
                entries = self._head.follow_callers(path, names)
                flows = [flow for flow in _flows_in(entries) if id(flow.hit.call) in sinks and flow.threats]
                exposed += flows
                if self._weakened or any(flow.severity or flow.taint.is_source for flow in _flows_in(entries)):
                    before = self._base.follow_callers(self._edits.examined.get(path, path), names)
                    functions.update(_weakened(entries, before))
            sinks -= {id(flow.hit.call) for flow in exposed if flow.severity is Severity.BLOCK}
            functions.update(filter(None, (self._exposes(flow) for flow in exposed if id(flow.hit.call) in sinks)))

    def _exposes(self, flow: Flow) -> Scope | None:
        """The function whose callers decide whether outside data takes this way."""
        if not flow.threats or flow.hit.is_latent or not flow.kind.levels[flow.scope.language]:
            return None
        entry = flow.taint.trace[0].scope
        if flow.taint.origin == PARAMETER and DOUBTFUL not in flow.taint.traits:
            return entry
        return (
            flow.scope
            if flow.taint.origin == UNKNOWN and flow.taint.access[0] == "self" and flow.taint.before
            else None
        )

    def _callers(self, functions: Collection[Scope]) -> dict[str, set[str]]:
        """The files that may call them, nearest first, each with the names that it has."""
        mentions = self._edits.head.codebase.mentions
        ordered = sorted(functions, key=lambda scope: (scope.path, scope.node.line))
        for language in {scope.source.language for scope in ordered}:
            mentions.of({_called_as(scope) for scope in ordered if scope.source.language is language}, language)
        nearness: dict[str, int] = {}
        names: dict[str, set[str]] = {}
        for scope in ordered:
            name = _called_as(scope)
            is_inner = bool(scope.parent and scope.parent.is_function)
            for path in [scope.path] if is_inner else mentions.of([name], scope.source.language):
                if not is_test_code(path) and _may_call(path, mentions.text(path), scope):
                    names.setdefault(path, set()).add(name)
                    nearness[path] = max(nearness.get(path, 0), len(posixpath.commonpath([path, scope.path])))
        self._is_cut_short |= len(names) > CALLER_FILES
        return {path: names[path] for path in sorted(names, key=lambda path: (-nearness[path], path))[:CALLER_FILES]}

    def _last_changed(self, flow: Flow) -> Place | None:
        head = self._edits.head
        places = (*flow.taint.trace, flow.hit.place)
        around = (place for place in reversed(places) if place.scope.path in head.files)
        return next(
            (
                place
                for place in around
                if head.affects(place.scope.path, place.scope.node if place.scope.is_function else place.node)
            ),
            None,
        )

    def _flaw(self, flow: Flow, old: Flow | None, changed: Collection[Scope]) -> Flaw | None:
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
        if self._edits.head.codebase.role(flow.scope.path) is Role.TEST:
            severity = _in_a_test(flow, severity)
        return as_flaw(flow, severity, place, old if is_weakened else None) if severity else None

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


def _called_as(function: Scope) -> str:
    if function.owner and function.name in _CONSTRUCTORS:
        return function.owner.name
    return function.name if function.is_function and function.name != "exports" else ""


def _may_call(path: str, text: str, function: Scope) -> bool:
    """A plain name such as `run` counts only in a file that names the function's module or class, or lies beside it."""
    name, home = _called_as(function), PurePosixPath(function.path)
    if not re.search(rf"(?<!def )(?<!function )\b{re.escape(name)}\b\s*[(,)]", text) and f"{name} as " not in text:
        return False
    if re.search(r"[a-z](_[a-z]|[A-Z])", name) or path == function.path:
        return True
    words = (home.stem, home.parent.name, function.owner.name if function.owner else "")
    return (function.language == "go" and PurePosixPath(path).parent == home.parent) or any(
        word and word in text for word in words
    )


def _weakened(now: list[Entry], before: list[Entry]) -> Iterator[Scope]:
    earlier = {(entry.scope.path, entry.scope.key): entry for entry in before if entry.scope.is_function}
    for entry in now:
        if entry.scope.is_function and (old := earlier.get((entry.scope.path, entry.scope.key))):
            (tested, returned), (was_tested, was_returned) = _promises(entry), _promises(old)
            tests_less = any(_is_weaker(tested.get(key, NONE), marks) for key, marks in was_tested.items())
            cleans_less = any(
                _is_weaker(marks, was_returned.get(key, frozenset({ALL}))) for key, marks in returned.items()
            )
            if tests_less or cleans_less:
                yield entry.scope


def _promises(entry: Entry) -> tuple[Promises, Promises]:
    """What a function rules out of its parameters by each outcome, and what data it returns."""
    summary, names = entry.summary, {parameter.text for parameter in entry.scope.parameters}
    results = [summary.result, *summary.result.positions]
    outcomes = [summary.facts, *(facts for result in results for facts in result.proves or ())]
    tested: Promises = {
        (index, access): marks
        for index, facts in enumerate(outcomes)
        for access, marks in (facts or {}).items()
        if access[0] in names and labels(marks, STEP)
    }
    taints = [taint for taint in summary.result.all_taints if taint.rank > VARYING and DOUBTFUL not in taint.traits]
    return tested, {(taint.origin, taint.access[0]): taint.marks for taint in taints}


def _is_weaker(now: Marks, before: Marks) -> bool:
    if ALL in now:
        return False
    return not ruled_out(before) <= now or len(labels(now, STEP)) < len(labels(before, STEP))
