"""Follows data through one side of a change, from the functions that it is asked about."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from prgate.checks.static.sast.sources import is_test, readable
from prgate.checks.static.sast.taint import calls, entries, expressions, statements, summaries
from prgate.checks.static.sast.taint.arguments import Call
from prgate.checks.static.sast.taint.callers import called_as, is_distinctive
from prgate.checks.static.sast.taint.frame import Frame, Target
from prgate.checks.static.sast.taint.marks import TEXT
from prgate.checks.static.sast.taint.models import models_for
from prgate.checks.static.sast.taint.scopes import Namespace
from prgate.checks.static.sast.taint.summaries import Summary
from prgate.checks.static.sast.taint.values import EMPTY, OUTSIDE, PASSED, VARYING, Value
from prgate.code.codebase import Codebase
from prgate.code.errors import UnreadableError
from prgate.code.files import is_test_code
from prgate.code.tree import Node
from prgate.system.process import stop_if_cancelled

_STEPS = 5000
"""For one function and all that it calls. Beyond that, calls are no longer followed."""

_STEPS_TO_WHAT_MATTERS = 20_000
_SHALLOW = 2
_GO_DEFINITION = re.compile(
    r"\n(?:func (?:\([^()\n]*\) )?|type |var |const |\t(?=\w+ +(?:[\w.*\[\]]+ +)?=|\w+ struct))(\w+)"
)
_METHOD_CALL = re.compile(r"\.(\w+)\(")
_HANDLERS = {**statements.HANDLERS, **expressions.HANDLERS, "call": calls.call_expression}
_DEPTH_BY_RANK = {OUTSIDE: 6, PASSED: 2}
"""How many calls deep outside data is followed, and how deep a parameter."""
_SHORT_FUNCTION = 1200
_MOST_NAMESAKES = 3
_MOST_FILES_NAMING = 40


class EntryPoint(NamedTuple):
    """A function, or the top of a file, that was followed with no caller."""

    scope: Namespace
    summary: Summary


class Analysis:
    call_back = staticmethod(calls.call_back)
    dispatch = staticmethod(calls.dispatch)
    route_marks = staticmethod(entries.route_marks)

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.is_followed: Callable[[str, Node], bool] = lambda path, node: False
        """Whether a function or a statement is one that the analysis is about."""
        self.followed_names: set[str] = set()
        """The functions that are sought, and so followed wherever they are called."""
        self.dropped_names: set[str] = set()
        """The functions whose calls the change removes. Any of them may have been a guard."""
        self.is_explored: Callable[[Namespace], bool] = lambda function: True
        """Whether all is followed that a function calls, or only what is sought and what may be a guard."""
        self.skips_idle_calls = True
        self.called: set[Namespace] = set()
        self.is_cut_short = False
        self._entries: list[EntryPoint] = []
        self._modules: dict[str, Namespace | None] = {}
        self._values: dict[Hashable, Value | None] = {}
        self._summaries: dict[Hashable, Summary] = {}
        self._namesakes: dict[str, list[Target]] = {}
        self._imported: dict[frozenset[str], bool] = {}
        self._siblings: dict[str, Sequence[str]] = {}
        self._defined: dict[str, set[str]] = {}
        self._running: Counter[Namespace] = Counter()
        self._idle: set[Hashable] = set()
        """The calls that were followed, and did nothing with their data but work out a result."""
        self._follows_all = True
        self._steps = 0

    def evaluate(self, frame: Frame, node: Node) -> Value:
        self._steps += 1
        return _HANDLERS.get(node.kind, expressions.any_other)(frame, node)

    def module(self, path: str) -> Namespace | None:
        if path not in self._modules:
            try:
                source = readable(self.codebase, path)
                self._modules[path] = Namespace(path, source, source.root) if source else None
            except UnreadableError:
                self._modules[path] = None
        return self._modules[path]

    def remembered(self, key: Hashable, make: Callable[[], Value | None]) -> Value | None:
        """A definition that refers to itself finds nothing there."""
        if key not in self._values:
            self._values[key] = None
            self._values[key] = make()
        return self._values[key]

    def has_server(self, near: Namespace) -> bool:
        """Without a web framework anywhere, what is called `request` is something else."""
        servers = models_for(near.language).servers
        if servers not in self._imported:
            importing = self.codebase.mentions.importing(sorted(servers), near.source.language)[:_MOST_FILES_NAMING]
            modules = (found.module for path in importing for found in self.codebase.all_imports(path))
            self._imported[servers] = any(module.removeprefix("node:").split(".")[0] in servers for module in modules)
        return self._imported[servers]

    def _mentions_any(self, near: Namespace, words: frozenset[str]) -> bool:
        if words not in self._imported:
            globs = [f"*{suffix}" for suffix in near.source.language.family_suffixes]
            is_here = any(found.module.partition(".")[0] in words for found in near.source.imports)
            self._imported[words] = is_here or bool(self.codebase.tree.grep(sorted(words), globs))
        return self._imported[words]

    def siblings_defining(self, path: str, name: str) -> list[str]:
        """The other files of a Go package that may define a name. Only these are parsed."""
        if path not in self._siblings:
            self._siblings[path] = self.codebase.lookup(path).siblings(path)
        for sibling in self._siblings[path]:
            if sibling not in self._defined:
                self._defined[sibling] = set(_GO_DEFINITION.findall(self.codebase.mentions.text(sibling)))
        return [sibling for sibling in self._siblings[path] if name in self._defined[sibling]]

    def has_input(self, near: Namespace) -> bool:
        """False for a library or a command-line tool, where no source can be found however far data is followed."""
        models = models_for(near.language)
        return not models.inputs or self._mentions_any(near, models.servers | models.inputs)

    def lookup_frame(self, scope: Namespace) -> Frame:
        return Frame(self, scope, depth=1, is_lookup=True)

    def run(self, scope: Namespace, wanted: Sequence[Node]) -> list[EntryPoint]:
        """Follows some statements of a file or a class, and the functions in them that are followed."""
        self._entries, self._steps, self._follows_all = [], 0, self.is_explored(scope)
        frame = Frame(self, scope)
        for statement in wanted:
            frame.evaluate(statement)
            frame.state.is_live = True
        self._entries.append(EntryPoint(scope, Summary(EMPTY, {}, {}, frame.hits)))
        self._enter_defined(frame)
        return self._entries

    def _enter_defined(self, frame: Frame) -> None:
        for scope, target in list(frame.defined.items()):
            if not self.is_followed(scope.path, scope.node):
                continue
            if scope.is_class:
                in_class = Frame(self, scope)
                for member in scope.body.parts:
                    if self.is_followed(scope.path, member):
                        in_class.evaluate(member)
                self._entries.append(EntryPoint(scope, Summary(EMPTY, {}, {}, in_class.hits)))
                self._enter_defined(in_class)
            else:
                self.enter(target)

    def enter(self, target: Target, roles: str | None = None, check: Callable[[Value], Value] | None = None) -> None:
        stop_if_cancelled()
        if self._running[target.scope]:
            return
        self._steps, outside = 0, self._follows_all
        self._follows_all = self.is_explored(target.scope)
        frame = Frame(self, target.scope, target.closure)
        given = entries.given_to(frame, roles)
        self._entries.append(
            EntryPoint(target.scope, self._run(frame, None, list(map(check, given)) if check else given))
        )
        self._enter_defined(frame)
        self._follows_all = outside

    def _run(self, frame: Frame, receiver: Value | None, given: Sequence[Value]) -> Summary:
        self._running[frame.scope] += 1
        try:
            return summaries.run(frame, receiver, given)
        finally:
            self._running[frame.scope] -= 1

    def may_follow(self, call: Call, target: Target) -> bool:
        """Only outside data is worth a long way. A short function may be what makes a client, or reads the request."""
        function, depth = target.scope, call.frame.depth
        is_sought = not self.followed_names.isdisjoint((function.name, called_as(function)))
        is_inner = bool(target.closure) or _is_written_in(call, function)
        if self._running[function] > 1:
            return False
        matters = is_sought or (is_inner and depth < _SHALLOW)
        if self._steps > (_STEPS_TO_WHAT_MATTERS if matters else _STEPS):
            self.is_cut_short |= self._follows_all and call.rank == OUTSIDE
            return False
        if is_sought or is_inner:
            return depth < 2 * _DEPTH_BY_RANK[OUTSIDE]
        rank = OUTSIDE if any(value.name == "Request" for value in call.values) else max(call.rank, call.owner.rank)
        if (self._follows_all or function.name in self.dropped_names) and depth < _DEPTH_BY_RANK.get(rank, 0):
            return True
        if len(function.text) < _SHORT_FUNCTION:
            return depth < _SHALLOW + (rank == OUTSIDE)
        if rank > VARYING:
            return depth < _SHALLOW and _is_named_like_a_guard(function)
        return depth < _SHALLOW and not call.values and "request" in function.text

    def summary(self, call: Call, target: Target, receiver: Value | None, given: Sequence[Value]) -> Summary:
        caller = call.frame
        if not caller.is_lookup:
            self.called.add(target.scope)
        frame = Frame(self, target.scope, target.closure, caller.depth + (not target.closure))
        values = (receiver or EMPTY, *given)
        roots = {taint.access[0] for value in values for taint in value.all_taints}
        if target.closure:
            frame.state.facts = caller.state.facts
            summary = self._run(frame, receiver, given)
            caller.defined |= frame.defined
            return summary
        frame.state.facts = {access: marks for access, marks in caller.state.facts.items() if access[0] in roots}
        site = id(call.node) if roots else None
        reach = target.scope, len(self.followed_names), self._follows_all
        key = reach, site, tuple(value.identity for value in values), frozenset(frame.state.facts.items())
        if key in self._summaries:
            return self._summaries[key]
        # A logger is called everywhere, and does the same each time.
        known, alike = frame.state.facts, (reach, caller.depth, *map(_outline, values))
        if self.skips_idle_calls and alike in self._idle and call.node.is_statement:
            return Summary(EMPTY, known, {}, [])
        summary = self._summaries[key] = self._run(frame, receiver, given)
        has_hits = any(hit.taint.rank > VARYING or len(hit.taint.trace) > 1 for hit in summary.hits)
        if summary.facts == known and not (has_hits or summary.changed or self._steps > _STEPS):
            self._idle.add(alike)
        if _is_written_in(call, target.scope):
            caller.defined |= frame.defined
        return summary

    def functions_named(self, call: Call) -> list[Target]:
        """The few methods that have a name which is worth searching the repository for."""
        name = call.method
        is_sought = name in self.followed_names and call.rank
        if not is_sought and not (self._follows_all and is_distinctive(name) and call.rank == OUTSIDE):
            return []
        if name not in self._namesakes:
            found = list(self._methods(call.frame.scope, name))
            self._namesakes[name] = found if len(found) <= _MOST_NAMESAKES else []
        return self._namesakes[name]

    def _methods(self, near: Namespace, name: str) -> Iterator[Target]:
        mentions = self.codebase.mentions
        defines = re.compile(rf"(?m)^[ \t]*(?:func \(.*\) |(?:[a-z]+ )*){re.escape(name)}\s*[(<]")
        # Each search reads the whole repository, so one serves all the calls of a function.
        mentions.of({name, *filter(is_distinctive, _METHOD_CALL.findall(near.text))}, near.source.language)
        paths = sorted(mentions.of([name], near.source.language), key=is_test_code)[:_MOST_FILES_NAMING]
        for path in (path for path in paths if defines.search(mentions.text(path))):
            if not is_test(self.codebase, path) and (module := self.module(path)):
                yield from (Target("function", method) for method in _methods_in(module) if method.name == name)


def _outline(value: Value) -> Hashable:
    """What decides where a function takes it: which parts hold data, the objects that it may be, and switches."""
    marks = frozenset(mark for taint in value.taints for mark in taint.marks - {TEXT})
    parts = tuple((key, part.rank) for key, part in value.fields.items())
    return value.rank, marks, parts, value.name, value.targets, value.is_exact and value.text.isalnum() and value.text


def _methods_in(module: Namespace) -> Iterator[Namespace]:
    for statement in module.body.parts:
        if statement.kind == "function" and statement.receiver:
            yield module.child(statement)
        elif statement.kind == "class":
            yield from filterfalse(summaries.is_abstract, module.child(statement).methods)


def _is_named_like_a_guard(function: Namespace) -> bool:
    """A name proves nothing, but says whose body is worth reading."""
    models = models_for(function.language)
    return models.spells("test", function.name) or models.spells("cleaning", function.name)


def _is_written_in(call: Call, function: Namespace) -> bool:
    return any(part is function.node for part in call.node.parts)
